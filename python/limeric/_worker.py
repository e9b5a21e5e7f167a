"""One child process, which answers requests from any number of threads.

A request is the line "NUMBER OPERATION JSON", and its answer "NUMBER JSON", or "NUMBER foreign JSON" for a text that is
not English. The line "cancel NUMBER..." cuts requests short, and their answers then mean nothing. Answers come in any
order. A thread of ours always drains them, and the child's messages go to a file, so no pipe stays full. The pipes are
unbuffered: a buffer has a lock, which a fork could copy while it is held.
"""

import itertools
import os
import subprocess
import sys
import tempfile
import threading
import weakref
from collections import deque
from collections.abc import Iterable
from io import FileIO
from pathlib import Path
from queue import SimpleQueue
from typing import cast

from limeric._errors import LimericError

BINARY = str(Path(__file__).with_name("bin") / ("limeric.exe" if sys.platform == "win32" else "limeric"))

Reply = SimpleQueue[bytes | None]
"""Gets the answer, or None if the process ends first."""

# Held while a process starts, so that no fork inherits a pipe that it does not know to close.
starting = threading.RLock()
_workers: "weakref.WeakSet[Worker]" = weakref.WeakSet()


class Worker:
    def __init__(self, model: str, jobs: int) -> None:
        self.alive = True
        self.last_words = ""
        self._numbers = itertools.count()
        self._replies: dict[int, Reply] = {}
        self._cancelled: deque[int] = deque()
        self._writing = threading.Lock()
        with starting:
            self._messages = tempfile.TemporaryFile(buffering=0)
            try:
                self._process = subprocess.Popen(
                    [BINARY, "worker", f"--model={model}", f"--jobs={jobs}"],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._messages,
                    # Ctrl-C is for Python to handle. The first keeps it away on POSIX, and the second on Windows.
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
            except OSError as error:
                self._messages.close()
                raise LimericError("unavailable", f"cannot start {BINARY}: {error.strerror}") from error
            self._input, self._output = cast(FileIO, self._process.stdin), cast(FileIO, self._process.stdout)
            _workers.add(self)
        # An empty line says that the model is open.
        if self._output.read(1) != b"\n":
            self._end()
            raise LimericError("unavailable", self.last_words)
        self._reader = threading.Thread(target=self._read, name="limeric", daemon=True)
        self._reader.start()

    def send(self, request: bytes) -> tuple[int, Reply]:
        number, reply = next(self._numbers), Reply()
        with self._writing:
            if self.alive:
                self._replies[number] = reply
                self._write(b"%d %b\n" % (number, request))
            else:
                reply.put(None)
        self._send_cancellations()
        return number, reply

    def cancel(self, numbers: Iterable[int]) -> None:
        """Never waits for the lock: the garbage collector may call it in the thread that holds it."""
        self._cancelled.extend([number for number in numbers if number in self._replies])
        self._send_cancellations()

    def _send_cancellations(self) -> None:
        # Whoever holds the lock comes here after releasing it.
        while self._cancelled and self._writing.acquire(blocking=False):
            try:
                numbers = [b"%d" % self._cancelled.popleft() for _ in range(len(self._cancelled))]
                if self.alive:
                    self._write(b"cancel %b\n" % b" ".join(numbers))
            finally:
                self._writing.release()

    def _write(self, line: bytes) -> None:
        rest = memoryview(line)
        try:
            while rest:
                rest = rest[self._input.write(rest) :]
        except OSError:
            self._process.kill()  # The reader tells everyone.
        except BaseException:
            self.alive = False
            self._process.kill()  # Half a line would spoil the next request.
            raise

    def stop(self) -> None:
        if self._process.returncode is None:
            self._process.kill()
            self._process.wait()
        self.alive = False

    def _read(self) -> None:
        try:
            unfinished = bytearray()
            while chunk := self._output.read(1 << 16):
                unfinished += chunk
                if b"\n" in chunk:
                    *lines, unfinished = unfinished.split(b"\n")
                    for line in lines:
                        number, _, answer = line.partition(b" ")
                        self._replies.pop(int(number)).put(bytes(answer))
        finally:
            self._process.kill()
            self._end()

    def _end(self) -> None:
        status = self._process.wait()
        self._messages.seek(0)
        said = self._messages.read(2000).decode(errors="replace").partition("\n")[0].removeprefix("limeric: ")
        self.last_words = said or f"the limeric process ended with status {status}"
        with self._writing:
            self.alive = False
            self._close_files()
        while self._replies:
            self._replies.popitem()[1].put(None)

    def _close_files(self) -> None:
        for file in self._input, self._output, self._messages:
            file.close()

    def _disown(self) -> None:
        """Leaves the process to the parent of a fork."""
        self.alive, self._writing, self._process.returncode = False, threading.Lock(), 0
        self._close_files()
        while self._replies:
            self._replies.popitem()[1].put(None)


def _after_fork() -> None:
    starting.release()
    for worker in list(_workers):
        worker._disown()


if sys.platform != "win32":
    os.register_at_fork(before=starting.acquire, after_in_parent=starting.release, after_in_child=_after_fork)
