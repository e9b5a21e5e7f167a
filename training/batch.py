"""What one step learns from. internal/train/finetune makes it.

Each field has a row for each thing, and its comment names the columns. Numbers count across all texts.
"""

from dataclasses import dataclass

from torch import Tensor

UNKNOWN = -1


@dataclass
class Text:
    """What the encoder and the finder read."""

    tokens: Tensor  # piece, shape, block. A token sees those of its window whose block is not later than its own
    lengths: Tensor  # of each window
    word_token: Tensor
    word_sentence: Tensor
    syntax: Tensor  # a word's tag, head and relation, or UNKNOWN. A root is its own head
    marked: Tensor  # the finder's rows: word, scheme, whether it is known if the word anchors a mention
    targets: Tensor  # the rows of marked for a mention's anchor, first word and last
    types: Tensor  # a mention's anchor, and its entity's type
    taught: Tensor  # a word for which a teacher gave a vector
    vectors: Tensor  # that vector
    frozen: Tensor | None = None  # each token's vector from the frozen layers


@dataclass
class Links:
    """What the scorer reads."""

    mention_words: Tensor  # anchor, first, last
    anaphor_rows: Tensor  # a mention's scheme and features
    # These three describe a mention's entity as that mention left it.
    entity_rows: Tensor
    described: Tensor  # its last mention that is no pronoun, or UNKNOWN
    kept: Tensor  # its mentions that the forest keeps, then UNKNOWN
    decisions: Tensor  # mention, whether shift is right, whether few mentions are labelled, weight in percent
    pairs: Tensor  # decision, move, the candidate's last mention, whether the move is right
    pair_rows: Tensor
    clozes: Tensor  # a masked name's mention, an earlier name's, whether they are the same
