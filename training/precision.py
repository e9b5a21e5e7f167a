"""The type in which training multiplies."""

import torch

# Without instructions for it, bfloat16 is several times slower than float32.
FLOAT = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def autocast() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=FLOAT == torch.bfloat16)
