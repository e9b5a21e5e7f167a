"""The spaCy component: `nlp.add_pipe("limeric")`. It needs no other component, and no import."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import raise_error

from limeric import Document, LimericError, Resolver

__all__ = ["Coreference"]

_ErrorHandler = Callable[[str, Any, list[Doc], Exception], Any]


class Coreference:
    """Gives each entity a group of spans: `doc.spans["coref_clusters_1"]`, `"coref_clusters_2"` and so on."""

    def __init__(
        self,
        model: str,
        span_cluster_prefix: str,
        singletons: bool,
        *,
        name: str = "limeric",
        nlp: Language | None = None,
    ) -> None:
        self.name = name
        self._resolver = Resolver(model)
        self._prefix = span_cluster_prefix
        self._singletons = singletons
        self._nlp = nlp
        self._error_handler: _ErrorHandler | None = None

    def __call__(self, doc: Doc) -> Doc:
        return self._annotate(doc, self._resolver.resolve(doc.text, singletons=self._singletons))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int | None = None) -> Iterator[Doc]:
        """Works on several documents at once. One that fails goes to the error handler, and is left out."""
        docs, ahead = tee(docs)
        results = self._resolver.resolve_many((doc.text for doc in ahead), errors="yield", singletons=self._singletons)
        for doc, result in zip(docs, results, strict=True):
            if isinstance(result, LimericError):
                self.get_error_handler()(self.name, self, [doc], result)
            else:
                yield self._annotate(doc, result)

    def set_error_handler(self, error_handler: _ErrorHandler) -> None:
        self._error_handler = error_handler

    def get_error_handler(self) -> _ErrorHandler:
        """Returns the component's own handler, or else the pipeline's."""
        return self._error_handler or (self._nlp.default_error_handler if self._nlp else raise_error)

    def _annotate(self, doc: Doc, result: Document) -> Doc:
        for key in [key for key in doc.spans if re.fullmatch(rf"{re.escape(self._prefix)}_\d+", key)]:
            del doc.spans[key]
        for number, entity in enumerate(result.entities, 1):
            # Where spaCy splits words otherwise, a mention takes each token that it touches.
            spans = [doc.char_span(m.start, m.end, alignment_mode="expand") for m in entity.mentions]
            distinct = {(span.start, span.end): span for span in spans if span is not None}
            doc.spans[f"{self._prefix}_{number}"] = list(distinct.values())
        return doc


@Language.factory(
    "limeric",
    assigns=["doc.spans"],
    default_config={"model": "fast", "span_cluster_prefix": "coref_clusters", "singletons": False},
)
def make_component(nlp: Language, name: str, model: str, span_cluster_prefix: str, singletons: bool) -> Coreference:
    return Coreference(model, span_cluster_prefix, singletons, name=name, nlp=nlp)
