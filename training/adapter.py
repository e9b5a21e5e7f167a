"""Low-rank adapters (Hu et al. 2022) on linear layers whose own weights never change."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

# Feed.product
Product = Callable[[str, Tensor, int, bool], Tensor]


class Adapted(nn.Module):
    weight: Tensor
    bias: Tensor

    def __init__(self, name: str, layer: nn.Linear, rank: int, product: Product | None) -> None:
        """With a product, the layer's own weights are multiplied in int8 by that."""
        super().__init__()
        self.name, self.product = name, product
        self.register_buffer("weight", layer.weight.detach(), persistent=False)
        self.register_buffer("bias", layer.bias.detach(), persistent=False)
        self.lora_a = nn.Parameter(torch.randn(rank, layer.in_features) / layer.in_features**0.5)
        self.lora_b = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, x: Tensor) -> Tensor:
        low = functional.linear(x, self.lora_a)
        if self.product is None or not self.training:
            return functional.linear(x, self.weight, self.bias) + functional.linear(low, self.lora_b)
        output: Tensor = Quantised.apply(x, low, self.lora_b, self)  # type: ignore[no-untyped-call]
        return output


class Quantised(torch.autograd.Function):
    """An Adapted layer's output, from its input and that input times lora_a."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, low: Tensor, lora_b: Tensor, layer: Adapted) -> Tensor:  # noqa: ANN401
        assert layer.product
        ctx.layer, ctx.inputs, lora_b = layer, x.shape[1], lora_b.to(low.dtype)
        ctx.save_for_backward(low, lora_b)
        return layer.product(layer.name, x, len(lora_b), False).to(low.dtype).addmm_(low, lora_b.T)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, Tensor, Tensor, None]:  # noqa: ANN401
        (gradient,), (low, lora_b) = gradients, ctx.saved_tensors
        of_x = ctx.layer.product(ctx.layer.name, gradient, ctx.inputs, True) if ctx.needs_input_grad[0] else None
        return of_x, gradient @ lora_b, gradient.T @ low, None
