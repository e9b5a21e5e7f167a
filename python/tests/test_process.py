import faulthandler
import gc
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import limeric

TEXT = "Priya lost her key."
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs forks and signals")


@pytest.fixture(autouse=True)
def no_deadlock():
    faulthandler.dump_traceback_later(180, exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()


@pytest.fixture
def interruptible():
    """A shell's background job ignores Ctrl-C, and PySpark leaves its own handler behind."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def child(resolver):
    return resolver._worker._process


def test_threads_share_one_process(resolver):
    process, texts = child(resolver), [f"{TEXT} Note {n}." for n in range(400)]
    with ThreadPoolExecutor(16) as pool:
        assert [d.text for d in pool.map(resolver.resolve, texts)] == texts
    assert child(resolver) is process


def test_documents_far_larger_than_a_pipe_pass_both_ways(resolver):
    texts = [f"{n}{' ' * 1_000_000}{TEXT}" for n in range(8)]
    assert [d.text for d in resolver.resolve_many(texts)] == texts


def test_a_batch_survives_the_death_of_the_process(resolver):
    def texts():
        for n in range(600):
            if n % 200 == 50:
                child(resolver).kill()
            yield f"{TEXT} Note {n}."

    first = child(resolver)
    assert [d.text for d in resolver.resolve_many(texts())] == [f"{TEXT} Note {n}." for n in range(600)]
    assert child(resolver) is not first


@posix
def test_a_process_that_always_dies_is_an_error(tmp_path, monkeypatch):
    dying = tmp_path / "dying"
    dying.write_text("#!/bin/sh\necho\nread request\necho out of memory >&2\nhead -c 1000000 /dev/zero >&2\n")
    dying.chmod(0o755)
    monkeypatch.setattr("limeric._worker.BINARY", str(dying))
    with limeric.Resolver() as resolver, pytest.raises(limeric.LimericError, match="^out of memory$"):
        resolver.resolve(TEXT)


@posix
def test_an_interrupted_request_spoils_no_other(resolver, interruptible):
    os.kill(child(resolver).pid, signal.SIGSTOP)  # so that the request is stuck half written
    threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        resolver.resolve(" " * 1_000_000)
    assert resolver.resolve(TEXT).text == TEXT


def record_replies(resolver, monkeypatch):
    replies, send = [], resolver._worker.send
    monkeypatch.setattr(resolver._worker, "send", lambda request: replies.append(sent := send(request)) or sent)
    return replies


@pytest.mark.parametrize("ending", ["dropped", "failed"])
def test_an_abandoned_batch_is_cancelled(ending, monkeypatch):
    with limeric.Resolver(jobs=1) as resolver:
        process, replies = child(resolver), record_replies(resolver, monkeypatch)
        batch = resolver.resolve_many([TEXT if ending == "dropped" else {"text": 5}] + [f"{TEXT} " * 2000] * 40)
        if ending == "dropped":
            next(batch)
            del batch
        else:
            with pytest.raises(limeric.LimericError):
                next(batch)
        assert resolver.resolve(TEXT).text == TEXT
        assert b"entities" not in replies[40][1].get()
        assert child(resolver) is process


def test_ctrl_c_cancels_the_document_at_work(monkeypatch):
    class Interrupted:
        def get(self):
            raise KeyboardInterrupt

    with limeric.Resolver(jobs=1) as resolver:
        replies = record_replies(resolver, monkeypatch)
        sent = resolver._send(b'resolve {"text":"%b"}' % (b"Hi. " * 500_000))
        with pytest.raises(KeyboardInterrupt):
            resolver._receive(sent._replace(reply=Interrupted()))
        assert b"entities" not in replies[0][1].get()


def test_a_cancellation_waits_for_no_lock(resolver):
    batch = resolver.resolve_many([f"{TEXT} " * 500] * 20)
    next(batch)
    with resolver._worker._writing:  # as when the garbage collector runs in the middle of a request
        del batch
    assert resolver.resolve(TEXT).text == TEXT
    assert not resolver._worker._cancelled


def test_the_process_is_in_a_group_of_its_own_on_windows(monkeypatch):
    seen = {}

    def refuse(*_, **keywords):
        seen.update(keywords)
        raise OSError

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(limeric.LimericError, match="cannot start"):
        limeric.Resolver()
    assert seen["creationflags"] == 0x200


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_gets_its_own_process_while_the_parent_is_busy(resolver):
    def use():
        assert resolver.resolve(TEXT).text == TEXT
        assert child(resolver).pid != process.pid
        resolver.close()

    process, texts = child(resolver), [f"{TEXT} Note {n}." for n in range(1500)]
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(lambda: [d.text for d in resolver.resolve_many(texts)])
        forks = [multiprocessing.get_context("fork").Process(target=use) for _ in range(4)]
        for fork in forks:
            fork.start()
        for fork in forks:
            fork.join()
        assert [fork.exitcode for fork in forks] == [0] * 4
        assert busy.result() == texts
    assert child(resolver) is process


def test_resolvers_results_and_errors_can_be_pickled(resolver):
    result = pickle.loads(pickle.dumps(resolver)).rewrite(TEXT)
    assert pickle.loads(pickle.dumps(result)) == resolver.rewrite(TEXT)
    assert pickle.loads(pickle.dumps(limeric.LimericError("malformed", "no"))).code == "malformed"


def test_the_process_ends_with_its_resolver():
    resolver = limeric.Resolver()
    closed = child(resolver)
    resolver.close()
    assert closed.poll() is not None
    assert resolver.resolve(TEXT).text == TEXT
    collected = child(resolver)
    del resolver
    gc.collect()
    assert collected.poll() is not None


def test_leaving_python_is_quiet():
    program = "import limeric; r = limeric.Resolver(); next(r.resolve_many(['Hi.'] * 1000))"
    done = subprocess.run([sys.executable, "-X", "dev", "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
