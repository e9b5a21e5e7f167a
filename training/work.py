"""The work folder, whose checkpoint must be of the training that is asked for."""

import argparse
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

SETTINGS = ("train", "data", "scheme", "init", "encoder", "steps", "rate", "seed")


def inputs(args: argparse.Namespace) -> Iterator[Path]:
    """Yield the user's documents and the model to go on from, but nothing that training writes in their folder."""
    work, output = args.work.resolve(), args.output.resolve()
    for path in map(Path.resolve, [*args.train, *([Path(args.init)] if args.init else [])]):
        if path.is_dir():
            yield from sorted(file for file in path.rglob("*") if file != output and work not in file.parents)
        else:
            yield path


def claim(args: argparse.Namespace) -> None:
    """Refuse a folder whose checkpoint is of another training."""
    settings = {name: str(getattr(args, name)) for name in SETTINGS}
    contents = hashlib.sha256()
    for file in filter(Path.is_file, inputs(args)):
        contents.update(hashlib.sha256(file.read_bytes()).digest())
    settings["contents"] = contents.hexdigest()
    path = args.work / "settings.json"
    args.work.mkdir(parents=True, exist_ok=True)
    if (args.work / "checkpoint.pt").exists() and path.exists() and json.loads(path.read_text()) != settings:
        raise ValueError(
            f"{args.work} holds a training with other settings or inputs: remove it, or choose another with --work"
        )
    path.write_text(json.dumps(settings))
