"""Tagging with a Hugging Face token classifier."""

import json
from collections.abc import Sequence

import numpy as np
import regex

from exonym.neural.models import DESCRIPTION, Model, converted
from exonym.neural.network import Network, Pieces, Reading, load
from exonym.tagging.headlines import recase
from exonym.tagging.tags import ENTITY_PROBABILITY, Tag
from exonym.text.arrays import Floats, Ints

_LEAST_PROBABILITY = 0.01
_POSITION = regex.compile(r"[BIESLU]-")
_MARK = r"[[\p{P}\p{S}\p{Han}]--\ufffd]"  # U+FFFD stands for a broken letter
# BERT's taggers saw `£5m` and `20°C` as one word each, but not `$5m`.
_SIGN = r"[[\p{Sc}\p{Sm}°]--\p{ASCII}]"
_WORD = regex.compile(
    rf"(?:[^\s{_MARK}]+|{_SIGN}(?=\d)|(?<=\d){_SIGN})+|{_MARK}[\p{{M}}\p{{Cf}}]*", regex.V1
)


class HuggingFaceTagger:
    def __init__(self, model: Model, batch_tokens: int) -> None:
        self.network, self.batch_tokens = load(model), batch_tokens

    def tag(self, sentences: Sequence[str]) -> list[list[Tag]]:
        network, labels = self.network, self.network.labels
        texts = [recase(sentence, network.tokenizer) for sentence in sentences]
        readings = network.read_pieces(split_words(network, texts), self.batch_tokens)
        return [decode(read, labels) + entity_probabilities(read, labels) for read in readings]


def split_words(network: Network, texts: Sequence[str]) -> list[Pieces]:
    """Pieces of words and single marks, which is how taggers saw the text that trained them.

    Left to itself, SentencePiece takes all from one space to the next for a word.
    """
    words = [list(_WORD.finditer(text)) for text in texts]
    spaced = network.split(["".join(f" {word[0]}" for word in own) for own in words])
    return [
        _without_spaces(pieces, np.array([word.span() for word in own], np.int32).reshape(-1, 2))
        for pieces, own in zip(spaced, words, strict=True)
    ]


def _without_spaces(pieces: Pieces, words: Ints) -> Pieces:
    """Move pieces from the text with a space before each word to where `words` lie."""
    spaced_ends = np.cumsum(words[:, 1] - words[:, 0] + 1)
    owners = np.searchsorted(spaced_ends[:-1], pieces.bounds[:, 0], "right")
    starts, ends = words[owners, :1], words[owners, 1:]
    bounds = np.clip(pieces.bounds - spaced_ends[owners, None] + ends, starts, ends)
    numbers = np.unique(owners, return_inverse=True)[1]  # an invisible word has no piece
    return Pieces(pieces.ids, bounds.astype(np.int32), numbers.astype(np.int32))


def _split_label(label: str) -> tuple[str, str]:
    """A word's position in its name, and the type, which may hold a hyphen of its own."""
    return (label[0], label[2:]) if _POSITION.match(label) else ("", label)


def huggingface_labels(model: Model) -> set[str]:
    labels = json.loads((converted(model) / DESCRIPTION).read_text())["labels"]
    return {_split_label(label)[1] for label in labels} - {"O"}


def ignores_case(model: Model) -> bool:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(converted(model) / "tokenizer.json"))
    return bool(tokenizer.encode(" A").ids == tokenizer.encode(" a").ids)


def _label_chances(reading: Reading) -> tuple[Ints, Floats]:
    """A word takes the label of its first piece, which is the one that taggers are trained on."""
    firsts = np.flatnonzero(np.diff(reading.words, prepend=-1))
    logits = reading.outputs[firsts]
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return firsts, weights / weights.sum(axis=1, keepdims=True)


def entity_probabilities(reading: Reading, labels: Sequence[str]) -> list[Tag]:
    """Each word's chance to be in a name, which says more than its best label."""
    if not len(reading.words):
        return []
    firsts, chances = _label_chances(reading)
    ends = reading.bounds[np.append(firsts[1:], len(reading.words)) - 1, 1].tolist()
    inside = (chances @ [label != "O" for label in labels]).tolist()
    words = zip(reading.bounds[firsts, 0].tolist(), ends, inside, strict=True)
    return [
        Tag(a, b, ENTITY_PROBABILITY, chance)
        for a, b, chance in words
        if chance >= _LEAST_PROBABILITY
    ]


def decode(reading: Reading, labels: Sequence[str]) -> list[Tag]:
    if not len(reading.words):
        return []
    firsts, chances = _label_chances(reading)
    lasts = np.append(firsts[1:], len(reading.words)) - 1
    tags: list[Tag] = []
    is_open = False
    words = zip(firsts, lasts, chances.argmax(1).tolist(), chances.max(1), strict=True)
    for first, last, label, chance in words:
        position, kind = _split_label(labels[label])
        if kind == "O":
            is_open = False
            continue
        is_open = is_open and reading.words[first] == reading.words[first - 1] + 1
        start, end = int(reading.bounds[first, 0]), int(reading.bounds[last, 1])
        if is_open and tags[-1].type == kind and position not in ("B", "S", "U"):
            tags[-1] = Tag(tags[-1].start, end, kind, min(tags[-1].confidence, float(chance)))
        else:
            tags.append(Tag(start, end, kind, float(chance)))
        is_open = position not in ("E", "L", "S", "U")
    return tags
