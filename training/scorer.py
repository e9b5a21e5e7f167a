"""Scoring shift and reduce from features and from the encoder's vectors. internal/coref/scorer runs this."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.batch import UNKNOWN, Links
from training.dropout import Dropout
from training.finder import IMPOSSIBLE
from training.precision import FLOAT

CONTEXT = 256
WIDTH = 128
# A mention has four similarities to an entity: to its most similar mention, twice, to their mean, and to the last.
SIMILARITIES = 4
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
        self.similarity = nn.Linear(3 * width, 2 * SIMILARITIES * KEY)
        self.project = nn.Linear(CONTEXT, 4 * WIDTH, bias=False)
        self.shift = nn.Parameter(0.03 * torch.randn(rows, WIDTH))
        self.reduce = nn.Parameter(0.03 * torch.randn(rows, WIDTH))
        # The outputs of shift and of a reduction, and then how far each similarity counts.
        self.output = nn.Parameter(torch.cat([0.1 * torch.randn(2, WIDTH), torch.zeros(SIMILARITIES, WIDTH)]))
        with torch.no_grad():
            # Queries start as keys, so that what the encoder already finds alike is so from the first step.
            same = nn.init.orthogonal_(torch.empty(SIMILARITIES * KEY, width), 0.35)
            self.similarity.weight.mul_(0.2)[:, :width] = same.repeat(2, 1)

    def forward(self, words: Tensor, links: Links) -> dict[str, Tensor]:
        mentions = words.index_select(0, links.mention_words.flatten()).view(len(links.mention_words), -1)
        queries, keys = self.similarity(mentions).view(-1, 2, SIMILARITIES, KEY).permute(1, 2, 0, 3).contiguous()
        queries = queries / KEY**0.5
        losses = {}
        if len(links.clozes):
            losses["clozes"] = self.cloze(queries, keys, links.clozes)
        if len(links.decisions):
            _, shift_right, partial, weight = links.decisions.unbind(1)
            decision, move, _, right = links.pairs.unbind(1)
            shifts, reductions = self.score(mentions, queries, keys, links)
            scores = torch.full((len(shifts), int(move.max())), IMPOSSIBLE).index_put((decision, move - 1), reductions)
            wanted = torch.zeros_like(scores, dtype=torch.bool).index_put((decision, move - 1), right.bool())
            each = marginal_loss(
                torch.cat([shifts[:, None], scores], 1), torch.cat([shift_right[:, None].bool(), wanted], 1)
            )
            each = each * weight / 100
            losses["moves"], losses["links"] = each[partial == 0].sum(), each[partial == 1].sum()
        return losses

    def score(self, mentions: Tensor, queries: Tensor, keys: Tensor, links: Links) -> tuple[Tensor, Tensor]:
        """Return the score of shift for each decision, and of each pair."""
        shift, anaphor, last, described = self.project(self.dropout(squash(self.context(mentions)))).chunk(4, 1)
        entities = (
            last + described.index_select(0, links.described.clamp(min=0)) * (links.described != UNKNOWN)[:, None]
        )
        entities = entities + sum_rows(self.reduce, links.entity_rows)
        anaphor = anaphor + sum_rows(self.reduce, links.anaphor_rows)
        shift = shift + sum_rows(self.shift, links.anaphor_rows)
        mention, entity = links.decisions[:, 0][links.pairs[:, 0]], links.pairs[:, 2]
        hidden = (
            anaphor.index_select(0, mention) + entities.index_select(0, entity) + sum_rows(self.reduce, links.pair_rows)
        )
        outputs = (functional.relu(hidden) @ self.output[1:].T).float()
        reductions = outputs[:, 0] + (
            similarities(queries, keys, mention, entity, links.kept) * (1 + outputs[:, 1:])
        ).sum(1)
        return (functional.relu(shift).float() * self.output[0]).sum(1)[links.decisions[:, 0]], reductions

    def cloze(self, queries: Tensor, keys: Tensor, clozes: Tensor) -> Tensor:
        masked, earlier, same = clozes.unbind(1)
        similarity = (queries @ keys.transpose(1, 2)).float().sum(0)
        scores = torch.full_like(similarity, IMPOSSIBLE).index_put((masked, earlier), similarity[masked, earlier])
        wanted = torch.zeros_like(scores, dtype=torch.bool).index_put((masked, earlier), same.bool())
        return marginal_loss(scores, wanted)[masked.unique()].sum()


def similarities(queries: Tensor, keys: Tensor, mention: Tensor, entity: Tensor, kept: Tensor) -> Tensor:
    """Return each pair's similarities."""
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
