"""Measure how far the Go encoder's vectors are from PyTorch's, on the starts of GUM's dev documents.

The exit status is 1 where the tolerance of docs/maintaining/encoder.md is missed.
"""

import sys

import torch
from torch import Tensor

from training.bench.probe import Subject, arguments, probe
from training.dropout import Dropout
from training.encoder import Windows, build

MOST_ERROR, LEAST_COSINE = 0.05, 0.98


def reference(subject: Subject, windows: list[Tensor]) -> Tensor:
    encoder = build(subject.weights, subject.heads, Dropout(0)).eval()
    with torch.inference_mode():
        columns = (window.long().unbind(1) for window in windows)
        return torch.cat(
            [encoder(Windows(pieces, shapes, blocks, [len(pieces)])) for pieces, blocks, shapes in columns]
        )


def errors(got: Tensor, want: Tensor) -> tuple[float, float]:
    """Return the relative error and the worst token's cosine. What all tokens share is left out, as it flatters."""
    got, want = got - want.mean(0), want - want.mean(0)
    return float((got - want).norm() / want.norm()), float(torch.cosine_similarity(got, want).min())


def main() -> int:
    parser = arguments(__doc__)
    parser.add_argument("--windows", type=int, default=16, help="the number of documents")
    options = parser.parse_args()
    subject = Subject.load(options)
    windows = subject.windows("dev", options.windows)
    with probe(subject, {"samples": subject.windows("train", 16), "dev": windows}) as ours:
        got = ours.vectors("dev")
    error, cosine = errors(got, reference(subject, windows))
    print(f"{len(got):,} tokens: the error is {error:.2%} of the vectors, and the least cosine is {cosine:.4f}.")
    return int(not (error <= MOST_ERROR and cosine >= LEAST_COSINE))


if __name__ == "__main__":
    sys.exit(main())
