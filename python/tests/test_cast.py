from pathlib import Path

import pytest

BOOK = (Path(__file__).parents[2] / "examples" / "book.text").read_text(encoding="utf-8")


def test_a_book_has_chapters_and_narrators(resolver):
    d = resolver.resolve(BOOK)
    assert [s.narrator.name for s in d.sections] == ["Ana Roth", "Mr. Fielding"]
    assert [q.chapter for q in d.quotations] == [0, 0, 1, 1]
    assert d.cast_table is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_cast_comes_back_from_a_file(resolver, tmp_path, encoding):
    table = resolver.resolve(BOOK, cast=True).cast_table
    assert resolver.resolve(BOOK, hints={"cast": table}) == resolver.resolve(BOOK)
    path = tmp_path / "cast.csv"
    path.write_text(table.lstrip("\ufeff").replace("character,Ana Roth", "character,Zoë"), encoding=encoding)
    assert resolver.resolve(BOOK, hints={"cast": path}).sections[0].narrator.name == "Zoë"
