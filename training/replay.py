"""Earlier steps, from which the heads learn once more. That costs a sixth of a step through the encoder."""

import random
from collections import defaultdict, deque
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor

from training.backend import Request

# The latest steps of each corpus that are kept. The encoder has changed too much since older ones.
KEPT = 128


class Replay:
    """The words' vectors are files in a folder, so that they outlast an interruption."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.steps: dict[str, deque[tuple[int, Request]]] = defaultdict(lambda: deque(maxlen=KEPT))
        folder.mkdir(exist_ok=True)

    def add(self, corpus: str, step: int, request: Request, words: Tensor | None) -> None:
        """Without words, the step is one that was added before the interruption."""
        self.steps[corpus].append((step, request))
        if words is not None:
            torch.save(words.detach().half(), self.folder / str(step))

    def draw(self, corpus: str, seed: int) -> tuple[Request, Tensor]:
        """Return a request for the same words, with other moves."""
        rng = random.Random(seed)
        step, request = rng.choice(self.steps[corpus])
        return replace(request, seed=rng.getrandbits(63)), torch.load(self.folder / str(step)).float()

    def prune(self) -> None:
        """Remove what no step after a checkpoint can draw."""
        kept = {str(step) for steps in self.steps.values() for step, _ in steps}
        for file in self.folder.iterdir():
            if file.name not in kept:
                file.unlink()
