"""PySpark functions over a column of texts. Each Python worker keeps one resolver.

A row that fails, a null one included, has an `error` and null results, and the job goes on.
"""

from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from typing import TYPE_CHECKING, Any

from pyspark.sql import Column
from pyspark.sql.functions import udf

from limeric import Document, LimericError, Options, Resolver, RewriteOptions
from limeric._options import shared_fields

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["resolve", "rewrite"]

_SPAN = "struct<start: int, end: int>"
_MENTION = f"""struct<start: int, end: int, text: string, kind: string, sentence: int, confidence: double,
    head_span: {_SPAN}, name_span: {_SPAN}>"""
_ENTITY = f"""struct<id: int, name: string, type: string, gender: string, number: string, mentions: array<{_MENTION}>,
    aliases: map<string, int>, hint_id: string>"""
_PROFILE = "array<struct<role: string, word: string, count: int>>"
_EDGE = "struct<source: int, target: int, quotations: int, paragraphs: int>"
_EDIT = "struct<start: int, end: int, text: string, replacement: string, kind: string, entity: int, confidence: double>"
_REASONS = "array<struct<feature: string, text: string, weight: double>>"
_CHAIN = f"chain: int, name: string, latest: {_SPAN}"
_DECISION = f"""struct<start: int, end: int, text: string, kind: string, move: string, chain: int, entity: int,
    merged: array<int>, rule: string, reasons: {_REASONS},
    rivals: array<struct<{_CHAIN}, score: double, probability: double, reasons: {_REASONS}>>,
    ruled_out: array<struct<{_CHAIN}, rule: string>>, summary: string>"""
_ERROR = "struct<code: string, message: string>"


def resolve(column: Column | str, *, model: str = "fast", **options: "Unpack[Options]") -> Column:
    """Returns a struct of `entities` and `error`. A model file must be at the same path on every machine."""
    shared_fields(options, Options)

    def limeric_resolve(text: str) -> dict[str, Any]:
        try:
            result = _resolver(model).resolve(text, **options)
        except LimericError as error:
            return _failure(error)
        entities = [asdict(e) | {"hint_id": None if e.hint_id is None else str(e.hint_id)} for e in result.entities]
        return {"entities": entities} | _extras(result)

    entity = f"{_ENTITY.removesuffix('>')}, profile: {_PROFILE}>" if options.get("profiles") else _ENTITY
    return _apply(limeric_resolve, column, f"entities: array<{entity}>", options)


def rewrite(column: Column | str, *, model: str = "fast", **options: "Unpack[RewriteOptions]") -> Column:
    """Returns a struct of `rewritten`, `edits` and `error`, and with `chunk_size` of `chunks` too."""
    shared_fields(options, RewriteOptions)
    if options.get("redaction_table"):
        raise TypeError("a column has no place for redaction_table: use Resolver.rewrite")

    def limeric_rewrite(text: str) -> dict[str, Any]:
        try:
            result = _resolver(model).rewrite(text, **options)
        except LimericError as error:
            return _failure(error)
        return {"rewritten": result.rewritten, "edits": [asdict(e) for e in result.edits]} | _extras(result)

    return _apply(limeric_rewrite, column, f"rewritten: string, edits: array<{_EDIT}>", options)


def _apply(function: Callable[[str], dict[str, Any]], column: Column | str, fields: str, options: Options) -> Column:
    if options.get("explain"):
        fields += f", decisions: array<{_DECISION}>"
    if options.get("network"):
        fields += f", network: array<{_EDGE}>"
    if options.get("chunk_size"):
        fields += ", chunks: array<struct<start: int, end: int, rewritten: string>>"
    # Spark would copy a deterministic function into each filter on its result, and so resolve every text again.
    return udf(function, f"struct<{fields}, error: {_ERROR}>", useArrow=False).asNondeterministic()(column)


def _extras(result: Document) -> dict[str, Any]:
    lists: dict[str, list[Any] | None] = {"decisions": result.decisions, "network": result.network}
    lists["chunks"] = getattr(result, "chunks", None)
    return {key: [asdict(item) for item in items] for key, items in lists.items() if items is not None}


@cache
def _resolver(model: str) -> Resolver:
    return Resolver(model, jobs=1)  # Spark runs a worker for each core.


def _failure(error: LimericError) -> dict[str, Any]:
    if error.code == "unavailable":  # No row is to blame, and every one would fail.
        raise error
    return {"error": {"code": error.code, "message": error.message}}
