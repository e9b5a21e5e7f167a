import json
import os
import warnings
import weakref
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar, overload

from limeric._errors import LimericError, NotEnglishWarning
from limeric._options import Input, Options, RewriteOptions, encode, shared_fields
from limeric._results import Document, Json, Rewrite, to_document, to_rewrite
from limeric._worker import Reply, Worker, starting

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

T = TypeVar("T")

# How far a batch runs ahead of its consumer, for each job.
DOCUMENTS_PER_JOB = 64
BYTES_PER_JOB = 2 << 20
# A document that ends the process takes others with it, so each gets further tries.
RETRIES = 2
# It names no document, so that Python shows it once for each line that calls, however long the batch.
NOT_ENGLISH = "a text does not look like English, the only language that Limeric reads, so expect wrong results"


class Sent(NamedTuple):
    request: bytes
    worker: Worker
    number: int
    reply: Reply


class Resolver:
    """Finds entities and rewrites pronouns, in one child process that it keeps alive.

    `model` is "fast", "accurate", "large" (after `limeric pull large`) or a model file's path.
    `jobs` is the number of cores to use, by default all.

    Threads can share a resolver. After a fork, unpickling, `close()` or the death of the process, it starts another.
    """

    def __init__(self, model: str | os.PathLike[str] = "fast", *, jobs: int | None = None) -> None:
        if jobs is not None and jobs < 1:
            raise ValueError("jobs must be at least 1")
        # The working directory may have changed by the time of a restart.
        is_file = model not in ("fast", "accurate", "large") and os.path.exists(model)
        self._model = os.path.abspath(model) if is_file else os.fspath(model)
        self._jobs = jobs
        self._start()

    def resolve(self, text: Input, **options: "Unpack[Options]") -> Document:
        """Finds the entities of a text."""
        return to_document(self._receive(self._send(b"resolve " + encode(text, shared_fields(options, Options)))))

    def rewrite(self, text: Input, **options: "Unpack[RewriteOptions]") -> Rewrite:
        """Replaces a text's pronouns with the names of their entities."""
        return to_rewrite(self._receive(self._send(b"rewrite " + encode(text, shared_fields(options, RewriteOptions)))))

    @overload
    def resolve_many(
        self, texts: Iterable[Input], *, errors: Literal["raise"] = "raise", **options: "Unpack[Options]"
    ) -> Iterator[Document]: ...
    @overload
    def resolve_many(
        self, texts: Iterable[Input], *, errors: Literal["yield"], **options: "Unpack[Options]"
    ) -> Iterator[Document | LimericError]: ...
    def resolve_many(
        self, texts: Iterable[Input], *, errors: str = "raise", **options: "Unpack[Options]"
    ) -> Iterator[Document | LimericError]:
        """Resolves texts on every core, and yields them in order. It reads only a little ahead.

        With `errors="yield"`, a document that fails gives its LimericError as a value, and the rest go on.
        Dropping the iterator cancels what it has read ahead.
        """
        _check_batch(texts, errors)
        return self._batch(b"resolve ", texts, shared_fields(options, Options), to_document, errors)

    @overload
    def rewrite_many(
        self, texts: Iterable[Input], *, errors: Literal["raise"] = "raise", **options: "Unpack[RewriteOptions]"
    ) -> Iterator[Rewrite]: ...
    @overload
    def rewrite_many(
        self, texts: Iterable[Input], *, errors: Literal["yield"], **options: "Unpack[RewriteOptions]"
    ) -> Iterator[Rewrite | LimericError]: ...
    def rewrite_many(
        self, texts: Iterable[Input], *, errors: str = "raise", **options: "Unpack[RewriteOptions]"
    ) -> Iterator[Rewrite | LimericError]:
        """Rewrites texts as `resolve_many` resolves them."""
        _check_batch(texts, errors)
        return self._batch(b"rewrite ", texts, shared_fields(options, RewriteOptions), to_rewrite, errors)

    def close(self) -> None:
        """Ends the process, as collecting the resolver or leaving Python also does."""
        self._stop()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> tuple[str, int | None]:
        return self._model, self._jobs

    def __setstate__(self, state: tuple[str, int | None]) -> None:
        self._model, self._jobs = state
        self._start()

    def _start(self) -> None:
        self._worker = Worker(self._model, self._jobs or 0)
        self._stop = weakref.finalize(self, self._worker.stop)

    def _send(self, request: bytes) -> Sent:
        if not self._worker.alive:
            with starting:
                if not self._worker.alive:
                    self._stop()
                    self._start()
        worker = self._worker
        return Sent(request, worker, *worker.send(request))

    def _receive(self, sent: Sent) -> Json:
        retries = RETRIES
        try:
            while (line := sent.reply.get()) is None:
                if retries == 0:
                    raise LimericError("internal", sent.worker.last_words)
                retries -= 1
                sent = self._send(sent.request)
        except BaseException:  # such as Ctrl-C
            _cancel([sent])
            raise
        if line.startswith(b"foreign "):
            warnings.warn(NOT_ENGLISH, NotEnglishWarning, stacklevel=3)
        answer: Json = json.loads(line.removeprefix(b"foreign "))
        if "error" in answer:
            raise LimericError(**answer["error"])
        return answer

    def _batch(
        self, operation: bytes, texts: Iterable[Input], shared: dict[str, Any], parse: Callable[[Json], T], errors: str
    ) -> Iterator[T | LimericError]:
        with closing(self._send_ahead(operation, texts, shared)) as requests:
            for sent in requests:
                try:
                    if isinstance(sent, LimericError):
                        raise sent
                    result: T | LimericError = parse(self._receive(sent))
                except LimericError as error:
                    if errors == "raise" or error.code == "unavailable":
                        raise
                    result = error
                yield result

    def _send_ahead(
        self, operation: bytes, texts: Iterable[Input], shared: dict[str, Any]
    ) -> Generator[Sent | LimericError, None, None]:
        jobs, size = self._jobs or os.cpu_count() or 1, 0
        ahead: deque[Sent | LimericError] = deque()
        try:
            for text in texts:
                try:
                    request = operation + encode(text, shared)
                except LimericError as error:
                    ahead.append(error)
                else:
                    ahead.append(self._send(request))
                    size += len(request)
                while len(ahead) > jobs * DOCUMENTS_PER_JOB or size > jobs * BYTES_PER_JOB:
                    sent = ahead.popleft()
                    size -= len(sent.request) if isinstance(sent, Sent) else 0
                    yield sent
            while ahead:
                yield ahead.popleft()
        finally:
            _cancel([sent for sent in ahead if isinstance(sent, Sent)])


def _cancel(requests: list[Sent]) -> None:
    for worker in {sent.worker for sent in requests}:
        worker.cancel(sent.number for sent in requests if sent.worker is worker)


def _check_batch(texts: Iterable[Input], errors: str) -> None:
    if isinstance(texts, str | Mapping):
        raise TypeError("a batch is several documents: put this one in a list")
    if errors not in ("raise", "yield"):
        raise ValueError('errors must be "raise" or "yield"')
