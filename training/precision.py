"""The type in which training multiplies."""

import os

import torch

# oneDNN compiles a kernel for each shape of bfloat16 product, and by default keeps too few of them.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")

# Without instructions for it, bfloat16 is several times slower than float32.
FLOAT = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def autocast() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=FLOAT == torch.bfloat16)
