"""The mean of the weights that training has passed through (Izmailov et al. 2018)."""

import torch
from torch import Tensor, nn


class Average:
    def __init__(self, weights: dict[str, Tensor] | None = None, count: int = 0) -> None:
        self.weights, self.count = weights or {}, count

    @torch.no_grad()
    def add(self, model: nn.Module) -> None:
        self.count += 1
        for name, parameter in model.named_parameters():
            if name in self.weights:
                self.weights[name].lerp_(parameter, 1 / self.count)
            else:
                self.weights[name] = parameter.detach().clone()
