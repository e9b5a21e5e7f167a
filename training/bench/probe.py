"""What the measurements share: an encoder's weights, windows of GUM, and the Go encoder as a process."""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import torch
from safetensors.torch import load_file, save_file
from tokenizers import BertWordPieceTokenizer
from torch import Tensor

from training.encoder import WINDOW, fetch, pretrained
from training.model import LEVELS, round_words
from training.tutor import ROOT


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--encoder", default="intfloat/e5-small-v2", help="a folder, or a name at Hugging Face")
    parser.add_argument("--weights", type=Path, help="what training has made of that encoder")
    data = os.environ.get("LIMERIC_DATA")
    parser.add_argument("--data", type=Path, default=data, required=not data, help="the corpora (LIMERIC_DATA)")
    return parser


@dataclass
class Subject:
    """An encoder whose words are rounded, as training leaves them."""

    weights: dict[str, Tensor]
    coded: dict[str, Tensor]
    heads: int
    tokeniser: BertWordPieceTokenizer
    gum: Path

    @staticmethod
    def load(options: argparse.Namespace) -> "Subject":
        weights, heads = pretrained(options.encoder)
        if options.weights:
            tuned = load_file(options.weights)
            weights = {name: tuned.get(f"encoder.{name}", value) for name, value in weights.items()}
        codes, scales = round_words(weights["words"])
        weights["words"] = LEVELS[codes.long()] * scales[:, None]
        coded = {"words.codes": codes, "words.scales": scales}
        tokeniser = BertWordPieceTokenizer(str(fetch(options.encoder, "vocab.txt")))
        return Subject(weights, coded, heads, tokeniser, options.data / "gum")

    def windows(self, split: str, count: int) -> list[Tensor]:
        """Return the starts of documents from all over a split: each token's piece, block and shape."""
        names = (self.gum / f"{split}.ids").read_text().split()
        return [self.window(names[i * len(names) // count]) for i in range(count)]

    def window(self, document: str) -> Tensor:
        start, separator = (self.tokeniser.token_to_id(name) for name in ("[CLS]", "[SEP]"))
        rows, block = [(start, 0, 0)], 0
        for line in (self.gum / "dep" / f"{document}.conllu").read_text(encoding="utf-8").splitlines():
            if len(rows) >= WINDOW - 1:
                break
            if line.startswith("# newpar") and len(rows) > 1 and rows[-1][0] != separator:
                rows.append((separator, block, 0))
                block += 1
            elif line.startswith("# text = "):
                pieces = self.tokeniser.encode(line.removeprefix("# text = "), add_special_tokens=False).ids
                rows += [(piece, block, 0) for piece in pieces]
        return torch.tensor([*rows[: WINDOW - 1], (separator, block, 0)], dtype=torch.int32)


class Probe:
    """internal/nn/encoder/probe, which has packed a subject."""

    def __init__(self, requests: IO[str], replies: IO[str], folder: Path) -> None:
        self.requests, self.replies, self.folder = requests, replies, folder
        about = json.loads(self.reply())
        self.paths: list[str] = about["paths"]
        print(f"Packed into {about['bytes']:,} bytes in {about['pack']:.1f} s, opened in {about['open'] * 1e3:.0f} ms.")

    def reply(self) -> str:
        if not (line := self.replies.readline()):
            raise SystemExit("the Go encoder has stopped")
        return line

    def seconds(self, windows: str, path: str, output: str = "") -> float:
        print(json.dumps({"windows": windows, "path": path, "output": output}), file=self.requests, flush=True)
        return float(self.reply())

    def vectors(self, windows: str) -> Tensor:
        self.seconds(windows, self.paths[0], str(self.folder / "vectors"))
        vectors: Tensor = load_file(self.folder / "vectors")["vectors"].clone()
        return vectors


@contextmanager
def probe(subject: Subject, windows: Mapping[str, Sequence[Tensor]]) -> Iterator[Probe]:
    """Start the Go encoder on one core, with lists of windows by name. Those named samples calibrate it."""
    tensors = {name: value for name, value in subject.weights.items() if name != "words"} | subject.coded
    tensors["heads"] = torch.tensor([subject.heads], dtype=torch.int32)
    tensors |= {f"{name}.{i}": window.clone() for name, some in windows.items() for i, window in enumerate(some)}
    with tempfile.TemporaryDirectory() as name:
        folder, pipe = Path(name), subprocess.PIPE
        save_file(tensors, folder / "input")
        subprocess.run(["go", "build", "-o", folder / "probe", "./internal/nn/encoder/probe"], cwd=ROOT, check=True)
        command, environment = [folder / "probe", folder / "input"], os.environ | {"GOMAXPROCS": "1"}
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
            assert process.stdin and process.stdout
            yield Probe(process.stdin, process.stdout, folder)
