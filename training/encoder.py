"""A transformer over windows in which no paragraph sees a later one, as internal/nn/encoder runs it."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.adapter import Adapted, Product
from training.dropout import Dropout
from training.precision import FLOAT

EPSILON = 1e-12
# PyTorch compiles a kernel for each new shape of bfloat16 matrix, so windows and their total are padded to
# multiples of these.
WINDOW_STEP, TOTAL_STEP = (16, 64) if FLOAT == torch.bfloat16 else (1, 1)


@dataclass
class Windows:
    """Vectors of the tokens of several windows, one after another."""

    vectors: Tensor
    # A token sees those of its window whose block is not later than its own.
    blocks: Tensor
    lengths: list[int]

    def padded(self) -> tuple["Windows", Tensor]:
        """Return windows of round lengths whose padding no token sees, and where each token now is."""
        lengths = [n + -n % WINDOW_STEP for n in self.lengths]
        lengths[lengths.index(min(lengths))] += -sum(lengths) % TOTAL_STEP
        places = torch.cat([torch.arange(m) < n for m, n in zip(lengths, self.lengths, strict=True)]).nonzero()[:, 0]

        def spread(values: Tensor, padding: int) -> Tensor:
            return values.new_full((sum(lengths), *values.shape[1:]), padding).index_copy(0, places, values)

        return Windows(spread(self.vectors, 0), spread(self.blocks, int(self.blocks.max()) + 1), lengths), places


class Layer(nn.Module):
    def __init__(self, width: int, inner: int, heads: int, dropout: Dropout) -> None:
        super().__init__()
        self.heads, self.dropout = heads, dropout
        self.qkv = nn.Linear(width, 3 * width)
        self.projection = nn.Linear(width, width)
        self.attention_norm = nn.LayerNorm(width, EPSILON)
        self.up = nn.Linear(width, inner)
        self.down = nn.Linear(inner, width)
        self.output_norm = nn.LayerNorm(width, EPSILON)

    def forward(self, x: Tensor, lengths: list[int], masks: list[Tensor | None]) -> Tensor:
        seen = []
        for window, mask in zip(self.qkv(x).split(lengths), masks, strict=True):
            queries, keys, values = window.view(len(window), 3, self.heads, -1).permute(1, 2, 0, 3).contiguous()
            # Spelled out, since PyTorch's fused attention is three times as slow on some processors.
            scores = (queries * queries.shape[2] ** -0.5) @ keys.transpose(1, 2)
            if mask is not None:
                scores += mask
            seen.append((scores.softmax(2, scores.dtype) @ values).transpose(0, 1).flatten(1))
        x = self.attention_norm(x + self.dropout(self.projection(torch.cat(seen))))
        output: Tensor = self.output_norm(x + self.dropout(self.down(functional.gelu(self.up(x)))))
        return output


class Encoder(nn.Module):
    """The layers above the frozen ones, and with none frozen the embeddings too."""

    words: Tensor

    def __init__(self, weights: dict[str, Tensor], frozen: int, dropout: Dropout) -> None:
        super().__init__()
        self.dropout = dropout
        self.width, inner = weights["positions"].shape[1], len(weights["layers.0.up.bias"])
        if frozen == 0:
            # A small corpus would move only the words that it has, away from the rest.
            self.register_buffer("words", weights["words"], persistent=False)
            self.positions = nn.Parameter(torch.zeros_like(weights["positions"]))
            # A token's shape is its case times its place, which an uncased encoder cannot see.
            self.shapes = nn.Parameter(torch.zeros_like(weights["shapes"]))
            self.norm = nn.LayerNorm(self.width, EPSILON)
        numbers = range(frozen, sum(name.endswith(".up.bias") for name in weights))
        self.layers = nn.ModuleDict({str(i): Layer(self.width, inner, int(weights["heads"]), dropout) for i in numbers})
        self.load_state_dict({name: weights[name] for name in self.state_dict()})

    def adapt(self, rank: int, product: Product | None) -> None:
        """Put an adapter on each linear layer."""
        for name, module in list(self.named_modules()):
            if isinstance(module, nn.Linear):
                self.set_submodule(name, Adapted(name, module, rank, product))

    def embed(self, tokens: Tensor, lengths: list[int]) -> Tensor:
        pieces, shapes, _ = tokens.unbind(1)
        positions = functional.embedding(torch.cat([torch.arange(n) for n in lengths]), self.positions)
        x: Tensor = self.dropout(self.norm(self.words[pieces] + functional.embedding(shapes, self.shapes) + positions))
        return x

    def forward(self, tokens: Tensor, lengths: list[int], frozen: Tensor | None = None) -> Tensor:
        """Return each token's vector. The tokens are those of batch.Text."""
        x = self.embed(tokens, lengths) if frozen is None else frozen
        windows, places = Windows(x, tokens[:, 2], lengths).padded()
        hidden, blocks = windows.vectors.to(FLOAT if self.training else x.dtype), windows.blocks.split(windows.lengths)
        masks = [(b[:, None] < b).to(FLOAT) * -1e4 if b[0] != b[-1] else None for b in blocks]
        for layer in self.layers.values():
            hidden = layer(hidden, windows.lengths, masks)
        return hidden.index_select(0, places).float()
