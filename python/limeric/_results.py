"""What a resolver returns. Offsets count code points, so `text[start:end]` holds."""

import hashlib
import re
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from limeric._tables import rows

Json = dict[str, Any]


class Span(NamedTuple):
    start: int
    end: int


@dataclass(slots=True)
class Mention:
    """One reference to an entity."""

    start: int
    end: int
    text: str
    kind: Literal["name", "nominal", "pronoun"]
    sentence: int
    confidence: float | None = None
    """The probability that it belongs with the earlier mentions, or None for the first."""
    head_span: Span | None = None
    """With `spans=True`, its head word."""
    name_span: Span | None = None
    """With `spans=True`, the proper name in it, without titles."""
    chapter: int | None = field(default=None, kw_only=True)
    """An index in the document's chapters."""


@dataclass(slots=True)
class ProfileWord:
    """A word that the text uses of an entity, and how often."""

    role: Literal["agent", "patient", "possession", "modifier"]
    """What the entity does, what is done to it, what it has, or how it is described."""
    word: str
    """A lemma, with any particle and negation: "say", "give up", "not handsome"."""
    count: int


@dataclass(slots=True)
class Entity:
    """A person or thing, with the words that refer to it."""

    id: int
    """Its index in the document's entities."""
    name: str | None
    """Its best mention, or None where it has only pronouns."""
    type: str
    gender: Literal["masculine", "feminine", "neuter"] | None
    number: Literal["singular", "plural"] | None
    mentions: list[Mention]
    aliases: dict[str, int]
    """The names that the text calls it by, with their counts."""
    hint_id: str | int | float | None
    """The id of the hint that it stands for."""
    profile: list[ProfileWord] | None = field(default=None, kw_only=True)
    """With `profiles=True`, role by role, the most frequent word first."""


@dataclass(slots=True)
class Reference:
    """Points at an entity. `entity` is None where that is not among the document's."""

    entity: int | None
    name: str | None
    mention: Span | None


@dataclass(slots=True)
class Quotation:
    start: int
    end: int
    text: str
    speaker: Reference | None
    addressee: Reference | None
    confidence: float | None = field(default=None, kw_only=True)
    """The probability that the speaker is right."""
    chapter: int | None = field(default=None, kw_only=True)
    """An index in the document's chapters."""


@dataclass(slots=True)
class Chapter:
    """A part of a book, from its heading on."""

    chapter: int
    """Its index in the document's chapters."""
    start: int
    end: int
    title: str


@dataclass(slots=True)
class Section:
    """A part of a book that has one narrator."""

    section: int
    """Its number, from 1, as in the cast's table."""
    start: int
    end: int
    kind: Literal["chapter", "letter", "quoted letter", "diary", "part", "text", "boilerplate"]
    title: str | None
    chapter: int | None
    narrator: Reference | None
    """None where the narration has no "I"."""


@dataclass(slots=True)
class SplitAntecedent:
    """A pronoun that means several entities: "Ana met Leo. They talked." """

    start: int
    end: int
    text: str
    members: list[Reference]
    confidence: float


@dataclass(slots=True)
class Edge:
    """Leads from one character to another, by the ids of their entities."""

    source: int
    target: int
    quotations: int
    """How many the source speaks to the target."""
    paragraphs: int
    """How many mention both, so the opposite edge has as many."""


@dataclass(slots=True)
class Reason:
    """One feature's part in a score."""

    feature: str
    text: str
    weight: float
    """In log odds: positive for, negative against."""


@dataclass(slots=True)
class Rival:
    """An entity that a mention could have joined."""

    chain: int
    name: str
    latest: Span | None
    score: float
    """The log odds against starting a new entity."""
    probability: float
    reasons: list[Reason]


@dataclass(slots=True)
class Exclusion:
    """An entity that a constraint kept from competing."""

    chain: int
    name: str
    latest: Span | None
    rule: str


@dataclass(slots=True)
class Decision:
    """What the resolver did with one mention, and why."""

    start: int
    end: int
    text: str
    kind: Literal["name", "nominal", "pronoun"]
    move: Literal["shift", "reduce"]
    """A shift starts an entity, and a reduction joins one."""
    chain: int
    entity: int | None
    merged: list[int]
    rule: str | None
    """The constraint or hint that forced the move."""
    reasons: list[Reason]
    rivals: list[Rival]
    ruled_out: list[Exclusion]
    summary: str = field(default="", kw_only=True)
    """The decision in a sentence or two of everyday words."""


@dataclass(slots=True)
class Document:
    id: str | int | float | None
    """The id of an input that was a mapping."""
    text: str
    entities: list[Entity]
    quotations: list[Quotation]
    split_antecedents: list[SplitAntecedent]
    decisions: list[Decision] | None = field(default=None, kw_only=True)
    """With `explain=True`, one for each mention, in the order of resolving."""
    chapters: list[Chapter] = field(default_factory=list, kw_only=True)
    sections: list[Section] = field(default_factory=list, kw_only=True)
    network: list[Edge] | None = field(default=None, kw_only=True)
    """With `network=True`, the edges between characters."""
    cast_table: str | None = field(default=None, kw_only=True)
    """With `cast=True`, its characters and sections as CSV."""

    def table(self, name: Literal["mentions", "quotations", "profiles", "network"]) -> list[dict[str, Any]]:
        """Returns flat rows, as `pandas.DataFrame`, `polars.DataFrame` and `csv.DictWriter` take them."""
        return rows(self, name)


@dataclass(slots=True)
class Edit:
    """Replaces `text`, which is `[start:end]` of the original."""

    start: int
    end: int
    text: str
    replacement: str
    kind: Literal["pronoun", "description", "verb"]
    entity: int | None
    confidence: float


@dataclass(slots=True)
class Unresolved:
    """A pronoun that seems to refer, but was left. It is `[start:end]` of the original."""

    start: int
    end: int
    text: str
    reason: Literal["unsure", "no_antecedent", "no_name", "grammar", "markup"]
    confidence: float | None = None
    """That of its best name, where the reason is "unsure"."""


@dataclass(slots=True)
class Turn:
    speaker: str | int | float | None
    text: str


@dataclass(slots=True)
class Chunk:
    """`[start:end]` of the text, rewritten so that it stands alone."""

    start: int
    end: int
    rewritten: str


@dataclass(slots=True)
class RedactionTable:
    """Undoes the redaction of one text. `RedactionTable(**json.loads(line))` reads a line of the command's table."""

    id: str
    placeholders: dict[str, str] = field(repr=False)
    """The fullest name for each."""
    sha256: str
    originals: list[dict[str, Any]] = field(repr=False)
    original_id: str | None = field(default=None, repr=False)

    def restore(self, text: str) -> str:
        """Returns the original for the redacted text. In any other, it puts a name for each placeholder."""
        data = text.encode(errors="replace")
        if hashlib.sha256(data.rstrip(b"\r\n")).hexdigest() != self.sha256:
            kinds = "|".join({re.escape(p.rpartition("_")[0]) for p in self.placeholders})
            return re.sub(
                rf"(?i)({kinds})\\?_([0-9]+)", lambda m: self.placeholders.get(f"{m[1].upper()}_{m[2]}", m[0]), text
            )
        pieces, end = [], 0
        for o in self.originals:
            pieces += [data[end : o["start_byte"]].decode(), o["text"]]
            end = o["end_byte"]
        return "".join(pieces) + data[end:].decode()


@dataclass(slots=True)
class Rewrite(Document):
    """A document with its pronouns replaced. `text` is the original unless that was redacted, and `str()` gives
    `rewritten`.
    """

    rewritten: str
    edits: list[Edit]
    unresolved: list[Unresolved] = field(default_factory=list, kw_only=True)
    rewritten_turns: list[Turn] | None = field(default=None, kw_only=True)
    """Those of an input that has turns."""
    chunks: list[Chunk] | None = field(default=None, kw_only=True)
    """With `chunk_size`, in order, and with only blanks between them."""
    redaction_table: RedactionTable | None = field(default=None, kw_only=True)
    """With `redaction_table=True`."""

    def __str__(self) -> str:
        return self.rewritten


def _span(s: Json | None) -> Span | None:
    return Span(**s) if s else None


def _mention(m: Json) -> Mention:
    if "head_span" in m:
        m |= {"head_span": _span(m["head_span"]), "name_span": _span(m.get("name_span"))}
    return Mention(**m)


def _entity(e: Json) -> Entity:
    mentions, aliases = list(map(_mention, e["mentions"])), {a["name"]: a["count"] for a in e.get("aliases", ())}
    profile = [ProfileWord(**w) for w in e["profile"]] if "profile" in e else None
    described = e["id"], e["name"], e["type"], e["gender"], e["number"]
    return Entity(*described, mentions, aliases, e.get("hint_id"), profile=profile)


def _reference(r: Json) -> Reference:
    return Reference(r["entity"], r["name"], _span(r["mention"]))


def _quotation(q: Json) -> Quotation:
    speaker, addressee = (_reference(q[party]) if q[party] else None for party in ("speaker", "addressee"))
    optional = {key: q.get(key) for key in ("confidence", "chapter")}
    return Quotation(q["start"], q["end"], q["text"], speaker, addressee, **optional)


def _section(s: Json) -> Section:
    s["narrator"] = _reference(s["narrator"]) if s["narrator"] else None
    return Section(**s)


def _split_antecedent(s: Json) -> SplitAntecedent:
    return SplitAntecedent(s["start"], s["end"], s["text"], list(map(_reference, s["members"])), s["confidence"])


def _reasons(owner: Json) -> list[Reason]:
    return [Reason(**r) for r in owner["reasons"]]


def _decision(d: Json) -> Decision:
    rivals = [Rival(**r | {"latest": _span(r["latest"]), "reasons": _reasons(r)}) for r in d["rivals"]]
    ruled_out = [Exclusion(**e | {"latest": _span(e["latest"])}) for e in d["ruled_out"]]
    parts = {"merged": d.get("merged", []), "reasons": _reasons(d), "rivals": rivals, "ruled_out": ruled_out}
    return Decision(**d | parts)


def to_document(d: Json) -> Document:
    return Document(
        None if d["id"] == "" else d["id"],
        d["text"],
        list(map(_entity, d["entities"])),
        list(map(_quotation, d.get("quotations", ()))),
        list(map(_split_antecedent, d.get("split_antecedents", ()))),
        decisions=list(map(_decision, d["decisions"])) if "decisions" in d else None,
        chapters=[Chapter(**c) for c in d.get("chapters", ())],
        network=[Edge(**e) for e in d["network"]] if "network" in d else None,
        cast_table=d.get("cast_table"),
        sections=list(map(_section, d.get("sections", ()))),
    )


def to_rewrite(r: Json) -> Rewrite:
    d, edits = to_document(r), [Edit(**e) for e in r["edits"]]
    found, unresolved = {f.name: getattr(d, f.name) for f in fields(d)}, [Unresolved(**u) for u in r["unresolved"]]
    result = Rewrite(**found, rewritten=r["rewritten"], edits=edits, unresolved=unresolved)
    if "rewritten_turns" in r:
        result.rewritten_turns = [Turn(t.get("speaker"), t["text"]) for t in r["rewritten_turns"]]
    if "chunks" in r:
        result.chunks = [Chunk(**c) for c in r["chunks"]]
    if "redaction_table" in r:
        result.redaction_table = RedactionTable(**r["redaction_table"])
    return result
