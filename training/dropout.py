"""Dropout that is cheap on a CPU."""

import torch
from torch import Tensor, nn

from training.precision import FLOAT


class Dropout(nn.Module):
    """Cuts each mask from one long random one: drawing them anew would take a fifth of a step."""

    def __init__(self, chance: float) -> None:
        super().__init__()
        self.chance, self.pool = chance, torch.empty(0)

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        if len(self.pool) < 2 * x.numel():
            # A generator of its own keeps the masks the same after a resumption.
            draws = torch.rand(4 * x.numel(), generator=torch.Generator().manual_seed(0), device="cpu")
            self.pool = ((draws >= self.chance) / (1 - self.chance)).to(x.device, FLOAT)
        start = int(torch.randint(x.numel() + 1, ()))
        return x * self.pool[start : start + x.numel()].view(x.shape)
