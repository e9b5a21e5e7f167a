"""The Go tokeniser against the one that the encoder was published with."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from tokenizers import BertWordPieceTokenizer

from training.__main__ import ENCODER
from training.encoder import fetch
from training.tutor import Tutor


@pytest.fixture(scope="module")
def differing(tmp_path_factory):
    vocabulary, tutor = str(fetch(ENCODER, "vocab.txt")), Tutor(tmp_path_factory.mktemp("tokens"))

    def differing(texts):
        command = [tutor.program, "pieces", "--vocabulary", vocabulary]
        ours = json.loads(subprocess.run(command, input=json.dumps(texts).encode(), capture_output=True).stdout)
        theirs = BertWordPieceTokenizer(vocabulary).encode_batch(texts, add_special_tokens=False)
        return [text for text, got, want in zip(texts, ours, theirs, strict=True) if got != want.ids]

    return differing


def test_other_scripts_and_odd_characters(differing):
    texts = [
        "Zoë’s naïve “café”—€5…",
        "Ἀθῆναι, МОСКВА, 東京, 한국어, हिन्दी",
        "a\u00adb\u200bc\u00a0d\x00e",
        "İ ß ﬁ ½ 🙂",
        "x" * 101,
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
