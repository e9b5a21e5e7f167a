"""The loop of training."""

import itertools
import logging
import os
import shutil
from collections import Counter
from pathlib import Path

import numpy
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from training.average import Average
from training.backend import Backend, Feed, Request
from training.batch import Text
from training.model import Model
from training.replay import Replay
from training.run import Corpus, Run, Training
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
    "vectors": 0.008,
    "tags": 0.05,
    "arcs": 0.1,
    "relations": 0.05,
}
LOG_EVERY, SAVE_EVERY, AVERAGE_EVERY = 50, 100, 10


def optimiser(model: Model, settings: Training) -> torch.optim.AdamW:
    groups: dict[tuple[float, float, bool], list[Tensor]] = {}
    layers = list(model.encoder.layers)
    for name, parameter in model.named_parameters():
        in_encoder = name.startswith("encoder.")
        if in_encoder and name != "encoder.shapes":
            depth = layers[::-1].index(name.split(".")[2]) if name.startswith("encoder.layers.") else len(layers)
            rate = settings.learning_rate * settings.layer_decay**depth
        elif name.endswith((".weight", ".shapes")):
            # A layer that reads several words' vectors takes smaller steps.
            rate = settings.head_learning_rate * min(1, model.encoder.width / parameter.shape[-1]) ** 0.5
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
    """The share of the peak learning rate: it rises, and then goes through the points of decay to nothing."""
    rising = max(step + 1 - first_step, 0) / max(min(settings.warm_up_steps, 0.1 * settings.steps), 1)
    times, shares = zip(*settings.decay, (1, 0), strict=True)
    return min(rising, float(numpy.interp(step / settings.steps, times, shares)))


class Trainer:
    """A training, which goes on from the work folder's checkpoint if that has one."""

    def __init__(self, run: Run, model: Model, feed: Feed, backend: Backend) -> None:
        self.run, self.model, self.feed, self.backend = run, model, feed, backend
        self.adam, self.average, self.done, self.best = optimiser(model, run.training), Average(), 0, 0.0
        self.replay, self.losses = Replay(backend.work / "replay"), Counter[str]()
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
        self.model.train()
        for step, (corpus, request) in enumerate(itertools.islice(requests(self.run, self.feed), stop)):
            if step < self.done:
                if step >= settings.replay_steps:
                    self.replay.add(corpus.name, step, request, None)
                continue
            self.step(corpus, request)
            self.done += 1
            if self.done % AVERAGE_EVERY == 0 and self.done > settings.average_after * settings.steps:
                self.average.add(self.model)
            if self.done % LOG_EVERY == 0:
                means = ", ".join(
                    f"{name} {loss / LOG_EVERY:.1f}" for name, loss in sorted(self.losses.items()) if loss
                )
                log.info("step %d of %d: %s", self.done, settings.steps, means)
                self.losses.clear()
            if self.done % settings.score_every == 0 or self.done == settings.steps:
                self.keep_if_best(shutil.copyfile(self.export(), self.backend.work / f"scored-{self.done}.safetensors"))
            if self.done == settings.steps > settings.score_every and self.best > 0:
                self.keep_if_best(self.soup())
            if self.done % SAVE_EVERY == 0 or self.done == stop:
                self.save()
        return self.backend.work / "best.safetensors" if stop == settings.steps else self.export()

    def step(self, corpus: Corpus, request: Request) -> None:
        settings, seed = self.run.training, self.run.seed << 32 | self.done
        torch.manual_seed(seed)
        text = self.feed.text(request)
        with torch.set_grad_enabled(self.done >= settings.head_steps):
            words = self.model.words(text) if len(text.tokens) else torch.zeros(0)
        losses = self.update(words, text, corpus.weight)
        self.losses.update({f"{corpus.name} {name}": loss.item() for name, loss in losses.items()})
        if self.done >= settings.replay_steps:
            self.replay.add(corpus.name, self.done, request, words)
            request, words = self.replay.draw(corpus.name, seed)
            self.update(words, self.feed.text(request), corpus.weight)

    def update(self, words: Tensor, text: Text, weight: float) -> dict[str, Tensor]:
        """Learn from the text that the feed gave last, and return the losses."""
        follow_finder = self.done >= self.run.training.finder_steps
        losses: dict[str, Tensor] = self.model(words, text, self.feed, follow_finder) if len(words) else {}
        if not losses:
            return losses
        total = sum((LOSS_WEIGHTS[name] * loss for name, loss in losses.items()), torch.zeros(()))
        (total * weight / self.run.training.step_words).backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 5, foreach=True)
        for group in self.adam.param_groups:
            group["lr"] = group["peak"] * schedule(self.done, group["first_step"], self.run.training)
        self.adam.step()
        self.adam.zero_grad()
        return losses

    def export(self) -> Path:
        path = self.backend.work / "weights.safetensors"
        self.model.save(path, self.average.weights)
        return path

    def soup(self) -> Path:
        """Write the mean of the last two weights that were scored (Wortsman et al. 2022)."""
        work, every = self.backend.work, self.run.training.score_every
        a, b = (load_file(work / f"scored-{n}.safetensors") for n in ((self.done - 1) // every * every, self.done))
        save_file({name: ((a[name].float() + w) / 2).to(w.dtype) for name, w in b.items()}, work / "soup.safetensors")
        return work / "soup.safetensors"

    def keep_if_best(self, weights: Path) -> None:
        """Of equals the later is kept, so without dev sets that is the last."""
        if (score := float(self.backend.run("score", weights))) >= self.best:
            self.best = score
            shutil.copyfile(weights, self.backend.work / "best.safetensors")

    def save(self) -> None:
        draft = self.backend.work / "draft"
        state = {"model": self.model.state_dict(), "optimiser": self.adam.state_dict(), "average": vars(self.average)}
        torch.save(state | {"steps": self.done, "best": self.best}, draft)
        os.replace(draft, self.checkpoint)
        self.replay.prune()
