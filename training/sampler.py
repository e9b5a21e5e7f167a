"""Which texts each step learns from."""

import itertools
import random
from collections.abc import Iterator

from training.backend import Feed, Request
from training.run import Corpus, Run


def epochs(groups: list[list[int]], variants: int, rng: random.Random) -> Iterator[list[tuple[int, int]]]:
    """Yield a corpus's texts for ever, in a new order and the next variant in each epoch."""
    for epoch in itertools.count():
        for group in rng.sample(groups, len(groups)):
            yield [(text, epoch % variants if variants else epoch) for text in group]


def requests(run: Run, feed: Feed) -> Iterator[tuple[Corpus, Request]]:
    """Yield the request of each step for ever. A corpus gets its share of them, evenly spread."""
    rng, corpora = random.Random(run.seed), {c.name: c for c in run.corpus if c.name in feed.corpora}
    if unshared := [name for name, c in corpora.items() if c.share <= 0]:
        raise ValueError(f"the corpus {unshared[0]} needs a share of the steps")
    orders = {name: epochs(feed.corpora[name], c.variants, rng) for name, c in corpora.items()}
    taken = dict.fromkeys(orders, 0.0)
    for step in itertools.count():
        current = [name for name, c in corpora.items() if step <= c.until * run.training.steps] or list(taken)
        name = min(current, key=lambda name: taken[name])
        taken[name] += 1 / corpora[name].share
        texts = next(orders[name])
        while sum(max(feed.words[i], 1) for i, _ in texts) < run.training.step_words:
            texts += next(orders[name])
        yield corpora[name], Request(texts, rng.getrandbits(63), step >= run.training.borrow_after * run.training.steps)
