"""Where training runs, and the type in which it multiplies."""

import torch

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Without instructions for it, bfloat16 is several times slower than float32.
_HAS_BFLOAT16 = (
    torch.cuda.is_bf16_supported(including_emulation=False)
    if DEVICE.type == "cuda"
    else torch.cpu.get_capabilities().get("avx512_bf16")
)
FLOAT = torch.bfloat16 if _HAS_BFLOAT16 else torch.float32


def autocast() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=FLOAT == torch.bfloat16)
