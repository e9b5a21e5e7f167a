"""Train the accurate model, or fine-tune it on your own documents. docs/accurate.md has the details."""

import argparse
import logging
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import torch

from training import encoder
from training.export import export
from training.model import Model
from training.train import STEP_WORDS, requests, train
from training.tutor import ROOT, Feed, Tutor
from training.work import claim

ENCODER = "intfloat/e5-small-v2"
# The steps and the rate for a new model, and the passes and the rate for fine-tuning.
STEPS, RATE = 4000, 1.3e-4
PASSES, TUNING_RATE = 4, 4e-5


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    add = parser.add_argument
    add(
        "train", nargs="*", type=Path, metavar="PATH", help="your annotated documents, in any format that limeric reads"
    )
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the model file to write")
    add("--data", type=Path, metavar="FOLDER", help="train on the public corpora in this folder")
    add(
        "--dev",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="your documents to measure on and fit confidences to",
    )
    add(
        "--scheme",
        choices=["ontonotes", "gum", "litbank"],
        help="the scheme that yours is nearest to (default: that of --init, or ontonotes)",
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--init", metavar="accurate|FILE", help="the model to go on from (with your documents: accurate)"
    )
    start.add_argument(
        "--encoder", metavar="NAME|FOLDER", help=f"the uncased BERT to start from (with --data: {ENCODER})"
    )
    add("--steps", type=int, metavar="N", help=f"default: {STEPS} with --data, else about {PASSES} passes")
    add("--stop", type=int, metavar="N", help="write the model as it is after this step; a later run goes on")
    add(
        "--rate",
        type=float,
        help=f"of learning, in the encoder's top layer (default: {RATE}, or {TUNING_RATE} with --init)",
    )
    add("--seed", type=int, default=1, metavar="N")
    add("--threads", type=int, default=1, metavar="N", help="cores for PyTorch; the weights depend on it (default: 1)")
    add("--work", type=Path, metavar="FOLDER", help="for checkpoints (default: the output's name with .work)")
    args = parser.parse_args(arguments)
    if bool(args.train) == bool(args.data) or args.data and args.dev:
        parser.error("give either your own documents or --data")
    if args.data and args.scheme:
        parser.error("--scheme is for your own documents: --data teaches all three")
    if any(n is not None and n < 1 for n in (args.steps, args.stop, args.threads)):
        parser.error("--steps, --stop and --threads must be at least 1")
    if args.output.resolve() in [path.resolve() for path in args.train + args.dev]:
        parser.error(f"-o {args.output} would overwrite an input")
    if not args.encoder and not args.init:
        args.encoder, args.init = (ENCODER, None) if args.data else (None, "accurate")
    if args.init == "accurate":
        args.init = ROOT / "model" / "accurate" / "accurate.limeric"
    args.work = args.work or args.output.with_name(args.output.name + ".work")
    return args


def run(args: argparse.Namespace) -> None:
    torch.set_num_threads(args.threads)
    torch.manual_seed(args.seed)
    claim(args)
    tutor = Tutor(args.work)
    if args.init:
        tutor.run("unpack", args.init, args.work)
    inherited = (args.work / "scheme.txt").read_text() if args.init and args.train else "ontonotes"
    data = [f"--data={args.data or ''}", f"--scheme={args.scheme or inherited}"]
    data += [f"--train={path}" for path in args.train] + [f"--dev={path}" for path in args.dev]
    vocabulary = f"--vocabulary={args.work / 'vocab.txt' if args.init else encoder.fetch(args.encoder, 'vocab.txt')}"
    if args.dev:  # Documents that cannot be read should cost no training.
        Feed(tutor, [*data, vocabulary, "--split=dev"]).close()
    with closing(Feed(tutor, [*data, vocabulary])) as feed:
        if args.init:
            model = Model.load(args.work / "start.safetensors", feed.rows)
        else:
            model = Model(*encoder.pretrained(args.encoder), feed.rows)
            model.standardise(*feed.batches([next(requests(feed, args.seed))]))
        steps = args.steps or (STEPS if args.data else max(PASSES * sum(feed.words) // STEP_WORDS, 40))
        train(
            model,
            feed,
            args.work,
            steps,
            min(args.stop or steps, steps),
            args.rate or (TUNING_RATE if args.init else RATE),
            args.seed,
        )
    origin = [f"--init={args.init or ''}", f"--encoder={args.encoder or ''}", f"--seed={args.seed}"]
    export(model, tutor, args.work, args.output, data, vocabulary, origin, measure=bool(args.data or args.dev))


def main(arguments: list[str] | None = None) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("training").setLevel(logging.INFO)
    try:
        run(parse(arguments))
    except subprocess.CalledProcessError:
        sys.exit(1)  # The program has said why.
    except (OSError, ValueError) as error:
        sys.exit(f"training: {error}")
    except KeyboardInterrupt:
        sys.exit("training: interrupted; the same command goes on from the last checkpoint")


if __name__ == "__main__":
    main()
