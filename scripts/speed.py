"""Measure Limeric's speed and memory as whole processes, and print a table.

Needs Linux, two cores, Go, and the corpora that docs/research/data.md describes. The rows that compare with spaCy also
need a Python that has it and en_core_web_sm. Each ratio is of runs that take turns, and a time is the best of its runs.
"""

import argparse
import gzip
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SENTENCE = "Priya parked outside her office."
MEGABYTE = 1e6
QUICK_CHARACTERS = 100_000

# spaCy's whole default pipeline over a file of JSON Lines. It writes nothing, which is to its advantage.
SPACY = """
import json, sys, spacy
for doc in spacy.load("en_core_web_sm").pipe(json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8")):
    pass
"""


@dataclass
class Command:
    """A process, and the number of cores that it is pinned to."""

    arguments: Sequence[str | Path]
    cores: int

    def start(self, stdin: int = subprocess.DEVNULL, stdout: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
        allowed = os.sched_getaffinity(0)
        threads = {f"{library}_NUM_THREADS": str(self.cores) for library in ("OMP", "OPENBLAS", "MKL", "BLIS")}
        environment = {k: v for k, v in os.environ.items() if k not in ("GOMAXPROCS", "GOGC", "GOMEMLIMIT")} | threads
        # The child inherits the cores, and so never sees any others.
        os.sched_setaffinity(0, sorted(allowed)[: self.cores])
        try:
            return subprocess.Popen(self.arguments, stdin=stdin, stdout=stdout, env=environment)
        finally:
            os.sched_setaffinity(0, allowed)

    def seconds(self) -> float:
        began = time.perf_counter()
        check(self.start())
        return time.perf_counter() - began

    def megabytes(self) -> float:
        return max(most for _, most in resident(self.start()))


def check(process: subprocess.Popen[bytes]) -> None:
    if process.wait() != 0:
        sys.exit(f"{process.args!r} ended with status {process.returncode}")


def resident(process: subprocess.Popen[bytes]) -> Iterator[tuple[float, float]]:
    """Yield a process's resident megabytes, and the most that it has had, until it ends.

    Its rusage will not do, as that starts from the size of this script.
    """
    most = 0.0
    while process.poll() is None:
        status = dict(line.split(":", 1) for line in Path(f"/proc/{process.pid}/status").read_text().splitlines())
        now, peak = (int(status.get(key, "0").split()[0]) * 1024 / MEGABYTE for key in ("VmRSS", "VmHWM"))
        most = max(most, now, peak)
        yield now, most
        time.sleep(0.01)
    check(process)


@dataclass
class Result:
    """A row of the table."""

    measure: str
    value: float
    unit: str
    detail: str

    def __str__(self) -> str:
        value = f"{self.value:.{2 if self.value < 10 else 1}f} {self.unit}"
        return f"| {self.measure} | {value} | {self.detail} |"


@dataclass
class Bench:
    """The programs and the texts. Each public method that yields results is a row."""

    binary: Path
    python: str
    data: Path
    scratch: Path
    runs: int
    quick: bool

    def limeric(self, cores: int, *arguments: str | Path) -> Command:
        return Command([self.binary, "resolve", "--to", "jsonl", *arguments], cores)

    def spacy(self, texts: Path) -> Command:
        return Command([self.python, "-c", SPACY, texts], 1)

    def race(self, *commands: Command) -> list[float]:
        rounds = [[command.seconds() for command in commands] for _ in range(self.runs)]
        return [min(times) for times in zip(*rounds, strict=True)]

    def save(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text, encoding="utf-8")
        return self.scratch / name

    def save_lines(self, texts: Sequence[str], name: str = "texts.jsonl") -> Path:
        return self.save(name, "".join(json.dumps({"text": text}) + "\n" for text in texts))

    @cached_property
    def documents(self) -> list[str]:
        """The running text of GUM's dev and test documents, less Reddit's, which have none."""
        splits = (self.data / "gum" / "splits.md").read_text(encoding="utf-8").split("## ")
        held_out = [split for split in splits if split.startswith(("dev\n", "test\n"))]
        names = [name for name in re.findall(r"GUM_\w+", "".join(held_out)) if "_reddit_" not in name]
        files = [self.data / "gum" / "dep" / f"{name}.conllu" for name in (names[:4] if self.quick else names)]
        converted = subprocess.run([self.binary, "convert", "--to", "jsonl", *files], capture_output=True)
        if converted.returncode != 0:
            sys.exit(converted.stderr.decode())
        return [json.loads(line)["text"] for line in converted.stdout.splitlines()]

    @cached_property
    def novels(self) -> list[Path]:
        return sorted((self.data / "litbank" / "original").glob("*.txt*"))

    def read_novel(self, path: Path) -> str:
        content = path.read_bytes()
        text = (gzip.decompress(content) if path.suffix == ".gz" else content).decode("utf-8-sig")
        return text[:QUICK_CHARACTERS] if self.quick else text

    @cached_property
    def copperfield(self) -> str:
        return self.read_novel(next(path for path in self.novels if "david_copperfield" in path.name))

    @cached_property
    def sentence(self) -> Path:
        return self.save_lines([SENTENCE], "sentence.jsonl")

    @cached_property
    def start_seconds(self) -> float:
        return statistics.median(self.limeric(1, self.sentence).seconds() for _ in range(11))

    @cached_property
    def spacy_start_seconds(self) -> float:
        return self.race(self.spacy(self.sentence))[0]

    def against_spacy(self) -> Iterator[Result]:
        texts, count = self.save_lines(self.documents), sum(map(words, self.documents))
        ours, theirs = self.race(self.limeric(1, texts), self.spacy(texts))
        detail = f"GUM dev and test, {count:,} words: {ours:.2f} s and {theirs:.2f} s"
        yield Result("Against spaCy, whole process on one core", theirs / ours, "times", detail)
        ours, theirs = ours - self.start_seconds, theirs - self.spacy_start_seconds
        detail = f"{count / ours:,.0f} and {count / theirs:,.0f} words/s"
        yield Result("The same, less the start of each", theirs / ours, "times", detail)

    def accurate(self) -> Iterator[Result]:
        texts, count = self.save_lines(self.documents), sum(map(words, self.documents))
        model = ("--model", "accurate")
        ours, theirs = self.race(self.limeric(1, *model, texts), self.spacy(texts))
        detail = f"GUM dev and test, {count:,} words: {ours:.2f} s and {theirs:.2f} s"
        yield Result("`accurate` against spaCy, whole process on one core", theirs / ours, "times", detail)
        text = self.copperfield[: len(self.copperfield) // 10]
        one, two = self.race(*(self.limeric(cores, *model, self.save("tenth.txt", text)) for cores in (1, 2)))
        measure = "`accurate` on two cores against one, on a tenth of *David Copperfield*"
        yield Result(measure, one / two, "times", f"{one:.2f} s and {two:.2f} s")
        process = self.limeric(2, *model, "--stream", self.save("novel.txt", self.copperfield)).start()
        began, samples = time.perf_counter(), list(resident(process))
        detail = f"{words(self.copperfield):,} words in {time.perf_counter() - began:.0f} s, two cores"
        yield Result("`accurate`, peak memory streaming *David Copperfield*", samples[-1][1], "MB", detail)
        start = statistics.median(self.limeric(1, *model, self.sentence).seconds() for _ in range(11))
        yield Result("`accurate`: start, one sentence, exit", 1000 * start, "ms", "the median of 11, on one core")

    def two_cores(self, what: str, path: Path) -> Result:
        one, two = self.race(*(self.limeric(cores, path, "-o", self.scratch / "out.jsonl") for cores in (1, 2)))
        return Result(f"Two cores against one, on {what}", one / two, "times", f"{one:.2f} s and {two:.2f} s")

    def batch(self) -> Iterator[Result]:
        documents = self.documents * 4
        yield self.two_cores(f"a batch of {len(documents):,} documents", self.save_lines(documents))
        lines = [line for text in documents for line in text.splitlines() if line]
        yield self.two_cores(f"a batch of {len(lines):,} paragraphs", self.save_lines(lines))

    def novel(self) -> Iterator[Result]:
        yield self.two_cores("*David Copperfield*", self.save("novel.txt", self.copperfield))

    def length(self) -> Iterator[Result]:
        texts = [self.copperfield, self.copperfield[: len(self.copperfield) // 10]]
        times = self.race(*(self.limeric(1, self.save(f"{i}.txt", text)) for i, text in enumerate(texts)))
        # With the start left in, the tenth would seem slower than it is.
        whole, tenth = (words(text) / (took - self.start_seconds) for text, took in zip(texts, times, strict=True))
        detail = f"{whole:,.0f} and {tenth:,.0f} words/s on one core, less the start"
        yield Result("Words/s on *David Copperfield*, against its first tenth", whole / tenth, "times", detail)

    def memory(self) -> Iterator[Result]:
        peak = self.limeric(2, self.save("novel.txt", self.copperfield)).megabytes()
        yield Result("Peak memory on *David Copperfield*", peak, "MB", f"{words(self.copperfield):,} words, two cores")

    def growth(self) -> Iterator[Result]:
        text = "\n\n".join(map(self.read_novel, self.novels[: 2 if self.quick else 20]))[:8_000_000]
        paths = [self.save("part.txt", text[: len(text) // 4]), self.save("whole.txt", text)]
        sizes = [path.stat().st_size / MEGABYTE for path in paths]
        peaks = [self.limeric(2, path).megabytes() for path in paths]
        detail = " and ".join(f"{peak:.0f} MB for {size:.1f} MB" for peak, size in zip(peaks, sizes, strict=True))
        growth = (peaks[1] - peaks[0]) / (sizes[1] - sizes[0])
        yield Result("Further memory for each further byte of one text", growth, "bytes", detail)

    def explain(self) -> Iterator[Result]:
        path = self.save("megabyte.txt", self.copperfield[:1_000_000])
        commands = self.limeric(1, "--explain", path), self.limeric(1, path)
        ours, plain = self.race(*commands)
        measure = "`--explain` on a megabyte, against without"
        yield Result(f"{measure}: time", ours / plain, "times", f"{ours:.2f} s and {plain:.2f} s, one core")
        ours, plain = (command.megabytes() for command in commands)
        yield Result(f"{measure}: memory", ours / plain, "times", f"{ours:.0f} MB and {plain:.0f} MB")

    def stream(self) -> Iterator[Result]:
        novels = self.novels[:4] if self.quick else self.novels
        process, began, count = self.limeric(2, "--stream").start(subprocess.PIPE), time.perf_counter(), 0

        def feed() -> None:
            nonlocal count
            assert process.stdin
            with process.stdin:
                for text in map(self.read_novel, novels):
                    count += words(text)
                    process.stdin.write(text.encode() + b"\n\n")

        threading.Thread(target=feed, daemon=True).start()
        samples = list(resident(process))
        detail = f"{count:,} words in {time.perf_counter() - began:.0f} s, two cores"
        measure = f"Peak memory streaming {len(novels)} novels as one input"
        yield Result(measure, samples[-1][1], "MB", detail)
        n = len(samples)
        quarters = [max(now for now, _ in samples[i * n // 4 : (i + 1) * n // 4]) for i in range(4)]
        detail = "the peaks of the quarters are " + ", ".join(f"{peak:.0f}" for peak in quarters) + " MB"
        growth = quarters[3] / quarters[1]
        yield Result("Its last quarter against its second", growth, "times", detail)

    def start(self) -> Iterator[Result]:
        detail = "the median of 11, on one core"
        yield Result("Start, one sentence, exit", 1000 * self.start_seconds, "ms", detail)
        if self.python:
            ratio, detail = self.spacy_start_seconds / self.start_seconds, f"{self.spacy_start_seconds:.2f} s"
            yield Result("spaCy's start against that", ratio, "times", detail)


ROWS: dict[str, Callable[[Bench], Iterator[Result]]] = {
    "spacy": Bench.against_spacy,
    "batch": Bench.batch,
    "novel": Bench.novel,
    "length": Bench.length,
    "memory": Bench.memory,
    "growth": Bench.growth,
    "explain": Bench.explain,
    "stream": Bench.stream,
    "start": Bench.start,
    "accurate": Bench.accurate,
}


def build(folder: Path) -> Path:
    """Build this clone's command there."""
    binary = folder / "limeric"
    environment = os.environ | {"CGO_ENABLED": "0"}
    subprocess.run(["go", "build", "-o", binary, "./cmd/limeric"], cwd=ROOT, env=environment, check=True)
    return binary


def words(text: str) -> int:
    """Count what blanks part, which is the same for every tokeniser."""
    return len(text.split())


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)} (default: all)")
    parser.add_argument("--spacy", metavar="PYTHON", default="", help="a Python that has spaCy and en_core_web_sm")
    parser.add_argument("--data", default=os.environ.get("LIMERIC_DATA"), help="the corpora (default: $LIMERIC_DATA)")
    parser.add_argument("--binary", help="the limeric to measure (default: build this clone)")
    parser.add_argument("--runs", type=int, default=3, help="how often to time each command (default: 3)")
    parser.add_argument("--quick", action="store_true", help="run once on small texts")
    arguments = parser.parse_args()
    arguments.rows = arguments.rows or list(ROWS)
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"no row is called {unknown.pop()}: choose from {', '.join(ROWS)}")
    if {"spacy", "accurate"} & set(arguments.rows) and not arguments.spacy:
        parser.error("the rows spacy and accurate need --spacy PYTHON")
    for program in (arguments.spacy, arguments.binary):
        if program and not shutil.which(program):
            parser.error(f"{program} is not a program")
    if arguments.rows != ["start"] and not (arguments.data and Path(arguments.data, "litbank", "original").is_dir()):
        parser.error("set LIMERIC_DATA, or --data, to the folder that docs/research/data.md describes")
    if not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2:
        parser.error("this needs Linux and two cores")
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        binary = Path(shutil.which(arguments.binary) or "").absolute() if arguments.binary else build(Path(scratch))
        runs = 1 if arguments.quick else arguments.runs
        bench = Bench(binary, arguments.spacy, Path(arguments.data or ""), Path(scratch), runs, arguments.quick)
        print("| Measure | Result | From |\n|---|---|---|")
        for row in arguments.rows:
            for result in ROWS[row](bench):
                print(result, flush=True)


if __name__ == "__main__":
    main()
