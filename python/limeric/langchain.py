"""LangChain document transformers: a text splitter whose chunks stand alone, and a rewriter of whole documents."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from langchain_core.documents import BaseDocumentTransformer, Document

from limeric import Chunk, LimericError, Resolver, Rewrite, RewriteOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["CoreferenceTextSplitter", "PronounRewriter"]

# Loaders of PDF and JSON leave these halves of characters, which UTF-8 cannot carry.
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class PronounRewriter(BaseDocumentTransformer):
    """Replaces pronouns with names. The options are those of `Resolver.rewrite`."""

    def __init__(self, resolver: Resolver | None = None, **options: "Unpack[RewriteOptions]") -> None:
        self._resolver = _checked(resolver, options)
        self._options = options

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:  # noqa: ANN401
        """Returns new documents with the same ids and metadata.

        One that fails keeps its text, with a warning, and has the cause under "limeric_error" in its metadata.
        """
        return [
            Document(_edited(d.page_content, result) if result else d.page_content, id=d.id, metadata=metadata)
            for d, result, metadata in _rewrite(self._resolver, documents, self._options)
        ]


class CoreferenceTextSplitter(BaseDocumentTransformer):
    """Cuts texts at paragraphs and sentences, and names each entity at its first reference in each chunk.

    It has the methods of LangChain's text splitters. The options are those of `Resolver.rewrite`, and `chunk_size`
    is 1000 unless it is given.
    """

    def __init__(self, resolver: Resolver | None = None, **options: "Unpack[RewriteOptions]") -> None:
        options.setdefault("chunk_size", 1000)
        if options["chunk_size"] < 1:
            raise ValueError("chunk_size must be at least 1")
        options["singletons"] = True  # A name that the text has once is an entity of its chunk too.
        self._resolver = _checked(resolver, options)
        self._options = options

    def split_text(self, text: str) -> list[str]:
        return [d.page_content for d in self.split_documents([Document(text)])]

    def create_documents(
        self, texts: Iterable[str], metadatas: Iterable[dict[str, Any]] | None = None
    ) -> list[Document]:
        if metadatas is None:
            return self.split_documents(Document(text) for text in texts)
        return self.split_documents(Document(text, metadata=m) for text, m in zip(texts, metadatas, strict=True))

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        """Each chunk has its document's metadata, its "start_index" there, and the "entities" that it names.

        A document that fails is cut by size alone, with a warning, and its chunks have the cause under "limeric_error".
        """
        chunks, size = [], self._options["chunk_size"]
        for d, result, metadata in _rewrite(self._resolver, documents, self._options):
            text = d.page_content
            pieces = [Chunk(i, i + size, text[i : i + size]) for i in range(0, len(text), size)]
            if result:
                pieces = result.chunks or []
            for piece, names in zip(pieces, _names(pieces, result), strict=True):
                chunks.append(
                    Document(piece.rewritten, metadata=_with(metadata, start_index=piece.start, entities=names))
                )
        return chunks

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:  # noqa: ANN401
        return self.split_documents(documents)


def _checked(resolver: Resolver | None, options: RewriteOptions) -> Resolver:
    """A wrong option fails here, and not in the middle of a corpus."""
    if options.get("redact"):
        raise TypeError("redact would leave the names in a document's metadata: use Resolver.rewrite first")
    resolver = resolver or Resolver()
    resolver.rewrite("", **options)
    return resolver


def _rewrite(
    resolver: Resolver, documents: Iterable[Document], options: RewriteOptions
) -> Iterator[tuple[Document, Rewrite | None, dict[str, Any]]]:
    """Yields each document with its rewrite, unless it failed, and a copy of its metadata."""
    documents = list(documents)
    texts = (_SURROGATE.sub("\ufffd", d.page_content) for d in documents)
    results = resolver.rewrite_many(texts, errors="yield", **options)
    for number, (d, result) in enumerate(zip(documents, results, strict=True)):
        if isinstance(result, LimericError):
            warnings.warn(f"document {d.id or number} is not rewritten: {result}", RuntimeWarning, stacklevel=3)
            yield d, None, deepcopy(d.metadata) | {"limeric_error": result.message}
        else:
            yield d, result, deepcopy(d.metadata)


def _with(metadata: Mapping[str, Any], **own: object) -> dict[str, Any]:
    """Keeps a value of the caller's that has one of our keys, under "input_KEY"."""
    return {f"input_{key}" if key in own else key: deepcopy(value) for key, value in metadata.items()} | own


def _names(chunks: list[Chunk], result: Rewrite | None) -> list[list[str]]:
    """Lists for each chunk the entities with a proper name that it mentions by name, or has had named."""
    names: list[dict[str, None]] = [{} for _ in chunks]
    if result:
        named = {e.id: e for e in result.entities if any(m.kind == "name" for m in e.mentions)}
        uses = [(m.start, e.id) for e in named.values() for m in e.mentions if m.kind == "name"]
        uses += [(edit.start, edit.entity) for edit in result.edits if edit.entity is not None and edit.entity in named]
        starts = [chunk.start for chunk in chunks]
        for start, entity in sorted(uses):
            if name := named[entity].name:
                names[bisect_right(starts, start) - 1][name] = None
    return [list(each) for each in names]


def _edited(text: str, result: Rewrite) -> str:
    """Makes the edits in the caller's own text, whose surrogates stay as they are."""
    pieces, end = [], 0
    for edit in result.edits:
        pieces += [text[end : edit.start], edit.replacement]
        end = edit.end
    return "".join(pieces) + text[end:]
