"""Tags and trees as side tasks. They shape the encoder, and are not exported."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.batch import UNKNOWN, Text
from training.finder import IMPOSSIBLE

CLASSES = 64
ARC = 96


class Syntax(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.output = nn.Linear(width, 3 * CLASSES + 2 * ARC)

    def forward(self, words: Tensor, text: Text) -> dict[str, Tensor]:
        tag, head, relation = text.syntax.unbind(1)
        tags, as_dependent, as_head, queries, keys = self.output(words).split([CLASSES] * 3 + [ARC] * 2, 1)
        arcs = torch.where(text.word_sentence[:, None] == text.word_sentence, queries @ keys.T / ARC**0.5, IMPOSSIBLE)
        relations = as_dependent + as_head.index_select(0, head.clamp(min=0))
        return {
            name: functional.cross_entropy(scores, wanted, ignore_index=UNKNOWN, reduction="sum")
            for name, scores, wanted in (("tags", tags, tag), ("arcs", arcs, head), ("relations", relations, relation))
        }
