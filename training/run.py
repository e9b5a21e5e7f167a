"""A run file: the encoder, the corpora and every setting of one training."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import tomli
from huggingface_hub import hf_hub_download

RUNS = Path(__file__).parent / "runs"


@dataclass
class Encoder:
    name: str
    revision: str
    layers: int
    frozen: int
    rank: int
    word_bits: int
    folder: str = ""
    files: list[dict[str, Any]] = field(default_factory=list)

    def fetch(self) -> None:
        """Find or download the files of the encoder, which is a folder or a name at Hugging Face."""

        def path(file: str) -> Path:
            local = Path(self.name).is_dir()
            return Path(self.name, file) if local else Path(hf_hub_download(self.name, file, revision=self.revision))

        config = path("config.json")
        bpe = json.loads(config.read_text()).get("model_type") == "roberta"
        self.folder, self.files = str(config.parent), []
        for name in ("config.json", *(("vocab.json", "merges.txt") if bpe else ("vocab.txt",)), "model.safetensors"):
            content = path(name).read_bytes()
            self.files.append({"name": name, "size": len(content), "sha256": hashlib.sha256(content).hexdigest()})


@dataclass
class Training:
    steps: int
    step_words: int
    learning_rate: float
    head_learning_rate: float
    table_learning_rate: float
    layer_decay: float
    dropout: float
    warm_up_steps: int
    head_steps: int
    finder_steps: int
    replay_steps: int
    decay: list[tuple[float, float]]
    borrow_after: float
    average_after: float
    score_every: int

    def set_learning_rate(self, rate: float) -> None:
        """Set the encoder's, and keep the others in proportion."""
        self.head_learning_rate *= rate / self.learning_rate
        self.table_learning_rate *= rate / self.learning_rate
        self.learning_rate = rate


@dataclass
class Corpus:
    name: str
    share: float = 0
    weight: float = 1
    variants: int = 0
    fit: bool = False
    exclude: list[str] = field(default_factory=list)
    train: list[str] | None = None
    dev: list[str] | None = None
    scheme: str = ""
    labels: str = ""
    until: float = 1


@dataclass
class Run:
    """internal/train/finetune reads it as JSON, and checks design and examples."""

    name: str
    encoder: Encoder
    design: dict[str, Any]
    examples: dict[str, float]
    training: Training
    corpus: list[Corpus]
    seed: int = 1
    data: str = ""
    init: str = ""
    weights: str = ""
    scheme: str = ""

    @staticmethod
    def load(name: str) -> "Run":
        """Read the run of that name in runs/, or else a file. The paths in a file start from its folder."""
        path = RUNS / f"{name}.toml" if (RUNS / f"{name}.toml").is_file() else Path(name)
        try:
            tables = tomli.loads(path.read_text(encoding="utf-8-sig"))
            tables["encoder"], tables["training"] = Encoder(**tables["encoder"]), Training(**tables["training"])
            tables["corpus"] = [Corpus(**corpus) for corpus in tables["corpus"]]
            run = Run(**tables)
        except KeyError as error:
            raise ValueError(f"{path} lacks the table {error}") from None
        except (TypeError, tomli.TOMLDecodeError) as error:
            raise ValueError(f"{path}: {str(error).replace('.__init__()', '')}") from None
        run.weights = run.weights and str(path.parent / run.weights)
        for corpus in run.corpus:
            for paths in (corpus.train or [], corpus.dev or []):
                paths[:] = [str(path.parent / each) for each in paths]
            corpus.labels = corpus.labels and str(path.parent / corpus.labels)
        if len({corpus.name for corpus in run.corpus}) < len(run.corpus):
            raise ValueError(f"{path}: two corpora have one name")
        return run

    def json(self) -> str:
        return json.dumps(asdict(self))
