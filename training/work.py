"""The work folder, whose checkpoint must be of the training that is asked for."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from training.run import Run


def inputs(run: Run, work: Path, output: Path) -> Iterator[Path]:
    """Yield the user's documents and the model to go on from, but nothing that training writes in their folder."""
    work, output = work.resolve(), output.resolve()
    documents = [path for corpus in run.corpus for path in corpus.train or [corpus.labels]]
    for name in filter(None, [*documents, run.init, run.weights]):
        path = Path(name).resolve()
        if path.is_dir():
            yield from sorted(file for file in path.rglob("*") if file != output and work not in file.parents)
        else:
            yield path


def claim(run: Run, work: Path, output: Path) -> bool:
    """Refuse a folder whose checkpoint is of another training, and return whether it has one."""
    contents = hashlib.sha256()
    for file in filter(Path.is_file, inputs(run, work, output)):
        contents.update(hashlib.sha256(file.read_bytes()).digest())
    settings = json.loads(run.json()) | {"contents": contents.hexdigest()}
    path, resumed = work / "settings.json", (work / "checkpoint.pt").exists()
    work.mkdir(parents=True, exist_ok=True)
    if resumed and path.exists() and json.loads(path.read_text()) != settings:
        raise ValueError(
            f"{work} holds a training with other settings or inputs: remove it, or choose another with --work"
        )
    path.write_text(json.dumps(settings))
    (work / "run.json").write_text(run.json())
    return resumed
