"""The loop of training."""

import itertools
import logging
import os
import shutil
from collections import Counter
from pathlib import Path

import torch

from training.average import Average
from training.backend import Backend, Feed
from training.model import Model
from training.run import Run, Training
from training.sampler import requests

log = logging.getLogger(__name__)

LOSS_WEIGHTS = {
    "moves": 1,
    "links": 1,
    "clozes": 1,
    "anchors": 0.4,
    "starts": 0.4,
    "ends": 0.4,
    "types": 0.2,
    "tags": 0.05,
    "arcs": 0.1,
    "relations": 0.05,
}
LOG_EVERY, SAVE_EVERY, AVERAGE_EVERY = 50, 100, 10


def optimiser(model: Model, settings: Training) -> torch.optim.AdamW:
    groups: dict[tuple[float, float, bool], list[torch.Tensor]] = {}
    layers = list(model.encoder.layers)
    for name, parameter in model.named_parameters():
        in_encoder = name.startswith("encoder.")
        if in_encoder and name != "encoder.shapes":
            depth = layers[::-1].index(name.split(".")[2]) if name.startswith("encoder.layers.") else len(layers)
            rate = settings.learning_rate * settings.layer_decay**depth
        elif name.endswith((".weight", ".shapes")):
            rate = settings.head_learning_rate
        else:
            rate = settings.table_learning_rate
        decay = (0.01 if in_encoder else 0.05) * (parameter.dim() == 2)
        groups.setdefault((rate, decay, in_encoder), []).append(parameter)
    options = [
        {"params": group, "peak": rate, "weight_decay": decay, "first_step": settings.head_steps * in_encoder}
        for (rate, decay, in_encoder), group in groups.items()
    ]
    return torch.optim.AdamW(options, betas=(0.9, 0.99), eps=1e-7, fused=True)


def schedule(step: int, first_step: int, settings: Training) -> float:
    """The share of the peak learning rate: it rises, holds, and falls to nothing."""
    rising = max(step + 1 - first_step, 0) / max(min(settings.warm_up_steps, 0.1 * settings.steps), 1)
    return min(rising, 1, (settings.steps - step) / max((1 - settings.hold) * settings.steps, 1))


class Trainer:
    """A training, which goes on from the work folder's checkpoint if that has one."""

    def __init__(self, run: Run, model: Model, feed: Feed, backend: Backend) -> None:
        self.run, self.model, self.feed, self.backend = run, model, feed, backend
        self.adam, self.average, self.done, self.best = optimiser(model, run.training), Average(), 0, 0.0
        self.checkpoint = backend.work / "checkpoint.pt"
        if self.checkpoint.exists():
            state = torch.load(self.checkpoint)
            model.load_state_dict(state["model"])
            self.adam.load_state_dict(state["optimiser"])
            self.average, self.done, self.best = Average(**state["average"]), state["steps"], state["best"]

    def train(self, stop: int) -> Path:
        """Train up to that step, and return the weights: at the end those that scored best on dev, else the latest."""
        settings = self.run.training
        if self.done > stop:
            raise ValueError(f"{self.backend.work} holds a training that is past step {stop}, at {self.done}")
        totals: Counter[str] = Counter()
        self.model.train()
        for corpus, request in itertools.islice(requests(self.run, self.feed), self.done, stop):
            torch.manual_seed(self.run.seed << 32 | self.done)
            text = self.feed.text(request)
            if len(text.tokens):
                losses = self.model(text, self.feed, self.done >= settings.head_steps, self.done >= settings.finder_steps)
                totals.update({f"{corpus.name} {name}": loss.item() for name, loss in losses.items()})
                self.update(losses, corpus.weight)
            self.done += 1
            if self.done % AVERAGE_EVERY == 0 and self.done > settings.average_after * settings.steps:
                self.average.add(self.model)
            if self.done % LOG_EVERY == 0:
                means = ", ".join(f"{name} {totals[name] / LOG_EVERY:.1f}" for name in sorted(totals))
                log.info("step %d of %d: %s", self.done, settings.steps, means)
                totals.clear()
            if self.done % settings.score_every == 0 or self.done == settings.steps:
                self.keep_if_best()
            if self.done % SAVE_EVERY == 0 or self.done == stop:
                self.save()
        return self.backend.work / "best.safetensors" if stop == settings.steps else self.export()

    def update(self, losses: dict[str, torch.Tensor], weight: float) -> None:
        if not losses:
            return
        total = sum((LOSS_WEIGHTS[name] * loss for name, loss in losses.items()), torch.zeros(()))
        (total * weight / self.run.training.step_words).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 5, foreach=True)
        for group in self.adam.param_groups:
            group["lr"] = group["peak"] * schedule(self.done, group["first_step"], self.run.training)
        self.adam.step()
        self.adam.zero_grad()

    def export(self) -> Path:
        path = self.backend.work / "weights.safetensors"
        self.model.save(path, self.average.weights)
        return path

    def keep_if_best(self) -> None:
        """Of equals the later is kept, so without dev sets that is the last."""
        weights = self.export()
        if (score := float(self.backend.run("score", weights))) >= self.best:
            self.best = score
            shutil.copyfile(weights, self.backend.work / "best.safetensors")

    def save(self) -> None:
        draft = self.backend.work / "draft"
        state = {"model": self.model.state_dict(), "optimiser": self.adam.state_dict(), "average": vars(self.average)}
        torch.save(state | {"steps": self.done, "best": self.best}, draft)
        os.replace(draft, self.checkpoint)
