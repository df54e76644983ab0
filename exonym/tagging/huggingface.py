"""Tagging with a Hugging Face token classifier."""

from collections.abc import Sequence

import numpy as np

from exonym.neural.models import Model
from exonym.neural.network import Reading, load
from exonym.tagging.headlines import recase
from exonym.tagging.tags import Tag


class HuggingFaceTagger:
    def __init__(self, model: Model, batch_tokens: int) -> None:
        self.network = load(model)
        self.batch_tokens = batch_tokens

    def tag(self, sentences: Sequence[str]) -> list[list[Tag]]:
        texts = [recase(sentence, self.network.tokenizer) for sentence in sentences]
        readings = self.network.read(texts, self.batch_tokens)
        return [decode(reading, self.network.labels) for reading in readings]


def decode(reading: Reading, labels: Sequence[str]) -> list[Tag]:
    """A word takes the label of its first piece, which is the one that taggers are trained on."""
    if not len(reading.words):
        return []
    firsts = np.flatnonzero(np.diff(reading.words, prepend=-1))
    lasts = np.append(firsts[1:], len(reading.words)) - 1
    logits = reading.outputs[firsts]
    chances = 1 / np.exp(logits - logits.max(axis=1, keepdims=True)).sum(axis=1)
    tags: list[Tag] = []
    is_open = False
    for first, last, label, chance in zip(firsts, lasts, logits.argmax(1), chances, strict=True):
        position, _, kind = labels[label].rpartition("-")
        if kind == "O":
            is_open = False
            continue
        start, end = int(reading.bounds[first, 0]), int(reading.bounds[last, 1])
        if is_open and tags[-1].type == kind and position not in ("B", "S", "U"):
            tags[-1] = Tag(tags[-1].start, end, kind, min(tags[-1].confidence, float(chance)))
        else:
            tags.append(Tag(start, end, kind, float(chance)))
        is_open = position not in ("E", "L", "S", "U")
    return tags
