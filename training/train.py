"""The loop of training."""

import itertools
import logging
import os
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import torch

from training.average import Average
from training.model import Model
from training.tutor import Feed, Request

log = logging.getLogger(__name__)

# The share of the steps that each public corpus gets. GUM's own scheme comes with OntoGUM.
SHARES = {"OntoGUM": 0.40, "LitBank": 0.28, "GAP": 0.27, "unlabelled": 0.05}
# A step takes texts until it has this many words.
STEP_WORDS = 600
# "links" are the few hard decisions that GAP labels.
WEIGHTS = {
    "moves": 1,
    "links": 2.5,
    "clozes": 1,
    "anchors": 0.4,
    "starts": 0.4,
    "ends": 0.4,
    "tags": 0.05,
    "arcs": 0.1,
    "relations": 0.05,
}
WARM_STEPS = 150
# Each layer of the encoder learns this much more slowly than the one above it.
LAYER_DECAY = 0.9
SAVE_EVERY = 200
# The result is the mean of the weights at every tenth step after this share of the steps.
AVERAGE_EVERY, AVERAGE_AFTER = 10, 0.5
# After this share, GUM's people, places and organisations also teach LitBank's mentions.
BORROW_AFTER = 0.5


def requests(feed: Feed, seed: int) -> Iterator[Request]:
    """Yield the texts of each step for ever. Each corpus is gone through in a new order every time."""
    rng = random.Random(seed)

    def shuffled(texts: list[int]) -> Iterator[int]:
        while True:
            yield from rng.sample(texts, len(texts))

    orders = {name: shuffled(texts) for name, texts in feed.corpora.items()}
    taken = dict.fromkeys(orders, 0.0)
    while True:
        name = min(taken, key=lambda name: taken[name])
        taken[name] += 1 / SHARES.get(name, 1)
        texts = [next(orders[name])]
        while sum(max(feed.words[i], 1) for i in texts) < STEP_WORDS:
            texts.append(next(orders[name]))
        yield Request(texts, rng.getrandbits(63))


def optimiser(model: Model, rate: float) -> torch.optim.AdamW:
    """The rate is that of the encoder's top layer."""
    groups: dict[tuple[float, float], list[torch.Tensor]] = {}
    for name, parameter in model.named_parameters():
        if name.startswith("encoder.layers."):
            times = LAYER_DECAY ** (len(model.encoder.layers) - 1 - int(name.split(".")[2]))
        elif name.startswith("encoder.") and name != "encoder.shapes":
            times = LAYER_DECAY ** len(model.encoder.layers)
        elif name.endswith((".weight", ".shapes")):
            times = 3
        else:
            times = 15
        decay = 0.05 if parameter.dim() == 2 and not name.startswith("encoder.") else 0.01 * (parameter.dim() == 2)
        groups.setdefault((times * rate, decay), []).append(parameter)
    settings = [{"params": group, "lr": lr, "peak": lr, "weight_decay": decay} for (lr, decay), group in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.99), eps=1e-7, fused=True)


def pace(step: int, steps: int) -> float:
    """The share of the peak rate: it rises, stays for the first 30% of the steps, and falls to nothing."""
    return min((step + 1) / min(WARM_STEPS, 0.1 * steps), 1, (steps - step) / (0.7 * steps))


def train(model: Model, feed: Feed, folder: Path, steps: int, stop: int, rate: float, seed: int) -> None:
    """Train up to step stop of steps, going on from the folder's checkpoint if it has one."""
    checkpoint, adam, average, done = folder / "checkpoint.pt", optimiser(model, rate), Average(), 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        adam.load_state_dict(state["optimiser"])
        average, done = Average(**state["average"]), state["steps"]
    if done > stop:
        raise ValueError(f"{folder} holds a training that is past step {stop}, at {done}")
    totals: Counter[str] = Counter()
    model.train()
    plan = (replace(request, borrow=step >= BORROW_AFTER * steps) for step, request in enumerate(requests(feed, seed)))
    for step, batch in enumerate(feed.batches(itertools.islice(plan, done, stop)), done):
        torch.manual_seed(seed << 32 | step)
        losses = model(batch) if len(batch.tokens) else {}
        if losses:
            total = sum((WEIGHTS[name] * loss for name, loss in losses.items()), torch.zeros(()))
            (total / STEP_WORDS).backward()
            norm = torch.nn.utils.clip_grad_norm_(model.parameters(), 5, foreach=True)
            for group in adam.param_groups:
                group["lr"] = group["peak"] * pace(step, steps)
            adam.step()
            adam.zero_grad()
            totals.update({name: loss.item() for name, loss in losses.items()} | {"norm": norm.item()})
        if (step + 1) % AVERAGE_EVERY == 0 and step >= AVERAGE_AFTER * steps:
            average.add(model)
        if (step + 1) % 50 == 0:
            log.info(
                "step %d of %d: %s",
                step + 1,
                steps,
                ", ".join(f"{name} {totals[name] / 50:.1f}" for name in sorted(totals)),
            )
            totals.clear()
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == stop:
            draft = folder / "draft"
            state = {"model": model.state_dict(), "optimiser": adam.state_dict(), "average": vars(average)}
            torch.save(state | {"steps": step + 1}, draft)
            os.replace(draft, checkpoint)
    average.assign(model)
