"""The whole recipe, on a tiny random BERT and a few sentences."""

import json
import subprocess

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import BertConfig, BertModel

from training import encoder
from training.__main__ import main, parse
from training.dropout import Dropout
from training.tutor import ROOT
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


@pytest.fixture(scope="module")
def bert():
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 128}
    return BertModel(BertConfig(vocab_size=len(PIECES), initializer_range=0.1, **sizes)).eval()


@pytest.fixture(scope="module")
def folder(tmp_path_factory, bert):
    folder = tmp_path_factory.mktemp("recipe")
    save_file(bert.state_dict(), folder / "model.safetensors")
    bert.config.to_json_file(folder / "config.json", use_diff=False)
    (folder / "vocab.txt").write_text("\n".join(PIECES) + "\n")
    for name, things in (("train", THINGS[:-2]), ("dev", THINGS[-2:])):
        stories = [story(*person, thing) for person in (("Anna", "she"), ("Ben", "he")) for thing in things]
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(s) + "\n" for s in stories))
    return folder


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr("training.train.STEP_WORDS", 40)


def train(folder, name, *arguments):
    main([str(folder / "train.jsonl"), "-o", str(folder / name), *map(str, arguments)])
    return folder / name


def chains(model, text):
    command = ["go", "run", "./cmd/limeric", "resolve", "--model", model]
    answer = subprocess.run(command, input=text, capture_output=True, text=True, check=True, cwd=ROOT)
    return [[m["text"] for m in e["mentions"]] for e in json.loads(answer.stdout)["entities"]]


def test_encoder_is_bert_and_sees_no_later_block(folder, bert):
    ours = encoder.build(*encoder.pretrained(str(folder)), Dropout(0)).eval()
    tokens, blocks = torch.arange(5, 15), torch.tensor([0] * 6 + [1] * 4)
    with torch.no_grad():
        whole = ours(encoder.Windows(tokens, tokens * 0, blocks * 0, [10]))
        split = ours(encoder.Windows(tokens, tokens * 0, blocks, [10]))
        torch.testing.assert_close(whole, bert(tokens[None]).last_hidden_state[0], atol=1e-4, rtol=0)
        torch.testing.assert_close(split[:6], bert(tokens[None, :6]).last_hidden_state[0], atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hidden_size": 96, "num_attention_heads": 3}, "multiples of 64"),
        ({"intermediate_size": 1200}, "multiples of 64"),
        ({"num_attention_heads": 4}, "a head's of 32"),
        ({"max_position_embeddings": 128}, "a window needs 384"),
    ],
)
def test_an_encoder_that_cannot_be_packed_is_refused_before_training(tmp_path, bert, change, message):
    (tmp_path / "config.json").write_text(json.dumps(bert.config.to_dict() | change))
    with pytest.raises(ValueError, match=message):
        encoder.pretrained(str(tmp_path))


def test_learns_exports_and_goes_on_from_the_file(folder, capfd):
    model = train(folder, "new", "--encoder", folder, "--steps", 60, "--rate", 1e-3, "--dev", folder / "dev.jsonl")
    assert capfd.readouterr().out.count("CoNLL F1 100.00") == 2
    text, want = "Anna bought a clock. Then she mended it.", [["Anna", "she"], ["a clock", "it"]]
    assert chains(model, text) == want

    # With no learning to speak of, the file gives back the weights that it was packed from.
    tuned = train(folder, "tuned", "--init", model, "--steps", 1, "--rate", 1e-9, "--dev", folder / "dev.jsonl")
    assert chains(tuned, text) == want
    for file in ("weights.safetensors", "vectors.safetensors"):
        before, after = (load_file(folder / f"{name}.work" / file) for name in ("new", "tuned"))
        # The encoder's own weights come back rescaled, so its vectors are compared.
        for name in (name for name in before if not name.startswith(("syntax.", "encoder."))):
            assert (after[name].float() - before[name]).norm() <= 0.05 * before[name].float().norm(), name


def test_going_on_keeps_the_scheme_and_takes_a_repeated_dev_document(folder, capfd):
    first = train(folder, "gum", "--encoder", folder, "--steps", 1, "--scheme", "gum")
    train(folder, "more", "--init", first, "--steps", 1, *["--dev", folder / "dev.jsonl"] * 2)
    assert "before quantisation" in capfd.readouterr().out
    subprocess.run([folder / "more.work" / "tutor", "unpack", folder / "more", folder / "more.work"], check=True)
    assert (folder / "more.work" / "scheme.txt").read_text() == "gum"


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
        claim(parse([str(tmp_path), "-o", str(tmp_path / "mine"), "--encoder", "any", *arguments]))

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
