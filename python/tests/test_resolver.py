import doctest
import itertools
import json
import subprocess
import sys
from importlib import metadata, resources

import pytest

import limeric

TEXT = "Priya lost her key."


def test_the_package_is_typed_and_carries_the_command():
    assert resources.files("limeric").joinpath("py.typed").is_file()
    assert "Root-Is-Purelib: false" in metadata.distribution("limeric").read_text("WHEEL")
    assert doctest.testmod(limeric) == (0, 3)


def test_results_are_the_commands(resolver):
    text = "𝔘𝔫𝔦𝔠𝔬𝔡𝔢\r\n\r\n“I know,” said Dr. Zoë Roth.\u2028She lost her key.\x00"
    command = [sys.executable, "-m", "limeric", "resolve", "--spans"]
    output = subprocess.run(command, input=json.dumps({"text": text}).encode(), capture_output=True, check=True)
    expected = [(m["start"], m["end"]) for e in json.loads(output.stdout)["entities"] for m in e["mentions"]]

    document = resolver.resolve(text, spans=True)
    mentions = [m for e in document.entities for m in e.mentions]
    assert document.text == text
    assert [(m.start, m.end) for m in mentions] == expected
    assert all(text[m.start : m.end] == m.text for m in mentions)
    assert [text[slice(*m.name_span)] for m in mentions if m.name_span] == ["Zoë Roth"]
    assert document.quotations[0].speaker.name == "Dr. Zoë Roth"


def test_options(resolver):
    assert resolver.resolve("Priya left.").entities == []
    assert resolver.resolve("Priya left.", singletons=True).entities[0].aliases == {"Priya": 1}
    hints = {"entities": [{"id": 41, "aliases": ["Priya Nair", "Priya"]}]}
    assert resolver.resolve(TEXT, hints=hints).entities[0].hint_id == 41
    assert str(resolver.rewrite(TEXT, hints=hints)) == "Priya lost Priya Nair's key."
    assert resolver.rewrite(TEXT, once_per="sentence").edits == []
    members = resolver.resolve("Ana met Leo. They talked.").split_antecedents[0].members
    assert [member.name for member in members] == ["Ana", "Leo"]


def test_explain(resolver):
    text = "Mr. Hale met Mrs. Roth at the mill. She had bought it."
    assert resolver.resolve(text).decisions is None
    for result in resolver.resolve(text, explain=True), resolver.rewrite(text, explain=True):
        she = next(d for d in result.decisions if d.text == "She")
        assert she.summary.startswith("This refers to")
        assert (she.move, result.entities[she.entity].name) == ("reduce", "Mrs. Roth")
        assert text[slice(*she.rivals[0].latest)] == "Mrs. Roth"
        assert she.reasons[0].weight > 0
        assert "Mr. Hale" in [e.name for e in she.ruled_out]


def test_edits_make_the_rewrite(resolver):
    result = resolver.rewrite("🙂\n\n" + TEXT)
    (edit,) = result.edits
    assert result.text[: edit.start] + edit.replacement + result.text[edit.end :] == result.rewritten
    assert result.entities[edit.entity].name == "Priya"


def test_a_mapping_overrules_the_call(resolver):
    chat = {"id": 5, "turns": [{"speaker": "Ana", "text": "I am late."}], "options": {"annotate": False}, "x": object()}
    first, second = resolver.rewrite_many([chat, TEXT], dialogue=True, annotate=True)
    assert (first.id, first.rewritten) == (5, "Ana is late.")
    assert (second.id, second.rewritten) == (None, "Priya lost her [Priya] key.")


def test_the_research_form_keeps_its_key(resolver):
    assert resolver.resolve({"doc_key": "nw/a_0", "sentences": [["Leo", "ran", "."]]}).id == "nw/a_0"


def test_a_bad_document_fails_alone(resolver):
    texts = [TEXT, None, "\ud83d", {"text": 5}, {"text": "", "options": {"x": 1}}, TEXT]
    results = list(resolver.resolve_many(texts, errors="yield"))
    assert [r.code for r in results[1:5]] == ["malformed"] * 3 + ["invalid_option"]
    assert results[0] == results[5] == resolver.resolve(TEXT)

    batch = resolver.resolve_many(texts)
    assert next(batch) == results[0]
    with pytest.raises(limeric.LimericError, match="not NoneType"):
        next(batch)


def test_wrong_usage_is_named(resolver, tmp_path):
    with pytest.raises(TypeError, match="unknown option 'annotate'"):
        resolver.resolve(TEXT, annotate=True)
    with pytest.raises(TypeError, match="in a list"):
        resolver.resolve_many(TEXT)
    with pytest.raises(limeric.LimericError, match="from 0 to 1"):
        resolver.rewrite(TEXT, min_confidence=2)
    with pytest.raises(limeric.LimericError, match="absent: no such model"):
        limeric.Resolver(tmp_path / "absent")


def test_a_batch_is_lazy_and_can_be_dropped(resolver):
    texts = (f"Note {n}." for n in itertools.count())
    assert [d.text for d in itertools.islice(resolver.resolve_many(texts), 2)] == ["Note 0.", "Note 1."]
    assert resolver.resolve(TEXT).text == TEXT


def test_a_rewrite_lists_the_pronouns_that_it_leaves(resolver):
    result = resolver.rewrite("Zoë lost her key.", min_confidence=1)
    [left] = result.unresolved
    assert (result.text[left.start : left.end], left.text, left.reason) == ("her", "her", "unsure")
    assert 0 < left.confidence < 1


def test_markdown_keeps_its_link_targets(resolver):
    result = resolver.rewrite("Ana lost [her key](her.md).", from_="markdown", min_confidence=0)
    assert result.rewritten == "Ana lost [Ana's key](her.md)."


def test_another_language_gets_a_warning_at_the_callers_line(resolver):
    spanish = "Ana compró el faro. Ella contrató a un carpintero."
    with pytest.warns(limeric.NotEnglishWarning) as caught:
        results = [resolver.resolve(spanish), resolver.rewrite(spanish), *resolver.resolve_many([TEXT, spanish])]
    assert [result.text for result in results] == [spanish, spanish, TEXT, spanish]
    assert [warning.filename for warning in caught] == [__file__] * 3
