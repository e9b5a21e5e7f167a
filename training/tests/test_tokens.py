"""The Go tokenisers against those that the encoders were published with."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from training.backend import Backend
from training.run import Run


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return Backend(tmp_path_factory.mktemp("tokens"), 1).program


@pytest.fixture(
    scope="module", params=[("accurate", "bert", "vocab.txt"), ("large", "roberta", "vocab.json merges.txt")]
)
def differing(request, program):
    name, kind, files = request.param
    encoder = Run.load(name).encoder
    *_, reference = (
        hf_hub_download(encoder.name, f, revision=encoder.revision) for f in [*files.split(), "tokenizer.json"]
    )
    tokeniser = Tokenizer.from_file(reference)
    tokeniser.no_padding()
    tokeniser.no_truncation()

    def differing(texts):
        texts = texts + [" " + text for text in texts]
        command = [program, "pieces", Path(reference).parent, kind]
        ours = json.loads(subprocess.run(command, input=json.dumps(texts).encode(), capture_output=True).stdout)
        theirs = tokeniser.encode_batch(texts, add_special_tokens=False)
        return [text for text, got, want in zip(texts, ours, theirs, strict=True) if got != want.ids]

    return differing


def test_other_scripts_and_odd_characters(differing):
    texts = [
        "Zoë’s naïve “café”—€5…",
        "Ἀθῆναι, МОСКВА, 東京, 한국어, हिन्दी",
        "a\u00adb\u200bc\u00a0d\x00e",
        "İ ß ﬁ ½ 🙂",
        "x" * 101,
        "we'll  see\t\n IT'S 'tis 1,024.5x ",
    ]
    assert differing(texts) == []


def test_all_of_gum(differing):
    if "LIMERIC_DATA" not in os.environ:
        pytest.skip("needs GUM: set LIMERIC_DATA to the folder that docs/research/data.md describes")
    files = Path(os.environ["LIMERIC_DATA"], "gum", "dep").glob("*.conllu")
    lines = (line for file in files for line in file.read_text(encoding="utf-8").split("\n"))
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    assert len(texts) > 10_000
    assert differing(texts) == []
