"""From trained weights to a model file."""

import subprocess
from pathlib import Path

import torch
from safetensors.torch import load, load_file, save

from training.backend import Backend, receive, send
from training.dropout import Dropout
from training.encoder import Encoder
from training.model import encoder_weights
from training.precision import DEVICE


def unrounded(start: Path, trained: Path, rank: int) -> Encoder:
    """Return the whole encoder in float32, with its frozen layers."""
    encoder = Encoder(encoder_weights(load_file(start, device=DEVICE.type)), 0, Dropout(0))
    if rank:
        encoder.adapt(rank, None)
    encoder.load_state_dict(encoder_weights(load_file(trained)), strict=False)
    return encoder.eval()


@torch.no_grad()
def export(backend: Backend, weights: Path, rank: int, output: Path) -> None:
    """Write the model file. The Go half prints its scores on dev, and asks for vectors to score it unquantised."""
    encoder, pipe = unrounded(backend.work / "start.safetensors", weights, rank), subprocess.PIPE
    with subprocess.Popen(backend.command("pack", weights, output), stdin=pipe, stdout=pipe) as process:
        while message := receive(process):
            tokens = load(message)["tokens"].long().to(DEVICE)
            send(process, save({"vectors": encoder(tokens, [len(tokens)]).cpu().contiguous()}))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
