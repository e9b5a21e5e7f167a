"""What a resolver takes."""

import codecs
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict

from limeric._errors import LimericError

Input = str | Mapping[str, Any]
"""A text, or a document as JSON Lines has it: {"id": 1, "turns": [{"speaker": "Ana", "text": "..."}]}."""


class SpanHint(TypedDict):
    start: int
    end: int


class EntityHint(TypedDict, total=False):
    id: str | int
    aliases: Sequence[str]
    pronouns: str | Sequence[str]
    type: str
    mentions: Sequence[SpanHint]


class Hints(TypedDict, total=False):
    entities: Sequence[EntityHint]
    mentions: Sequence[SpanHint]
    cast: str | os.PathLike[str]
    """A corrected `cast_table`, or the Path of a file that holds one."""


class Options(TypedDict, total=False):
    context: str | Sequence[str | Mapping[str, Any]]
    """Earlier text, turns or chat messages, which are read but neither reported nor rewritten."""
    from_: Literal["text", "markdown", "html"]
    """With "markdown" or "html", only the prose is resolved or rewritten. With "text", even tags are words."""
    hints: Hints
    """Entities that the caller knows, and spans that must be mentions."""
    singletons: bool
    """Also report the entities that have one mention."""
    scheme: Literal["ontonotes", "gum", "litbank"]
    """Whose conventions the accurate or the large model follows."""
    spans: bool
    """Give each mention's head_span and name_span."""
    profiles: bool
    """Give each entity's profile: what it does, what is done to it, what it has and how it is described."""
    network: bool
    """Give the document's network: which characters speak to each other, and which appear together."""
    cast: bool
    """Give the document's cast_table, to correct in a spreadsheet and give back among the hints."""
    explain: bool
    """Give the document's decisions: which entities competed for each mention, and what decided among them."""


class RewriteOptions(Options, total=False):
    min_confidence: float
    """The least confidence of a replacement."""
    once_per: Literal["mention", "sentence", "paragraph"]
    """Replace only an entity's first reference in each of these."""
    descriptions: bool
    """Also replace "the company", where the entity has a proper name."""
    dialogue: bool
    """Also replace "I" and "you" in dialogue."""
    annotate: bool
    """Keep each reference, and add the name: "she [Priya]"."""
    chunk_size: int
    """Give chunks of at most this many characters, with each entity named at its first reference in each."""
    redact: str | Sequence[str]
    """The types, such as "person", whose names give way to placeholders. The result is then of the redacted text."""
    redaction_table: bool
    """Give the table that undoes that."""


def _flag(name: str) -> str:
    """Spells an option as the command does. A last underscore only sets it apart from a keyword."""
    return name.removesuffix("_").replace("_", "-")


def shared_fields(options: Mapping[str, object], kind: type[Options]) -> dict[str, Any]:
    """Turns keyword arguments into the fields that every document of a call starts with."""
    for name in options.keys() - kind.__annotations__:
        raise TypeError(f"unknown option {name!r}: choose from {', '.join(sorted(kind.__annotations__))}")
    flags = {_flag(name): value for name, value in options.items() if name != "context"}
    if isinstance(hints := flags.get("hints"), Mapping) and isinstance(hints.get("cast"), os.PathLike):
        flags["hints"] = {**hints, "cast": _read_table(hints["cast"])}
    return {key: value for key, value in (("context", options.get("context")), ("options", flags)) if value}


def _read_table(path: os.PathLike[str]) -> str:
    """Takes the encodings in which spreadsheets save."""
    data = Path(path).read_bytes()
    try:
        return data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")


_to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode
_READ_KEYS = ("id", "doc_key", "text", "turns", "sentences", "speakers", "context", "chapters", "entities", "clusters")


def encode(document: Input, shared: dict[str, Any]) -> bytes:
    """Returns a request's JSON. A mapping's own context and options overrule the shared ones."""
    try:
        if isinstance(document, str):
            return _to_json({"text": document, **shared}).encode()
        if not isinstance(document, Mapping):
            raise TypeError(f"a document must be a str or a mapping, not {type(document).__name__}")
        fields = shared | {key: document[key] for key in _READ_KEYS if key in document}
        own = {_flag(str(name)): value for name, value in dict(document.get("options") or {}).items()}
        return _to_json(fields | {"options": shared.get("options", {}) | own}).encode()
    except UnicodeEncodeError as error:
        raise LimericError("malformed", f"the text holds half a character, {error.object[error.start]!a}") from None
    except (TypeError, ValueError) as error:
        raise LimericError("malformed", str(error)) from None
