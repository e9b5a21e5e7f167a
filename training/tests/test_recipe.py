"""The whole recipe, on a tiny random BERT or RoBERTa and a few sentences."""

import itertools
import json
import re
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest
import torch
from safetensors.torch import load_file, save_file
from tokenizers.pre_tokenizers import ByteLevel
from transformers import BertConfig, BertModel, RobertaConfig, RobertaModel

from training.__main__ import configure, main, parse
from training.backend import ROOT, Backend, Feed, Request
from training.dropout import Dropout
from training.encoder import Encoder
from training.model import encoder_weights
from training.precision import autocast
from training.run import RUNS, Corpus, Run
from training.sampler import requests
from training.work import claim

THINGS = ["lamp", "boat", "letter", "clock", "violin", "ladder"]
PIECES = [
    "[PAD]",
    "[UNK]",
    "[CLS]",
    "[SEP]",
    "[MASK]",
    *"anna ben bought a and she he it then mended . ,".split(),
    *THINGS,
]


def story(name, pronoun, thing):
    text = f"{name} bought a {thing}. Then {pronoun} mended it."

    def entity(*phrases):
        return {"mentions": [{"start": text.rindex(p), "end": text.rindex(p) + len(p)} for p in phrases]}

    return {"id": f"{name} {thing}", "text": text, "entities": [entity(name, pronoun), entity(f"a {thing}", "it")]}


SIZES = {"hidden_size": 64, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 128}


def save_encoder(folder, model):
    folder.mkdir(exist_ok=True)
    save_file(model.state_dict(), folder / "model.safetensors")
    model.config.to_json_file(folder / "config.json", use_diff=False)
    return model.eval()


def write_run(path, name, **settings):
    """Write a copy of a run file with other settings, and only a corpus of our own."""
    text = (RUNS / f"{name}.toml").read_text().partition("[[corpus]]")[0]
    for key, value in ({"step_words": 40} | settings).items():
        text = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", text)
    path.write_text(text + '[[corpus]]\nname = "mine"\nshare = 1\ntrain = ["train.jsonl"]\ndev = ["dev.jsonl"]\n')


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipe")
    for name, things in (("train", THINGS[:-2]), ("dev", THINGS[-2:])):
        stories = [story(*person, thing) for person in (("Anna", "she"), ("Ben", "he")) for thing in things]
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(s) + "\n" for s in stories))
    write_run(folder / "full.toml", "accurate", finder_steps=30, replay_steps=1, score_every=50)
    write_run(folder / "adapters.toml", "large", layers=3, frozen=1, rank=4, steps=80, head_steps=2, finder_steps=40)
    return folder


@pytest.fixture(scope="module", autouse=True)
def bert(folder):
    torch.manual_seed(0)
    (folder / "vocab.txt").write_text("\n".join(PIECES) + "\n")
    return save_encoder(folder, BertModel(BertConfig(vocab_size=len(PIECES), initializer_range=0.1, **SIZES)))


@pytest.fixture(scope="module", autouse=True)
def roberta(folder):
    torch.manual_seed(0)
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(ByteLevel.alphabet())]
    merges = [("Ġ", letter) for letter in "ABTabchilmsv"] + [("Ġs", "h"), ("Ġi", "t")]
    pieces += ["".join(pair) for pair in merges]
    config = RobertaConfig(vocab_size=len(pieces), max_position_embeddings=514, initializer_range=0.1, **SIZES)
    model = save_encoder(folder / "roberta", RobertaModel(config))
    (folder / "roberta" / "vocab.json").write_text(json.dumps({piece: i for i, piece in enumerate(pieces)}))
    (folder / "roberta" / "merges.txt").write_text("".join(f"{a} {b}\n" for a, b in merges), encoding="utf-8")
    return model


def train(folder, name, *arguments):
    arguments = [folder / "train.jsonl", "--run", folder / "full.toml", "-o", folder / name, *arguments]
    main([*map(str, arguments)])
    return folder / name


def start(folder, work, encoder):
    """Begin a training with adapters."""
    run = configure(parse(["--run", str(folder / "adapters.toml"), "--encoder", str(encoder), "-o", "unused"]))
    run.encoder.fetch()
    claim(run, work, work / "unused")
    backend = Backend(work, 1)
    backend.run("start")
    return backend, encoder_weights(load_file(work / "start.safetensors"))


def chains(model, text):
    command = ["go", "run", "./cmd/limeric", "resolve", "--model", model]
    answer = subprocess.run(command, input=text, capture_output=True, text=True, check=True, cwd=ROOT)
    return [[m["text"] for m in e["mentions"]] for e in json.loads(answer.stdout)["entities"]]


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_encoder_is_the_pretrained_one_and_sees_no_later_block(folder, tmp_path, request, kind):
    _, weights = start(folder, tmp_path, folder if kind == "bert" else folder / kind)
    ours, theirs = Encoder(weights, 0, Dropout(0)).eval(), request.getfixturevalue(kind)
    pieces, blocks = torch.arange(5, 15), torch.tensor([0] * 6 + [1] * 4)
    with torch.no_grad():
        whole, split = (ours(torch.stack([pieces, pieces * 0, b], 1), [10]) for b in (blocks * 0, blocks))
        # Only the words are rounded, to bytes.
        torch.testing.assert_close(whole, theirs(pieces[None]).last_hidden_state[0], atol=0.03, rtol=0)
        torch.testing.assert_close(split[:6], theirs(pieces[None, :6]).last_hidden_state[0], atol=0.03, rtol=0)


def test_frozen_layers_and_products_in_int8_give_what_floats_do(folder, tmp_path):
    backend, weights = start(folder, tmp_path, folder / "roberta")
    with closing(Feed(backend, products=True)) as feed:
        text = feed.text(Request([(i, -1) for i in range(8)]))
        results = []
        for frozen, product in ((0, None), (1, feed.product)):
            encoder = Encoder(weights, frozen, Dropout(0))
            encoder.adapt(4, product)
            torch.manual_seed(0)
            lowest = encoder.get_parameter("layers.1.qkv.lora_a").requires_grad_(False).normal_(std=0.1)
            with autocast():
                vectors = encoder(text.tokens, text.lengths.tolist(), text.frozen if frozen else None)
            torch.manual_seed(1)
            (vectors * torch.randn(vectors.shape)).sum().backward()
            results.append((lowest, vectors.detach(), encoder.get_parameter("layers.1.qkv.lora_b").grad))
    for want, got in zip(*results, strict=True):
        assert (got - want).norm() <= 0.1 * want.norm()
    assert not torch.equal(results[0][1], results[1][1])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hidden_size": 96, "num_attention_heads": 3}, "multiples of 64"),
        ({"intermediate_size": 1200}, "multiples of 64"),
        ({"num_attention_heads": 4}, "a head's of 32"),
        ({"max_position_embeddings": 128}, "a window needs 384"),
    ],
)
def test_an_encoder_that_cannot_be_packed_is_refused_before_training(folder, tmp_path, bert, change, message, capfd):
    save_encoder(tmp_path, BertModel(BertConfig(**bert.config.to_dict() | change)))
    (tmp_path / "vocab.txt").write_text("\n".join(PIECES))
    with pytest.raises(SystemExit):
        train(folder, "refused", "--encoder", tmp_path)
    assert message in capfd.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("rank =", "rnak =", "rnak"), ("[training]", "[learning]", "lacks the table 'training'"), ("= 0", "= ", "line")],
)
def test_a_wrong_run_file_is_named(tmp_path, old, new, message):
    (tmp_path / "run.toml").write_text((RUNS / "large.toml").read_text().replace(old, new))
    with pytest.raises(ValueError, match=f"run.toml.*{message}"):
        Run.load(str(tmp_path / "run.toml"))


TEXT, CHAINS = "Anna bought a clock. Then she mended it.", [["Anna", "she"], ["a clock", "it"]]


def test_adapters_learn_from_the_corpus_of_a_run_file(folder, capfd):
    model = folder / "adapted"
    main(
        ["--run", str(folder / "adapters.toml"), "--encoder", str(folder / "roberta"), "-o", str(model), "--rate=2e-3"]
    )
    assert "CoNLL F1 100.00 before quantisation" in capfd.readouterr().err
    assert chains(model, TEXT) == CHAINS
    weights = load_file(folder / "adapted.work" / "best.safetensors")
    assert weights["encoder.layers.1.up.lora_b"].any() and not any("layers.0." in name for name in weights)
    assert (folder / "adapted.work" / "trained.limeric").exists()

    main(["--run", str(folder / "adapters.toml"), "--init", str(model), "-o", str(folder / "again"), "--steps=2"])
    assert chains(folder / "again", TEXT) == CHAINS

    def second_stage(name, **settings):
        run = folder / f"{name}.toml"
        write_run(run, "refine", layers=3, steps=2, weights='"adapted.work/best.safetensors"', **settings)
        main(["--run", str(run), "--encoder", str(folder / "roberta"), "-o", str(folder / name)])

    second_stage("deeper", frozen=0, rank=4)
    assert chains(folder / "deeper", TEXT) == CHAINS
    assert load_file(folder / "deeper.work" / "best.safetensors")["encoder.layers.0.up.lora_b"].any()
    with pytest.raises(SystemExit, match="does not fit this run's encoder"):
        second_stage("wider", frozen=1, rank=8)


def test_learns_exports_and_goes_on_from_the_file(folder, capfd):
    model = train(folder, "new", "--encoder", folder, "--steps", 60, "--rate", 1e-3, "--dev", folder / "dev.jsonl")
    printed = capfd.readouterr().err
    assert "CoNLL F1 100.00\n" in printed and "CoNLL F1 100.00 before quantisation" in printed
    assert chains(model, TEXT) == CHAINS

    # With no learning to speak of, the file gives back the weights that it was packed from.
    tuned = train(folder, "tuned", "--init", model, "--steps", 1, "--rate", 1e-9, "--dev", folder / "dev.jsonl")
    assert chains(tuned, TEXT) == CHAINS
    before, after = (load_file(folder / f"{name}.work" / "best.safetensors") for name in ("new", "tuned"))
    # The encoder's own weights come back rescaled.
    for name in (name for name in before if not name.startswith(("syntax.", "encoder."))):
        assert (after[name].float() - before[name]).norm() <= 0.05 * before[name].float().norm(), name


def test_goes_on_from_the_built_in_model(folder):
    main([str(folder / "train.jsonl"), "-o", str(folder / "mine"), "--steps", "1"])
    assert chains(folder / "mine", TEXT) == CHAINS


def test_going_on_keeps_the_scheme_and_takes_a_repeated_dev_document(folder, capfd):
    first = train(folder, "gum", "--encoder", folder, "--steps", 1, "--scheme", "gum")
    train(folder, "more", "--init", first, "--steps", 1, *["--dev", folder / "dev.jsonl"] * 2)
    assert "before quantisation" in capfd.readouterr().err
    assert b'"scheme":1' in (folder / "more").read_bytes()


def test_a_resumed_training_gives_the_same_file(folder):
    arguments = ("--encoder", folder, "--steps", 8)
    straight = train(folder, "straight", *arguments).read_bytes()
    assert train(folder, "resumed", *arguments, "--stop", 3).read_bytes() != straight
    assert train(folder, "resumed", *arguments).read_bytes() == straight
    with pytest.raises(SystemExit, match="other settings"):
        train(folder, "resumed", *arguments, "--seed", 2)
    with pytest.raises(SystemExit, match="past step 3, at 8"):
        train(folder, "resumed", *arguments, "--stop", 3)


def test_a_checkpoint_is_refused_once_the_documents_or_the_steps_change(tmp_path):
    def start(*arguments):
        args = parse([str(tmp_path), "-o", str(tmp_path / "mine"), "--encoder", "any", *arguments])
        claim(configure(args), args.work, args.output)

    (tmp_path / "a.jsonl").write_text("one")
    start()
    for written in ("mine", "mine.work/checkpoint.pt"):
        (tmp_path / written).write_text("trained")
    start("--stop", "5")
    with pytest.raises(ValueError, match="other settings or inputs"):
        start("--steps", "5")
    (tmp_path / "a.jsonl").write_text("two")
    with pytest.raises(ValueError, match="other settings or inputs"):
        start()


def test_bad_documents_are_named(folder, capfd):
    (folder / "bad.jsonl").write_text('{"text": "Hi.", "entities": [{"mentions": [{"start": 0, "end": 9}]}]}\n')
    with pytest.raises(SystemExit):
        train(folder, "bad", "--encoder", folder, "--dev", folder / "bad.jsonl")
    assert "bad.jsonl:1" in capfd.readouterr().err
    assert not (folder / "bad.work" / "checkpoint.pt").exists()

    (folder / "bad.jsonl").write_text('{"text": "Hi."}\n')
    with pytest.raises(SystemExit):
        train(folder, "bad", "--encoder", folder, "--dev", folder / "bad.jsonl")
    assert "no document of --dev" in capfd.readouterr().err


def test_a_corpus_is_not_read_after_its_share_of_the_steps():
    run = Run.load("distil")
    run.training.steps, run.corpus = 10, [Corpus("labels", 9, until=0.5), Corpus("gold", 1)]
    feed = SimpleNamespace(corpora={"labels": [[0]], "gold": [[1]]}, words=[1000, 1000])
    names = [corpus.name for corpus, _ in itertools.islice(requests(run, feed), 10)]
    assert names.count("labels") == 5 and set(names[6:]) == {"gold"}
