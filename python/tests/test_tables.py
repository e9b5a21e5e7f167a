import csv
import json
import subprocess
import sys

import pytest

TALE = {
    "id": "tale",
    "text": "One\n\nZoë lost her key.\n\nTwo\n\n“I am late, Leo,” said Zoë.",
    "chapters": [
        {"chapter": 0, "start": 0, "end": 22, "title": "One"},
        {"chapter": 1, "start": 24, "end": 56, "title": "Two"},
    ],
    "options": {"hints": {"entities": [{"id": name, "aliases": [name], "type": "person"} for name in ("Zoë", "Leo")]}},
}


def as_cell(column, value):
    return "" if value is None else f"{value:.3f}" if column == "confidence" else str(value)


@pytest.mark.parametrize("table,to", [("mentions", "csv"), ("quotations", "quotations"), ("profiles", "profiles")])
def test_a_table_is_the_commands(resolver, table, to):
    command = [sys.executable, "-m", "limeric", "resolve", "--to", to]
    output = subprocess.run(command, input=json.dumps(TALE).encode(), capture_output=True, check=True)
    header, *expected = csv.reader(output.stdout.decode("utf-8-sig").splitlines())

    rows = resolver.resolve(TALE, profiles=True).table(table)
    assert list(rows[0]) == header
    assert [[as_cell(*cell) for cell in row.items()] for row in rows] == expected


def test_chapters_and_the_network(resolver):
    document = resolver.resolve(TALE, network=True)
    assert [row["chapter_title"] for row in document.table("quotations")] == ["Two"]
    assert [list(row.values()) for row in document.table("network")] == [
        ["tale", 0, "Zoë", 1, "Leo", 1, 1],
        ["tale", 1, "Leo", 0, "Zoë", 0, 1],
    ]


@pytest.mark.parametrize("table,advice", [("profiles", "profiles=True"), ("network", "network=True"), ("x", "choose")])
def test_a_table_that_is_not_there_is_an_error(resolver, table, advice):
    with pytest.raises(ValueError, match=advice):
        resolver.resolve(TALE).table(table)
