"""Measure the Go encoder's speed on one core, beside ONNX Runtime's on the same encoder in int8.

The two take turns, and a time is the least processor time of its runs.
The exit status is 1 where the fastest path misses the floor.
"""

import logging
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor

from training.bench.error import errors, reference
from training.bench.probe import Subject, arguments, probe
from training.encoder import EPSILON, WINDOW

FLOOR = 0.8
LENGTHS = (WINDOW, 128, 32, 12)
FUSED = "com.microsoft"


def graph(subject: Subject, gelu: str) -> onnx.ModelProto:
    """Return the encoder in the fused operators that ONNX Runtime's transformer optimiser aims at. It has no mask."""
    weights = dict(subject.weights)
    weights["positions"] = weights["positions"] + weights.pop("shapes")[0]
    nodes: list[onnx.NodeProto] = []

    def node(operator: str, *inputs: str, **attributes: Any) -> str:  # noqa: ANN401
        domain = "" if operator in ("MatMul", "Add") else FUSED
        nodes.append(
            helper.make_node(operator, inputs, [f"x{len(nodes)}"], f"n{len(nodes)}", None, domain, **attributes)
        )
        return f"x{len(nodes) - 1}"

    def linear_and_norm(name: str, x: str, residual: str) -> str:
        norm = (f"{name}_norm.weight", f"{name}_norm.bias", f"{name}.bias")
        return node("SkipLayerNormalization", node("MatMul", x, f"{name}.weight"), residual, *norm, epsilon=EPSILON)

    x = node(
        "EmbedLayerNormalization", "ids", "", "words", "positions", "", "norm.weight", "norm.bias", epsilon=EPSILON
    )
    nodes[-1].output.append("mask_index")  # Nothing reads it, but its type is inferred.
    for name in [f"layers.{i}" for i in range(sum(name.endswith(".mix.bias") for name in weights))]:
        found = node("Attention", x, f"{name}.attend.weight", f"{name}.attend.bias", num_heads=subject.heads)
        x = linear_and_norm(f"{name}.mix", found, x)
        inner = node(gelu, node("MatMul", x, f"{name}.expand.weight"), f"{name}.expand.bias")
        x = linear_and_norm(f"{name}.contract", inner, x)
    constants = [
        numpy_helper.from_array((value.t() if name.startswith("layers.") else value).contiguous().numpy(), name)
        for name, value in weights.items()
    ]
    ids = helper.make_tensor_value_info("ids", TensorProto.INT32, [1, "tokens"])
    vectors = helper.make_tensor_value_info(x, TensorProto.FLOAT, [1, "tokens", weights["words"].shape[1]])
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    whole = helper.make_graph(nodes, "encoder", [ids], [vectors], constants)
    return helper.make_model(whole, opset_imports=versions, ir_version=8)


class Rival:
    """ONNX Runtime on one thread, with weights in int8 and activations quantised as they come."""

    def __init__(self, subject: Subject, gelu: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "int8.onnx")
            quantize_dynamic(
                graph(subject, gelu),
                file,
                op_types_to_quantize=["MatMul", "Attention"],
                per_channel=True,
                weight_type=QuantType.QInt8,
                extra_options={"DefaultTensorType": TensorProto.FLOAT},
            )
            self.session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])

    def vectors(self, windows: list[Tensor]) -> list[Tensor]:
        runs = (self.session.run(None, {"ids": window[None, :, 0].contiguous().numpy()}) for window in windows)
        return [torch.from_numpy(outputs[0][0]) for outputs in runs]

    def seconds(self, windows: list[Tensor]) -> float:
        start = time.process_time()
        self.vectors(windows)
        return time.process_time() - start


def main() -> int:
    parser = arguments(__doc__)
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)  # The quantiser advises optimising a graph that is fused already.
    subject = Subject.load(options)
    # Each window is one block, so that both do the same work. A run has WINDOW tokens.
    text = subject.windows("dev", 1)[0] * torch.tensor([1, 0, 0], dtype=torch.int32)
    windows = {str(length): list(text.split(length)) for length in LENGTHS}
    # It has the better of its exact and its approximate GELU.
    rivals = [Rival(subject, gelu) for gelu in ("BiasGelu", "FastGelu")]
    met = True
    with probe(subject, {"samples": subject.windows("train", 16), **windows}) as ours:
        want = reference(subject, [text])
        our_error, its_error = (
            errors(got, want)[0] for got in (ours.vectors(str(WINDOW)), rivals[0].vectors([text])[0])
        )
        print(f"Error against PyTorch: ours {our_error:.1%}, ONNX Runtime {onnxruntime.__version__} {its_error:.1%}.")
        paths = ours.paths[:-1] or ours.paths
        print("\n| Tokens in a window | ONNX Runtime, tokens/s |", *(f"{path} |" for path in paths))
        print("|---" * (2 + len(paths)) + "|")
        for name, some in windows.items():
            contenders: list[Callable[[], float]] = [partial(rival.seconds, some) for rival in rivals]
            contenders += [partial(ours.seconds, name, path) for path in paths]
            runs = [[contender() for contender in contenders] for _ in range(options.runs)]
            speeds = [len(text) / min(times) for times in zip(*runs, strict=True)]
            theirs, speeds = max(speeds[: len(rivals)]), speeds[len(rivals) :]
            print(f"| {name} | {theirs:,.0f} |", *(f"{speed:,.0f} ({speed / theirs:.2f}) |" for speed in speeds))
            met &= speeds[0] >= FLOOR * theirs
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
