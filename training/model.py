"""The encoder with everything that reads it."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from training.adapter import Product
from training.backend import Feed
from training.batch import UNKNOWN, Text
from training.dropout import Dropout
from training.encoder import Encoder
from training.finder import Finder
from training.precision import DEVICE, autocast
from training.run import Run
from training.scorer import Scorer
from training.syntax import Syntax

TEACHER_WIDTH = 256


def encoder_weights(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name.removeprefix("encoder."): value for name, value in weights.items() if name.startswith("encoder.")}


class Model(nn.Module):
    def __init__(self, run: Run, start: Path, rows: int, product: Product | None) -> None:
        """Begin with the weights in a file, which has the heads too where training goes on from a model."""
        super().__init__()
        weights = load_file(start, device=DEVICE.type)
        self.encoder = Encoder(encoder_weights(weights), run.encoder.frozen, Dropout(run.training.dropout))
        if run.encoder.rank:
            self.encoder.adapt(run.encoder.rank, product)
        self.dropout = Dropout(0.15)
        self.finder = Finder(self.encoder.width, Dropout(0.15))
        self.syntax = Syntax(self.encoder.width)
        self.scorer = Scorer(self.encoder.width, rows, Dropout(0.3))
        # A side task: the teacher's vectors. It starts at zero, so that its first errors do not reach the encoder.
        self.teacher = nn.Linear(self.encoder.width, TEACHER_WIDTH)
        for parameter in self.teacher.parameters():
            nn.init.zeros_(parameter)
        self.load_state_dict(weights, strict=False)
        if run.weights:
            self.restore(Path(run.weights))

    def restore(self, path: Path) -> None:
        """Go on from an earlier run's weights. Layers that it kept frozen begin as they are."""
        own, earlier = self.state_dict(), load_file(path, device=DEVICE.type)
        if misfits := [name for name, value in earlier.items() if name not in own or own[name].shape != value.shape]:
            raise ValueError(f"{path} does not fit this run's encoder and features: see its {misfits[0]}")
        self.load_state_dict(earlier, strict=False)

    def words(self, text: Text) -> Tensor:
        with autocast():
            vectors: Tensor = self.encoder(text.tokens, text.lengths.tolist(), text.frozen)
        return vectors.index_select(0, text.word_token)

    def forward(self, words: Tensor, text: Text, feed: Feed, follow_finder: bool) -> dict[str, Tensor]:
        """Return the sum of each loss of the heads that the batch has labels for."""
        losses: dict[str, Tensor]
        with autocast():
            taught, words = words.index_select(0, text.taught), self.dropout(words)
            losses, predicted = self.finder(words, text) if len(text.marked) else ({}, {})
            if len(taught):
                losses |= {"vectors": (self.teacher(taught).float() - text.vectors).square().sum() / 2}
            links = feed.links(predicted if follow_finder else {})
            if len(links.mention_words):
                losses |= self.scorer(words, links)
            if (text.syntax != UNKNOWN).any():
                losses |= self.syntax(words, text)
        return dict(losses)

    @torch.no_grad()
    def standardise(self, text: Text) -> None:
        """Give each number of a word's vector mean 0 and variance 1. A pretrained encoder's all point one way."""
        self.eval()
        words = self.words(text)
        last = list(self.encoder.layers.values())[-1]
        last.get_parameter("output_norm.weight").div_(words.std(0))
        last.get_parameter("output_norm.bias").sub_(words.mean(0)).div_(words.std(0))

    def save(self, path: Path, weights: dict[str, Tensor]) -> None:
        """Write what has been trained, with weights in place of its own. Adapters need only 16 bits."""
        weights = self.state_dict() | weights
        save_file({name: (w.half() if ".lora_" in name else w).contiguous() for name, w in weights.items()}, path)
