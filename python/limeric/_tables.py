"""A document as rows, with the columns of the command's tables."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from limeric._results import Document, Reference

Row = dict[str, Any]


def _mentions(d: "Document") -> Iterator[Row]:
    pairs = ((e, m) for e in d.entities for m in e.mentions)
    for e, m in sorted(pairs, key=lambda pair: (pair[1].start, -pair[1].end)):
        yield {
            "entity": e.id,
            "name": e.name,
            "type": e.type,
            "gender": e.gender,
            "number": e.number,
            "start": m.start,
            "end": m.end,
            "text": m.text,
            "kind": m.kind,
            "sentence": m.sentence,
            "confidence": m.confidence,
            "chapter": m.chapter,
        }


def _party(column: str, r: "Reference | None") -> Row:
    return {column: r.entity if r else None, f"{column}_name": r.name if r else None}


def _quotations(d: "Document") -> Iterator[Row]:
    for q in d.quotations:
        yield {
            "start": q.start,
            "end": q.end,
            "text": q.text,
            **_party("speaker", q.speaker),
            **_party("addressee", q.addressee),
            "confidence": q.confidence,
            "chapter": q.chapter,
            "chapter_title": None if q.chapter is None else d.chapters[q.chapter].title,
        }


def _profiles(d: "Document") -> Iterator[Row]:
    for e in d.entities:
        if e.profile is None:
            raise ValueError("this document has no profiles: resolve it with profiles=True")
        for w in e.profile:
            about = {"entity": e.id, "name": e.name, "type": e.type, "gender": e.gender}
            yield about | {"role": w.role, "word": w.word, "count": w.count}


def _network(d: "Document") -> Iterator[Row]:
    if d.network is None:
        raise ValueError("this document has no network: resolve it with network=True")
    for edge in d.network:
        yield {
            "source": edge.source,
            "source_name": d.entities[edge.source].name,
            "target": edge.target,
            "target_name": d.entities[edge.target].name,
            "quotations": edge.quotations,
            "paragraphs": edge.paragraphs,
        }


_TABLES: dict[str, Callable[["Document"], Iterator[Row]]] = {
    "mentions": _mentions,
    "quotations": _quotations,
    "profiles": _profiles,
    "network": _network,
}


def rows(d: "Document", table: str) -> list[Row]:
    if table not in _TABLES:
        raise ValueError(f"unknown table {table!r}: choose from {', '.join(_TABLES)}")
    return [{"document": d.id} | row for row in _TABLES[table](d)]
