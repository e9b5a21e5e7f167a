"""Set Limeric's models beside CoreNLP on OntoGUM test, from plain text: CoNLL F1, CPU time and peak memory.

Each system that is named is run once, as a whole process on one core, and its row in docs/using/performance.md is
replaced. The other rows stay. The README's plot is then drawn from that table, which is all that happens with no name.

Needs Linux, Go, and the corpora that docs/research/data.md describes. CoreNLP also needs Java 17, Maven, 5 GB of memory
and a download of 1 GB. The answers are left in build/peers.
"""

import argparse
import json
import math
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from speed import MEGABYTE, ROOT, Command, build, words

PAGE = ROOT / "docs" / "using" / "performance.md"
PLOT = ROOT / "docs" / "images" / "peers.svg"
CORENLP = ROOT / "scripts" / "corenlp"
WORK = ROOT / "build" / "peers"
HEADER = "| System | CoNLL F1 | CPU seconds | Words/s | Peak MB |\n|---|---|---|---|---|\n"
SYSTEMS = {
    "fast": "Limeric `fast`",
    "accurate": "Limeric `accurate`",
    "large": "Limeric `large`",
    "statistical": "CoreNLP statistical",
    "neural": "CoreNLP neural",
}


@dataclass
class Row:
    system: str
    f1: float
    seconds: float
    speed: float
    megabytes: float

    @classmethod
    def parse(cls, line: str) -> "Row":
        system, *figures = (cell.strip() for cell in line.strip("| \n").split("|"))
        return cls(system, *(float(figure.replace(",", "")) for figure in figures))

    def __str__(self) -> str:
        seconds = f"{self.seconds:.{2 if self.seconds < 10 else 1}f}"
        return f"| {self.system} | {self.f1:.2f} | {seconds} | {self.speed:,.0f} | {self.megabytes:,.0f} |\n"


def split_page() -> tuple[str, dict[str, Row], str]:
    """Return the text before the table's rows, the rows by their systems, and the text after them."""
    before, header, rest = PAGE.read_text(encoding="utf-8").partition(HEADER)
    if not header:
        sys.exit(f"{PAGE} has no table that starts with {HEADER.splitlines()[0]}")
    lines, rows = rest.splitlines(keepends=True), {}
    while lines and lines[0].startswith("|"):
        row = Row.parse(lines.pop(0))
        rows[row.system] = row
    return before + header, rows, "".join(lines)


def corenlp() -> list[str | Path]:
    """Fetch CoreNLP, and return the command that runs it."""
    jars = WORK / "classpath"
    fetch = ["mvn", "--batch-mode", "--quiet", "dependency:build-classpath", f"-Dmdep.outputFile={jars}"]
    subprocess.run(fetch, cwd=CORENLP, check=True)
    classpath = f"{WORK}:{jars.read_text()}"
    subprocess.run(["javac", "-cp", classpath, "-d", WORK, CORENLP / "Resolve.java"], check=True)
    return ["java", "-Xmx4g", "-cp", classpath, "Resolve"]


def measure(name: str, binary: Path, key: Path) -> Row:
    documents = [json.loads(line) for line in key.read_bytes().splitlines()]
    texts, answers = WORK / "texts.jsonl", WORK / f"{name}.jsonl"
    texts.write_text("".join(json.dumps({"id": d["id"], "text": d["text"]}) + "\n" for d in documents))
    program = corenlp() if SYSTEMS[name].startswith("CoreNLP") else [binary, "resolve", "--model"]
    with answers.open("wb") as out:
        _, status, used = os.wait4(Command([*program, name, texts], 1).start(stdout=out.fileno()).pid, 0)
    if status != 0:
        sys.exit(f"{name} ended with status {os.waitstatus_to_exitcode(status)}")
    seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / MEGABYTE
    print(f"{name}: {seconds:.2f} s, {megabytes:.0f} MB", file=sys.stderr)
    score = subprocess.run([binary, "score", "--json", key, answers], stdout=subprocess.PIPE, check=True)
    speed = sum(words(d["text"]) for d in documents) / seconds
    return Row(SYSTEMS[name], json.loads(score.stdout)["conll"], seconds, speed, megabytes)


def draw(rows: list[Row]) -> str:
    """Return an SVG of F1 against speed, on a scale of powers of ten."""
    width, height, left, right, top, bottom = 560, 280, 52, 528, 16, 232
    powers, scores = [math.log10(row.speed) for row in rows], [row.f1 for row in rows]
    slowest, fastest = math.floor(min(powers)), math.floor(max(powers)) + 1
    worst, best = 5 * math.floor(min(scores) / 5), 5 * math.floor(max(scores) / 5) + 5

    def x(power: float) -> float:
        return round(left + (right - left) * (power - slowest) / (fastest - slowest), 1)

    def y(f1: float) -> float:
        return round(bottom - (bottom - top) * (f1 - worst) / (best - worst), 1)

    def text(at_x: float, at_y: float, label: str, anchor: str = "middle", more: str = "") -> str:
        return f'<text x="{at_x:g}" y="{at_y:g}" text-anchor="{anchor}"{more}>{label}</text>'

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' font-family="sans-serif" font-size="13" fill="#444">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        text((left + right) / 2, height - 10, "Words per second on one core, with start-up"),
        text(-(top + bottom) / 2, 18, "CoNLL F1 on OntoGUM test", more=' transform="rotate(-90)"'),
    ]
    for tick in range(slowest, fastest + 1):
        parts.append(f'<path d="M{x(tick)} {top}V{bottom}" stroke="#e4e4e4"/>')
        parts.append(text(x(tick), bottom + 17, f"{10**tick:,}"))
    for f1 in range(worst, best + 1, 5):
        parts.append(f'<path d="M{left} {y(f1)}H{right}" stroke="#e4e4e4"/>')
        parts.append(text(left - 7, y(f1) + 4, str(f1), "end"))
    placed: list[tuple[float, float]] = []
    for row, power in sorted(zip(rows, powers, strict=True), key=lambda pair: -pair[0].f1):
        # A label keeps below those near it.
        at_y = max([y(row.f1) + 4, *(other + 15 for at_x, other in placed if abs(at_x - x(power)) < 170)])
        placed.append((x(power), at_y))
        colour = "#1a5fb4" if row.system.startswith("Limeric") else "#6b6b6b"
        parts.append(f'<circle cx="{x(power)}" cy="{y(row.f1)}" r="5" fill="{colour}"/>')
        offset, anchor = (-10, "end") if x(power) > right - 150 else (10, "start")
        label = f"{row.system.replace('`', '')}, {row.f1:.1f}"
        parts.append(text(x(power) + offset, at_y, label, anchor, f' fill="{colour}"'))
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=f"any of {', '.join(SYSTEMS)}")
    parser.add_argument("--data", default=os.environ.get("LIMERIC_DATA"), help="the corpora (default: $LIMERIC_DATA)")
    parser.add_argument("--binary", type=Path, help="the limeric to measure and score with (default: build this clone)")
    arguments = parser.parse_args()
    key = Path(arguments.data or "", "ontogum-text", "test.jsonl")
    if unknown := set(arguments.systems) - set(SYSTEMS):
        parser.error(f"no system is called {unknown.pop()}: choose from {', '.join(SYSTEMS)}")
    if arguments.systems and not key.is_file():
        parser.error("set LIMERIC_DATA, or --data, to the folder that docs/research/data.md describes")
    WORK.mkdir(parents=True, exist_ok=True)
    if arguments.systems:
        binary = arguments.binary.absolute() if arguments.binary else build(WORK)
    for name in arguments.systems:
        row = measure(name, binary, key)
        before, rows, after = split_page()
        rows[row.system] = row
        table = "".join(str(rows[system]) for system in SYSTEMS.values() if system in rows)
        PAGE.write_text(before + table + after, encoding="utf-8")
    written = list(split_page()[1].values())
    PLOT.write_text(draw(written), encoding="utf-8")
    print(HEADER, *written, sep="", end="")


if __name__ == "__main__":
    main()
