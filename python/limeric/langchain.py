"""A LangChain document transformer. Run it before a text splitter, so that each chunk stands alone."""

import re
import warnings
from collections.abc import Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from langchain_core.documents import BaseDocumentTransformer, Document

from limeric import LimericError, Resolver, Rewrite, RewriteOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["PronounRewriter"]

# Loaders of PDF and JSON leave these halves of characters, which UTF-8 cannot carry.
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class PronounRewriter(BaseDocumentTransformer):
    """Replaces pronouns with names. The options are those of `Resolver.rewrite`."""

    def __init__(self, resolver: Resolver | None = None, **options: "Unpack[RewriteOptions]") -> None:
        self._resolver = resolver or Resolver()
        self._options = options
        self._resolver.rewrite("", **options)  # A wrong option fails here, and not in the middle of a corpus.

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:  # noqa: ANN401
        """Returns new documents with the same ids and metadata.

        One that fails keeps its text, with a warning, and has the cause under "limeric_error" in its metadata.
        """
        documents = list(documents)
        texts = (_SURROGATE.sub("\ufffd", d.page_content) for d in documents)
        results = self._resolver.rewrite_many(texts, errors="yield", **self._options)
        rewritten = []
        for number, (d, result) in enumerate(zip(documents, results, strict=True)):
            text, metadata = d.page_content, deepcopy(d.metadata)
            if isinstance(result, LimericError):
                warnings.warn(f"document {d.id or number} is not rewritten: {result}", RuntimeWarning, stacklevel=2)
                metadata["limeric_error"] = result.message
            else:
                text = _edited(text, result)
            rewritten.append(Document(text, id=d.id, metadata=metadata))
        return rewritten


def _edited(text: str, result: Rewrite) -> str:
    """Makes the edits in the caller's own text, whose surrogates stay as they are."""
    pieces, end = [], 0
    for edit in result.edits:
        pieces += [text[end : edit.start], edit.replacement]
        end = edit.end
    return "".join(pieces) + text[end:]
