"""Tagging with a Hugging Face token classifier."""

import json
from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import numpy as np
import regex

from exonym.neural.models import DESCRIPTION, Model, converted
from exonym.neural.network import Network, Pieces, Reading, load
from exonym.tagging.headlines import recase
from exonym.tagging.tags import ENTITY_PROBABILITY, Tag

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
        return [decode(reading, labels) for reading in readings]


def split_words(network: Network, texts: Sequence[str]) -> list[Pieces]:
    """Pieces of words and single marks, which is how taggers saw the text that trained them.

    Left to itself, SentencePiece takes all from one space to the next for a word.
    """
    words = [list(_WORD.finditer(text)) for text in texts]
    spaced = network.split(["".join(f" {word[0]}" for word in own) for own in words])
    return [
        _without_spaces(pieces, [word.span() for word in own])
        for pieces, own in zip(spaced, words, strict=True)
    ]


def _without_spaces(pieces: Pieces, words: list[tuple[int, int]]) -> Pieces:
    """Move pieces from the text with a space before each word to where `words` lie."""
    spaced_ends = list(accumulate(end - start + 1 for start, end in words))
    bounds, owners = list[int](), []
    for first, last in pieces.bounds.tolist():
        owners.append(owner := bisect(spaced_ends, first, hi=len(words) - 1))
        start, end = words[owner]
        shift = end - spaced_ends[owner]
        bounds += (min(max(first + shift, start), end), min(max(last + shift, start), end))
    numbers = {owner: number for number, owner in enumerate(dict.fromkeys(owners))}
    owners = [numbers[owner] for owner in owners]  # an invisible word has no piece
    return Pieces(pieces.ids, np.array(bounds, np.int32).reshape(-1, 2), np.array(owners, np.int32))


@cache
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


def decode(reading: Reading, labels: Sequence[str]) -> list[Tag]:
    """The names, and then each word's chance to be in one, which says more than its best label.

    A word takes the label of its first piece, which is the one that taggers are trained on.
    """
    words, bounds = reading.words.tolist(), reading.bounds.tolist()
    firsts = [piece for piece, word in enumerate(words) if not piece or word != words[piece - 1]]
    logits = reading.outputs[firsts]
    weights = np.exp(logits - logits.max(axis=1, keepdims=True)).tolist()
    tags, chances, is_open = list[Tag](), list[Tag](), False
    for first, after, own in zip(firsts, [*firsts[1:], len(words)], weights, strict=False):
        start, end, total = bounds[first][0], bounds[after - 1][1], sum(own)
        inside = 1 - own[labels.index("O")] / total if "O" in labels else 1
        if inside >= _LEAST_PROBABILITY:
            chances.append(Tag(start, end, ENTITY_PROBABILITY, inside))
        (position, kind), chance = _split_label(labels[own.index(max(own))]), 1 / total
        if kind == "O":
            is_open = False
            continue
        is_open = is_open and words[first] == words[first - 1] + 1
        if is_open and tags[-1].type == kind and position not in ("B", "S", "U"):
            tags[-1] = Tag(tags[-1].start, end, kind, min(tags[-1].confidence, chance))
        else:
            tags.append(Tag(start, end, kind, chance))
        is_open = position not in ("E", "L", "S", "U")
    return tags + chances
