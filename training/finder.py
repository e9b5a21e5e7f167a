"""Finding mentions: which words anchor one, and where it starts and ends. internal/coref/finder runs this."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.batch import Text
from training.dropout import Dropout

SCHEMES = 3
HIDDEN = 256
POINTER = 64
# The most words that a mention has before its anchor, and after it.
REACHES = (40, 100)
TYPES = 10
IMPOSSIBLE = -1e4


class Finder(nn.Module):
    def __init__(self, width: int, dropout: Dropout) -> None:
        super().__init__()
        self.dropout = dropout
        self.hidden = nn.Linear(width, HIDDEN)
        # A query and a key for the first word, the same for the last, and the odds of being an anchor.
        self.output = nn.Linear(HIDDEN, 4 * POINTER + 1)
        self.schemes = nn.Parameter(torch.zeros(SCHEMES, HIDDEN))
        self.distances = nn.Parameter(-torch.arange(1.0, max(REACHES) + 2).log().repeat(SCHEMES, 2, 1))
        self.types = nn.Linear(width, TYPES)

    def forward(self, words: Tensor, text: Text) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
        """Return the losses, and what the Go half needs to decode the mentions."""
        word, scheme, known = text.marked.unbind(1)
        hidden = self.hidden(words).index_select(0, word) + self.schemes.index_select(0, scheme)
        output = self.output(self.dropout(functional.gelu(hidden)))
        types = self.types(words).float()
        predicted = {"outputs": output, "types": types, "finder.distances": self.distances}
        anchor, losses = text.targets[:, 0], {}
        if len(text.types):
            losses["types"] = functional.cross_entropy(types[text.types[:, 0]], text.types[:, 1], reduction="sum")
        if not known.any():
            return losses, predicted
        anchored = torch.zeros(len(word)).index_fill(0, anchor, 1)
        losses["anchors"] = functional.binary_cross_entropy_with_logits(
            output[:, -1].float(), anchored, known.float(), reduction="sum"
        )
        for side, (name, direction) in enumerate((("starts", -1), ("ends", 1))):
            queries, keys = output[:, 2 * side * POINTER : (2 * side + 2) * POINTER].chunk(2, 1)
            steps = torch.arange(REACHES[side] + 1)
            places = (anchor[:, None] + direction * steps).clamp(0, len(word) - 1)
            inside = (word[places] == word[anchor, None] + direction * steps) & (
                text.word_sentence[word[places]] == text.word_sentence[word[anchor], None]
            )
            scores = (queries.index_select(0, anchor) @ keys.T).gather(1, places).float() / POINTER**0.5
            scores = scores + self.distances[:, side, : len(steps)].index_select(0, scheme[anchor])
            wanted = (text.targets[:, 1 + side] - anchor).abs()
            wanted = wanted.where(wanted < len(steps), -100)
            losses[name] = functional.cross_entropy(scores.where(inside, IMPOSSIBLE), wanted, reduction="sum")
        return losses, predicted
