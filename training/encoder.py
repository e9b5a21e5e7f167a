"""A BERT encoder over windows in which no paragraph sees a later one, as internal/nn/encoder runs it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from training.dropout import Dropout
from training.precision import FLOAT

# A token's shape is its case times its place, which an uncased encoder cannot see.
SHAPES = 16
EPSILON = 1e-12
# The most tokens in a window, as internal/train/resolver lays them out.
WINDOW = 384
# PyTorch compiles a kernel for each new shape of matrix, so windows and their total are padded to multiples of these.
WINDOW_STEP, TOTAL_STEP = 16, 64


@dataclass
class Windows:
    """Tokens of several windows, one after another."""

    tokens: Tensor
    shapes: Tensor
    # A token sees those of its window whose block is not later than its own.
    blocks: Tensor
    lengths: list[int]

    def padded(self) -> tuple["Windows", Tensor]:
        """Return windows of round lengths whose padding no token sees, and where each token now is."""
        lengths = [n + -n % WINDOW_STEP for n in self.lengths]
        lengths[lengths.index(min(lengths))] += -sum(lengths) % TOTAL_STEP
        places = torch.cat([torch.arange(m) < n for m, n in zip(lengths, self.lengths, strict=True)]).nonzero()[:, 0]

        def spread(values: Tensor, padding: int) -> Tensor:
            return values.new_full((sum(lengths),), padding).index_copy(0, places, values)

        last = int(self.blocks.max())
        return Windows(spread(self.tokens, 0), spread(self.shapes, 0), spread(self.blocks, last + 1), lengths), places


class Layer(nn.Module):
    def __init__(self, width: int, inner: int, heads: int, dropout: Dropout) -> None:
        super().__init__()
        self.heads, self.dropout = heads, dropout
        self.attend = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, EPSILON)
        self.expand = nn.Linear(width, inner)
        self.contract = nn.Linear(inner, width)
        self.contract_norm = nn.LayerNorm(width, EPSILON)

    def forward(self, x: Tensor, lengths: list[int], masks: list[Tensor | None]) -> Tensor:
        seen = []
        for window, mask in zip(self.attend(x).split(lengths), masks, strict=True):
            queries, keys, values = window.view(len(window), 3, self.heads, -1).permute(1, 2, 0, 3).contiguous()
            # Spelled out, since PyTorch's fused attention is three times as slow on some processors.
            scores = (queries * queries.shape[2] ** -0.5) @ keys.transpose(1, 2)
            if mask is not None:
                scores += mask
            seen.append((scores.softmax(2, scores.dtype) @ values).transpose(0, 1).flatten(1))
        x = self.mix_norm(x + self.dropout(self.mix(torch.cat(seen))))
        output: Tensor = self.contract_norm(x + self.dropout(self.contract(functional.gelu(self.expand(x)))))
        return output


class Encoder(nn.Module):
    words: Tensor

    def __init__(
        self, tokens: int, positions: int, width: int, inner: int, heads: int, layers: int, dropout: Dropout
    ) -> None:
        super().__init__()
        self.heads, self.dropout = heads, dropout
        # Frozen: a small corpus would move only the words that it has, away from the rest.
        self.register_buffer("words", torch.zeros(tokens, width))
        self.positions = nn.Parameter(torch.zeros(positions, width))
        self.shapes = nn.Parameter(torch.zeros(SHAPES, width))
        self.norm = nn.LayerNorm(width, EPSILON)
        self.layers = nn.ModuleList(Layer(width, inner, heads, dropout) for _ in range(layers))

    def forward(self, windows: Windows) -> Tensor:
        windows, places = windows.padded()
        lengths = windows.lengths
        x = self.words[windows.tokens] + functional.embedding(windows.shapes, self.shapes)
        positions = torch.cat([torch.arange(n) for n in lengths]).clamp(max=len(self.positions) - 1)
        x = x + functional.embedding(positions, self.positions)
        masks = [(b[:, None] < b).to(FLOAT) * -1e4 if b[0] != b[-1] else None for b in windows.blocks.split(lengths)]
        hidden: Tensor = self.dropout(self.norm(x).to(FLOAT if self.training else x.dtype))
        for layer in self.layers:
            hidden = layer(hidden, lengths, masks)
        return hidden.index_select(0, places).float()


def fetch(name: str, file: str) -> Path:
    """Find a file of a pretrained encoder, which is a folder or a name at Hugging Face."""
    return Path(name, file) if Path(name).is_dir() else Path(hf_hub_download(name, file))


def check(name: str, config: dict[str, Any]) -> None:
    """Refuse what internal/nn/encoder cannot run, which packing would otherwise find only after the training."""
    if config.get("model_type") != "bert" or config.get("hidden_act") != "gelu":
        raise ValueError(f"{name} is no BERT with GELU activations")
    width, inner, heads = config["hidden_size"], config["intermediate_size"], config["num_attention_heads"]
    if width % 64 or inner % 64 or width % (32 * heads):
        raise ValueError(
            f"{name} has widths of {width} and {inner}, and {heads} heads:"
            " the widths must be multiples of 64, and a head's of 32"
        )
    if config["max_position_embeddings"] < WINDOW:
        raise ValueError(f"{name} has {config['max_position_embeddings']} positions, and a window needs {WINDOW}")


def pretrained(name: str) -> tuple[dict[str, Tensor], int]:
    """Return a BERT's weights under the names of Encoder, and its number of heads."""
    config = json.loads(fetch(name, "config.json").read_text())
    check(name, config)
    source = {
        key.removeprefix("bert."): value.float() for key, value in load_file(fetch(name, "model.safetensors")).items()
    }
    words = source["embeddings.word_embeddings.weight"]
    mean = words.mean(0)
    weights = {
        "words": words - mean,
        "positions": source["embeddings.position_embeddings.weight"]
        + source["embeddings.token_type_embeddings.weight"][0]
        + mean,
        "shapes": torch.zeros(SHAPES, words.shape[1]),
    }
    parts = {
        "attend": ["attention.self.query", "attention.self.key", "attention.self.value"],
        "mix": ["attention.output.dense"],
        "mix_norm": ["attention.output.LayerNorm"],
        "expand": ["intermediate.dense"],
        "contract": ["output.dense"],
        "contract_norm": ["output.LayerNorm"],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for i in range(config["num_hidden_layers"]):
            for ours, theirs in parts.items():
                weights[f"layers.{i}.{ours}.{kind}"] = torch.cat(
                    [source[f"encoder.layer.{i}.{part}.{kind}"] for part in theirs]
                )
    return weights, config["num_attention_heads"]


def build(weights: dict[str, Tensor], heads: int, dropout: Dropout) -> Encoder:
    """Return the encoder that has these weights."""
    (tokens, width), inner = weights["words"].shape, len(weights["layers.0.expand.bias"])
    layers = sum(name.endswith(".mix.bias") for name in weights)
    encoder = Encoder(tokens, len(weights["positions"]), width, inner, heads, layers, dropout)
    encoder.load_state_dict(weights)
    return encoder
