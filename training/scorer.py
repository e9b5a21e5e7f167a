"""Scoring shift and reduce from features and from the encoder's vectors. internal/coref/scorer runs this."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.batch import UNKNOWN, Batch
from training.dropout import Dropout
from training.precision import FLOAT
from training.spans import IMPOSSIBLE

CONTEXT = 256
WIDTH = 128
# A mention is likened to an entity in four ways: to its likest mention, twice, to their mean, and to the last.
WAYS = 4
KEY = 64


def squash(x: Tensor) -> Tensor:
    """The approximation of tanh that internal/nn/kernel has."""
    x = x.float().clamp(-3, 3)
    return x * (27 + x * x) / (27 + 9 * x * x)


def sum_rows(table: Tensor, rows: Tensor) -> Tensor:
    """Sum each list of a table's rows. As a product it is far quicker to differentiate than as a lookup."""
    first, end = int(rows.min()) // 64 * 64, min(int(rows.max()) // 64 * 64 + 64, len(table))
    return torch.zeros(len(rows), end - first, dtype=FLOAT).scatter_(1, rows - first, 1) @ table[first:end]


class Scorer(nn.Module):
    def __init__(self, width: int, rows: int, dropout: Dropout) -> None:
        super().__init__()
        self.dropout = dropout
        # Each reads a mention's anchor, first word and last word.
        self.context = nn.Linear(3 * width, CONTEXT)
        self.likeness = nn.Linear(3 * width, 2 * WAYS * KEY)
        self.project = nn.Linear(CONTEXT, 4 * WIDTH, bias=False)
        self.shift = nn.Parameter(0.03 * torch.randn(rows, WIDTH))
        self.reduce = nn.Parameter(0.03 * torch.randn(rows, WIDTH))
        # The outputs of shift and of a reduction, and then how far each way of likeness counts.
        self.output = nn.Parameter(torch.cat([0.1 * torch.randn(2, WIDTH), torch.zeros(WAYS, WIDTH)]))
        with torch.no_grad():
            # Queries start as keys, so that what the encoder already finds alike is so from the first step.
            same = nn.init.orthogonal_(torch.empty(WAYS * KEY, width), 0.35)
            self.likeness.weight.mul_(0.2)[:, :width] = same.repeat(2, 1)

    def forward(self, words: Tensor, batch: Batch) -> dict[str, Tensor]:
        mentions = words.index_select(0, batch.mention_words.flatten()).view(len(batch.mention_words), -1)
        queries, keys = self.likeness(mentions).view(-1, 2, WAYS, KEY).permute(1, 2, 0, 3).contiguous()
        queries = queries / KEY**0.5
        losses = {}
        if len(batch.clozes):
            losses["clozes"] = self.cloze(queries, keys, batch.clozes)
        if len(batch.decisions):
            _, shift_right, partial, _ = batch.decisions.unbind(1)
            decision, move, _, right = batch.pairs.unbind(1)
            shifts, reductions = self.score(mentions, queries, keys, batch)
            scores = torch.full((len(shifts), int(move.max())), IMPOSSIBLE).index_put((decision, move - 1), reductions)
            wanted = torch.zeros_like(scores, dtype=torch.bool).index_put((decision, move - 1), right.bool())
            each = marginal_loss(
                torch.cat([shifts[:, None], scores], 1), torch.cat([shift_right[:, None].bool(), wanted], 1)
            )
            losses["moves"], losses["links"] = each[partial == 0].sum(), each[partial == 1].sum()
        return losses

    def score(self, mentions: Tensor, queries: Tensor, keys: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        """Return the score of shift for each decision, and of each pair."""
        shift, anaphor, last, described = self.project(self.dropout(squash(self.context(mentions)))).chunk(4, 1)
        entities = (
            last + described.index_select(0, batch.described.clamp(min=0)) * (batch.described != UNKNOWN)[:, None]
        )
        entities = entities + sum_rows(self.reduce, batch.entity_rows)
        anaphor = anaphor + sum_rows(self.reduce, batch.anaphor_rows)
        shift = shift + sum_rows(self.shift, batch.anaphor_rows)
        mention, entity = batch.decisions[:, 0][batch.pairs[:, 0]], batch.pairs[:, 2]
        hidden = (
            anaphor.index_select(0, mention) + entities.index_select(0, entity) + sum_rows(self.reduce, batch.pair_rows)
        )
        outputs = (functional.relu(hidden) @ self.output[1:].T).float()
        reductions = outputs[:, 0] + (liken(queries, keys, mention, entity, batch.kept) * (1 + outputs[:, 1:])).sum(1)
        return (functional.relu(shift).float() * self.output[0]).sum(1)[batch.decisions[:, 0]], reductions

    def cloze(self, queries: Tensor, keys: Tensor, clozes: Tensor) -> Tensor:
        masked, earlier, same = clozes.unbind(1)
        likeness = (queries @ keys.transpose(1, 2)).float().sum(0)
        scores = torch.full_like(likeness, IMPOSSIBLE).index_put((masked, earlier), likeness[masked, earlier])
        wanted = torch.zeros_like(scores, dtype=torch.bool).index_put((masked, earlier), same.bool())
        return marginal_loss(scores, wanted)[masked.unique()].sum()


def liken(queries: Tensor, keys: Tensor, mention: Tensor, entity: Tensor, kept: Tensor) -> Tensor:
    """Return each pair's likeness in each way."""
    count, known = len(kept), kept != UNKNOWN
    every = (queries @ keys.transpose(1, 2)).float().flatten(1)
    # A place that holds no mention repeats the last, which changes no maximum.
    places = mention[:, None] * count + kept.where(known, torch.arange(count)[:, None])[entity]
    members = every[:3].index_select(1, places.flatten()).view(3, *places.shape)
    mean = (members[2] * (known / known.sum(1, keepdim=True))[entity]).sum(1)
    return torch.stack([*members[:2].max(2).values, mean, every[3].index_select(0, mention * count + entity)], 1)


def marginal_loss(scores: Tensor, right: Tensor) -> Tensor:
    """The negative log probability of all right moves together."""
    return scores.logsumexp(1) - scores.where(right, IMPOSSIBLE).logsumexp(1)
