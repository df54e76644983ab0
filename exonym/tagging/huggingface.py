"""Tagging with a Hugging Face token classifier."""

from collections.abc import Sequence

import numpy as np

from exonym.neural.models import Model
from exonym.neural.network import Pieces, Reading, load
from exonym.tagging import Reads
from exonym.tagging.capitals import name_like_starts, near_words, ordinary_word_test
from exonym.tagging.headlines import recase
from exonym.tagging.tags import Phrases, Tag
from exonym.text.arrays import Floats, Ints


class HuggingFaceTagger:
    def __init__(self, model: Model, batch_tokens: int, reads: Reads, phrases: Phrases) -> None:
        self.network = load(model)
        self.batch_tokens, self.reads, self.phrases = batch_tokens, reads, phrases

    def tag(self, sentences: Sequence[str]) -> list[list[Tag]]:
        texts = [recase(sentence, self.network.tokenizer) for sentence in sentences]
        is_ordinary = ordinary_word_test(self.network.tokenizer)
        if self.reads == "everything" or is_ordinary is None:
            readings = self._read(dict(enumerate(self.network.split(texts))))
        else:
            starts = [name_like_starts(text, is_ordinary) for text in texts]
            rows = [row for row, found in enumerate(starts) if found]
            whole = dict(zip(rows, self.network.split([texts[row] for row in rows]), strict=True))
            readings = self._read_phrases(whole, starts) if self.reads == "phrases" else {}
            readings |= self._read({row: whole[row] for row in rows if row not in readings})
        tags = {row: decode(reading, self.network.labels) for row, reading in readings.items()}
        return [tags.get(row, []) for row in range(len(texts))]

    def _read(self, texts: dict[int, Pieces]) -> dict[int, Reading]:
        readings = self.network.read_pieces(list(texts.values()), self.batch_tokens)
        return dict(zip(texts, readings, strict=True))

    def _read_phrases(
        self, whole: dict[int, Pieces], starts: Sequence[list[int]]
    ) -> dict[int, Reading]:
        """The sentences whose names are clear from the words around their capitals."""
        cut = {
            row: pieces.only(near_words(pieces, starts[row], self.phrases.context))
            for row, pieces in whole.items()
        }
        shorter = {row: p for row, p in cut.items() if 0 < len(p.ids) < 0.8 * len(whole[row].ids)}
        return {
            row: reading
            for row, reading in self._read(shorter).items()
            if edge_confidence(reading, self.network.labels) >= self.phrases.confidence
        }


def _label_chances(reading: Reading) -> tuple[Ints, Floats]:
    """A word takes the label of its first piece, which is the one that taggers are trained on."""
    firsts = np.flatnonzero(np.diff(reading.words, prepend=-1))
    logits = reading.outputs[firsts]
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return firsts, weights / weights.sum(axis=1, keepdims=True)


def edge_confidence(reading: Reading, labels: Sequence[str]) -> float:
    """The least sure word's place in or outside a name, whatever the type. MISC is outside."""
    places = np.array(["O" if label.endswith("MISC") else label[0] for label in labels])
    by_place = _label_chances(reading)[1] @ (places[:, None] == places)
    return float(by_place.max(axis=1).min())


def decode(reading: Reading, labels: Sequence[str]) -> list[Tag]:
    if not len(reading.words):
        return []
    firsts, chances = _label_chances(reading)
    lasts = np.append(firsts[1:], len(reading.words)) - 1
    tags: list[Tag] = []
    is_open = False
    words = zip(firsts, lasts, chances.argmax(1).tolist(), chances.max(1), strict=True)
    for first, last, label, chance in words:
        position, _, kind = labels[label].rpartition("-")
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
