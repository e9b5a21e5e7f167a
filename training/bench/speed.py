"""Measure a model's encoder on one core, beside ONNX Runtime on the same weights in int8.

The two take turns, and a time is the least of its runs. The exit status is 1 where ours is the slower.
"""

import argparse
import json
import logging
import subprocess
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
from safetensors.torch import load_file
from torch import Tensor

from training.backend import Backend
from training.encoder import EPSILON

# A run has this many tokens, in windows of each length.
TOKENS, LENGTHS = 384, (384, 128, 32, 12)
FUSED = "com.microsoft"


def graph(weights: dict[str, Tensor], gelu: str) -> onnx.ModelProto:
    """Return the encoder in the fused operators that ONNX Runtime's transformer optimiser aims at. It has no mask."""
    heads = int(weights["heads"])
    weights = {name: value for name, value in weights.items() if name != "heads" and not name.startswith("words.")}
    weights["positions"] = weights["positions"] + weights.pop("shapes")[0]
    nodes: list[onnx.NodeProto] = []

    def node(operator: str, *inputs: str, **attributes: Any) -> str:  # noqa: ANN401
        domain = "" if operator in ("MatMul", "Add") else FUSED
        nodes.append(
            helper.make_node(operator, inputs, [f"x{len(nodes)}"], f"n{len(nodes)}", None, domain, **attributes)
        )
        return f"x{len(nodes) - 1}"

    def linear_and_norm(name: str, norm: str, x: str, residual: str) -> str:
        terms = (f"{norm}.weight", f"{norm}.bias", f"{name}.bias")
        return node("SkipLayerNormalization", node("MatMul", x, f"{name}.weight"), residual, *terms, epsilon=EPSILON)

    x = node(
        "EmbedLayerNormalization", "ids", "", "words", "positions", "", "norm.weight", "norm.bias", epsilon=EPSILON
    )
    nodes[-1].output.append("mask_index")  # Nothing reads it, but its type is inferred.
    for name in [f"layers.{i}" for i in range(sum(name.endswith(".up.bias") for name in weights))]:
        found = node("Attention", x, f"{name}.qkv.weight", f"{name}.qkv.bias", num_heads=heads)
        x = linear_and_norm(f"{name}.projection", f"{name}.attention_norm", found, x)
        inner = node(gelu, node("MatMul", x, f"{name}.up.weight"), f"{name}.up.bias")
        x = linear_and_norm(f"{name}.down", f"{name}.output_norm", inner, x)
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

    def __init__(self, weights: dict[str, Tensor], gelu: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "int8.onnx")
            quantize_dynamic(
                graph(weights, gelu),
                file,
                op_types_to_quantize=["MatMul", "Attention"],
                per_channel=True,
                weight_type=QuantType.QInt8,
                extra_options={"DefaultTensorType": TensorProto.FLOAT},
            )
            self.pieces = len(weights["words"])
            self.session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])

    def seconds(self, windows: int, length: int) -> float:
        ids = torch.randint(self.pieces, (1, length), dtype=torch.int32).numpy()
        start = time.perf_counter()
        for _ in range(windows):
            self.session.run(None, {"ids": ids})
        return time.perf_counter() - start


def compare(probe: subprocess.Popen[str], weights: Path, runs: int) -> bool:
    """Print the table, and return whether our fastest path keeps up."""

    def ask(request: dict[str, Any] | None = None) -> Any:  # noqa: ANN401
        assert probe.stdout
        if request:
            print(json.dumps(request), file=probe.stdin, flush=True)
        return json.loads(probe.stdout.readline() or sys.exit("the Go encoder has stopped"))

    paths = ask()
    paths = paths[:-1] or paths  # The last is portable Go.
    # It has the better of its exact and its approximate GELU.
    rivals = [Rival(load_file(weights), gelu) for gelu in ("BiasGelu", "FastGelu")]
    print(f"| Tokens in a window | ONNX Runtime {onnxruntime.__version__}, tokens/s |", *(f"{p} |" for p in paths))
    print("|---" * (2 + len(paths)) + "|")
    met = True
    for length in LENGTHS:
        windows = TOKENS // length
        contenders: list[Callable[[], float]] = [partial(rival.seconds, windows, length) for rival in rivals]
        contenders += [partial(ask, {"path": path, "windows": windows, "tokens": length}) for path in paths]
        times = [[contender() for contender in contenders] for _ in range(runs)]
        speeds = [TOKENS / min(own) for own in zip(*times, strict=True)]
        theirs, speeds = max(speeds[: len(rivals)]), speeds[len(rivals) :]
        print(f"| {length} | {theirs:,.0f} |", *(f"{speed:,.0f} ({speed / theirs:.2f}) |" for speed in speeds))
        met &= speeds[0] >= theirs
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a model file with an encoder")
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    logging.disable(logging.WARNING)  # The quantiser advises optimising a graph that is fused already.
    with tempfile.TemporaryDirectory() as folder:
        weights, pipe = Path(folder, "weights"), subprocess.PIPE
        command = [Backend(Path(folder), 1).program, "probe", str(options.model), str(weights)]
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as probe:
            return int(not compare(probe, weights, options.runs))


if __name__ == "__main__":
    sys.exit(main())
