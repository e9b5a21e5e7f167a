"""Train a model with an encoder, or fine-tune one on your own documents. See docs/research/fine-tuning.md."""

import argparse
import logging
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import torch

from training.backend import ROOT, Backend, Feed
from training.export import export
from training.model import Model
from training.precision import DEVICE
from training.run import Corpus, Run
from training.sampler import requests
from training.train import Trainer
from training.work import claim

# The epochs over a user's documents, and the share of a run's learning rate with which it goes on from a model.
EPOCHS, GOING_ON = 4, 0.3


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    add = parser.add_argument
    add(
        "train", nargs="*", type=Path, metavar="PATH", help="your annotated documents, in any format that limeric reads"
    )
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the model file to write")
    add("--run", metavar="NAME|FILE", help="a run of training/runs, or your own run file (default: accurate)")
    add("--data", type=Path, metavar="FOLDER", help="train on the run's public corpora, which are in this folder")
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
        "--init", metavar="accurate|FILE", help="the model to go on from (with your documents and no --run: accurate)"
    )
    start.add_argument("--encoder", metavar="NAME|FOLDER", help="the uncased BERT or the RoBERTa to start from")
    add("--steps", type=int, metavar="N", help=f"default: the run's, or about {EPOCHS} epochs over your documents")
    add("--stop", type=int, metavar="N", help="write the model as it is after this step; a later run goes on")
    add("--rate", type=float, help=f"the top layer's learning rate (default: the run's, times {GOING_ON} with --init)")
    add("--seed", type=int, metavar="N", help="default: the run's, or 1")
    add("--threads", type=int, default=1, metavar="N", help="CPU cores to use; the weights depend on it (default: 1)")
    add("--work", type=Path, metavar="FOLDER", help="for checkpoints (default: the output's name with .work)")
    args = parser.parse_args(arguments)
    if args.train and args.data or args.dev and not args.train or not (args.train or args.data or args.run):
        parser.error("give either your own documents or --data; a run file can mix the two")
    if args.data and args.scheme:
        parser.error("--scheme is for your own documents: --data teaches all three")
    if any(n is not None and n < 1 for n in (args.steps, args.stop, args.threads)):
        parser.error("--steps, --stop and --threads must be at least 1")
    if args.output.resolve() in [path.resolve() for path in args.train + args.dev]:
        parser.error(f"-o {args.output} would overwrite an input")
    if args.train and not (args.encoder or args.init or args.run):
        args.init = "accurate"
    if args.init == "accurate":
        args.init = ROOT / "model" / "accurate" / "accurate.limeric"
    args.work = args.work or args.output.with_name(args.output.name + ".work")
    return args


def configure(args: argparse.Namespace) -> Run:
    """Return the run file with the flags applied."""
    run = Run.load(args.run or "accurate")
    run.data, run.init = str(args.data or run.data), str(args.init or run.init)
    run.scheme, run.seed = args.scheme or run.scheme, run.seed if args.seed is None else args.seed
    if args.encoder:
        run.encoder.name, run.encoder.revision = args.encoder, "main"
    if args.train:
        run.corpus = [Corpus("documents", 1, train=[*map(str, args.train)], dev=[*map(str, args.dev)])]
        run.training.steps = 0  # It follows from their length.
    run.training.steps = args.steps or run.training.steps
    run.training.set_learning_rate(args.rate or run.training.learning_rate * (GOING_ON if run.init else 1))
    if run.init:
        run.training.head_steps = run.training.finder_steps = 0
    return run


def train(args: argparse.Namespace) -> None:
    torch.set_num_threads(args.threads)
    torch.set_default_device(DEVICE)
    run = configure(args)
    if not run.init:
        run.encoder.fetch()
    resumed, backend = claim(run, args.work, args.output), Backend(args.work, args.threads)
    if not resumed:
        backend.run("start")
    # A GPU multiplies faster than int8 does on the CPU.
    in_int8 = run.encoder.rank > 0 and DEVICE.type == "cpu"
    with closing(Feed(backend, in_int8)) as feed:
        torch.manual_seed(run.seed)
        model = Model(run, args.work / "start.safetensors", feed.rows, feed.product if in_int8 else None)
        steps = run.training.steps = run.training.steps or max(EPOCHS * sum(feed.words) // run.training.step_words, 40)
        if not (run.init or run.weights or resumed):
            model.standardise(feed.text(next(requests(run, feed))[1]))
        weights = Trainer(run, model, feed, backend).train(min(args.stop or steps, steps))
    export(backend, weights, run.encoder.rank, args.output)


def main(arguments: list[str] | None = None) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("training").setLevel(logging.INFO)
    try:
        train(parse(arguments))
    except subprocess.CalledProcessError:
        sys.exit(1)  # The program has said why.
    except (OSError, ValueError) as error:
        sys.exit(f"training: {error}")
    except KeyboardInterrupt:
        sys.exit("training: interrupted; the same command goes on from the last checkpoint")


if __name__ == "__main__":
    main()
