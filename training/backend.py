"""The Go program internal/cmd/finetune, which knows the corpora, the features and the model file."""

import json
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load, save
from torch import Tensor

from training.batch import Links, Text
from training.precision import DEVICE

ROOT = Path(__file__).parent.parent
# The numbers that one operand of a product can have. Longer ones are multiplied in parts.
OPERAND = 1 << 24


def send(process: subprocess.Popen[bytes], message: bytes) -> None:
    assert process.stdin
    process.stdin.write(len(message).to_bytes(8, "little") + message)
    process.stdin.flush()


def receive(process: subprocess.Popen[bytes]) -> bytes:
    """Return the next message, which is empty once the process has ended."""
    assert process.stdout
    return process.stdout.read(int.from_bytes(process.stdout.read(8), "little"))


class Backend:
    def __init__(self, work: Path, jobs: int) -> None:
        self.work, self.jobs, self.program = work, jobs, str(work.resolve() / "finetune")
        subprocess.run(["go", "build", "-o", self.program, "./internal/cmd/finetune"], cwd=ROOT, check=True)

    def command(self, name: str, *arguments: str | Path) -> list[str | Path]:
        return [self.program, name, f"--jobs={self.jobs}", self.work, *arguments]

    def run(self, name: str, *arguments: str | Path) -> str:
        return subprocess.run(self.command(name, *arguments), check=True, stdout=subprocess.PIPE, text=True).stdout


@dataclass(frozen=True)
class Request:
    # Each is a text's number and that of its variant, or -1 for the text as it is.
    texts: list[tuple[int, int]]
    seed: int = 0
    borrow: bool = False


class Feed:
    """The running program, which makes batches and, with products, multiplies by the weights below the adapters."""

    def __init__(self, backend: Backend, products: bool = False) -> None:
        self.shared = backend.work / "operands"
        if products:
            self.shared.unlink(missing_ok=True)
            self.operands = torch.from_file(str(self.shared), True, 2 * OPERAND, dtype=torch.float32, device="cpu")
        command = backend.command("feed", f"--operands={self.shared if products else ''}")
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        catalogue = json.loads(self.ask())
        self.rows: int = catalogue["rows"]
        self.words: list[int] = [text["words"] for text in catalogue["texts"]]
        # Each corpus is lists of twins, which belong in one batch.
        self.corpora: dict[str, list[list[int]]] = {}
        for i, text in enumerate(catalogue["texts"]):
            groups = self.corpora.setdefault(text["corpus"], [])
            if not text["twin"]:
                groups.append([])
            groups[-1].append(i)

    def ask(self, *messages: dict[str, Any] | bytes) -> bytes:
        for message in messages:
            send(self.process, message if isinstance(message, bytes) else json.dumps(message).encode())
        if not (answer := receive(self.process)):
            raise subprocess.CalledProcessError(self.process.wait(), self.process.args)
        return answer

    def tensors(self, *messages: dict[str, Any] | bytes) -> dict[str, Tensor]:
        answer = load(self.ask(*messages))
        return {name: (t if t.is_floating_point() else t.long()).to(DEVICE) for name, t in answer.items()}

    def text(self, request: Request) -> Text:
        return Text(**self.tensors({"text": asdict(request)}))

    def links(self, predicted: dict[str, Tensor]) -> Links:
        """Return the rest of the last text's batch, on the mentions that the finder predicted, if it did."""
        message = save({name: values.detach().float().cpu().contiguous() for name, values in predicted.items()})
        return Links(**self.tensors({"links": True}, message))

    def product(self, layer: str, x: Tensor, outputs: int, backward: bool) -> Tensor:
        """Return a linear layer's output or, backward, the gradient of its input."""
        parts = []
        for part in x.split(OPERAND // max(x.shape[1], outputs)):
            self.operands[: part.numel()].view(part.shape).copy_(part)
            self.ask({"product": {"layer": layer, "backward": backward}, "rows": len(part)})
            parts.append(self.operands[OPERAND:][: len(part) * outputs].view(-1, outputs).to(x.dtype, copy=True))
        return parts[0] if len(parts) == 1 else torch.cat(parts)

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()
