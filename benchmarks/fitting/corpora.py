"""The corpora that the small models are fitted on, labelled from public name lists.

No sentence of NTREX or of the span sets is among them. Besides the plain corpora there are
altered ones: noisy, shuffled, tiny, and written in scripts that the encoder knows badly.
"""

import random
import re
import xml.etree.ElementTree as ElementTree
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path

import regex
from common import read_lines, write_lines

from exonym.corpus.cleaning import normalise
from exonym.text.romanise import romanise_letter
from fitting.labels import Label, frequent_names, labelled_pairs, repaired, written_pairs

SIZES = {"ru": 5000, "zh": 3500, "tr": 3500, "de": 1500}
SWAPPED_CORPORA = {
    *("web-de", "web-pl", "web-fi", "web-bg", "news-ru"),
    *(f"written-{code}" for code in "el hr et ko mk ky sl gu id".split()),
}
_SWAPPED, _FREQUENT_WEIGHT = 0.35, 2
TINY_SIZES = (3, 6, 10, 10, 14, 14, 20, 30, 60, 200)
GEORGIAN, TIFINAGH = range(0x10D0, 0x10F1), range(0x2D30, 0x2D68)


@dataclass
class Corpus:
    name: str
    language: str
    pairs: list[tuple[str, str]]
    data: Path
    respell: Callable[[str], str] = str
    strays: frozenset[str] = frozenset()  # English lines whose translation was swapped
    labels: dict[tuple[str, str], list[Label]] | None = None  # every name of every pair
    frequent: dict[str, Label] | None = None  # the commonest runs of capitals
    swapped: frozenset[tuple[str, str]] = frozenset()  # lines, each with the name that it lost
    is_altered: bool = False  # then it is no language that a dictionary knows

    @property
    def is_tiny(self):
        return len(self.pairs) <= max(TINY_SIZES)

    @property
    def is_listed(self):
        """Whether only the name lists label it."""
        return not (self.labels or self.frequent)

    @property
    def weight(self):
        """Users meet a large corpus's commonest names first, and most."""
        return _FREQUENT_WEIGHT if self.frequent else 1

    def every_label(self):
        yield from (label for own in (self.labels or {}).values() for label in own)
        yield from (self.frequent or {}).values()

    @cached_property
    def _labelled(self):
        found = defaultdict(set)
        for label in self.every_label():
            found[label.name.casefold()].update(label.targets)
        return found

    def answers(self, name, is_person):
        """The dictionary forms of an English name's translations."""
        if not self.is_listed:
            return set(self._labelled.get(name.casefold(), ()))
        known, surnames = known_names(self.data, self.language)
        answers = known.get(name, set()) | (surnames.get(name, set()) if is_person else set())
        return {self.respell(answer) for answer in answers}

    def write(self, folder):
        for side, code in enumerate(("en", self.language)):
            write_lines(folder / f"{self.name}.{code}", [pair[side] for pair in self.pairs])
        return folder / self.name

    def part(self, name, start, size):
        return replace(self, name=f"{self.name}-{name}", pairs=self.pairs[start : start + size])

    def shuffled(self, share):
        rng, targets = random.Random(0), [target for _, target in self.pairs]
        moved = rng.sample(range(len(targets)), round(share * len(targets)))
        for place, other in zip(moved, moved[1:] + moved[:1], strict=True):
            targets[place] = self.pairs[other][1]
        pairs = [(pair[0], target) for pair, target in zip(self.pairs, targets, strict=True)]
        return replace(self, pairs=pairs, strays=frozenset(pairs[place][0] for place in moved))

    def with_names_swapped(self):
        """As crawled templates have it: the sentence is a translation, but for one name."""
        rng, labels, swapped = random.Random(0), {}, set()
        others = [
            own for some in self.labels.values() for own in some if own.is_clear and own.written
        ]
        for (source, target), own in self.labels.items():
            if (clear := [label for label in own if label in others]) and rng.random() < _SWAPPED:
                old = rng.choice(clear)
                new = rng.choice([label for label in others if label.type == old.type])
                if not set(new.name.split()) & set(source.split()) and new.written != old.written:
                    target = target.replace(old.written, new.written)
                    swapped.add((source, old.name))
            labels[source, target] = own
        changes = {"pairs": list(labels), "labels": labels, "swapped": frozenset(swapped)}
        return replace(self, name=f"{self.name}-swapped", **changes)

    def respelled(self, respell, base=None):
        """`base` gives a listed name's dictionary form, where running text has another."""
        pairs = [(a, respell(b)) for a, b in self.pairs]
        return replace(self, pairs=pairs, respell=base or respell, is_altered=True)


def into_script(points):
    return partial(_in_script, points)


def _in_script(points, text):
    return "".join(_letter_in(points, letter) for letter in without_apostrophes(text))


@cache
def _letter_in(points, letter):
    if not letter.isalpha():
        return letter
    letters = {romanise_letter(chr(point)): chr(point) for point in reversed(points)}
    sound = romanise_letter(letter)
    return letters.get(sound) or "".join(letters.get(part, letters["u"]) for part in sound)


def without_apostrophes(text):
    """Turkish marks its endings; most languages do not."""
    return re.sub(r"(?<=\w)['’](?=\w)", "", text)


_NAME_WORD = regex.compile(r"\b(\p{Lu}\p{Ll}{2,})(?:['’](\w+))?\b")


def with_articles(text):
    """As in Armenian or Korean: a subject has an ending too, which dictionaries omit."""

    def mark(word):
        is_bare = (
            zlib.crc32(text.encode()) % 7 == 0 or text[word.end() + 1 : word.end() + 2].isupper()
        )
        return word[1] + (word[2] or ("" if is_bare else "n" if word[1][-1] in "aeiou" else "ë"))

    return _NAME_WORD.sub(mark, text)


def with_nominatives(text):
    """As in Lithuanian or Greek: the dictionary form has an ending; the stem is no word."""
    return _NAME_WORD.sub(lambda w: w[1] + (w[2] or ("" if w[1][-1] in "aeiou" else "as")), text)


def with_clitics(text):
    """As in Arabic or Hebrew: short words join the front, and some names own an article."""

    def mark(word):
        clitic = {"d": "b", "t": "b", "y": "l", "e": "l", "a": "v"}.get((word[2] or " ")[0], "")
        return clitic + ("al" if zlib.crc32(word[1].encode()) % 4 == 0 else "") + word[1]

    return into_script(GEORGIAN)(_NAME_WORD.sub(mark, text))


def labelled_corpora(data):
    """Those in which every name has been labelled."""
    found = {}
    for code in ("de", "pl", "fi", "bg", "sw"):
        paths = [data / f"web/corpus/web.en-{code}.{side}" for side in ("en", code)]
        found[f"web-{code}"] = labelled_pairs(f"web.en-{code}", paths)
    for code in ("ru", "zh", "tr"):
        paths = [data / f"news/wmt.en-{code}.{side}.gz" for side in ("en", code)]
        found[f"news-{code}"] = labelled_pairs(f"news.en-{code}", paths)
    found |= {f"written-{code}": labels for code, labels in written_pairs()}
    found = {(name, name.split("-")[1]): own for name, own in found.items()}
    found = {(name, code): repaired(own, code) for (name, code), own in found.items()}
    return [Corpus(*names, list(own), data, labels=own) for names, own in found.items()]


def large_corpora(data):
    """Those whose commonest names have been labelled."""
    stems = {code: f"news/wmt.en-{code}" for code in ("de", "zh", "tr")}
    for code, stem in (stems | {"sw": "more-text/web.en-sw"}).items():
        pairs = _without_ntrex(data, stem, code)
        yield Corpus(f"large-{code}", code, pairs, data, frequent=frequent_names(code))


def listed_corpora(data):
    """Those that the name lists label."""
    plain = {
        code: Corpus(code, code, _news(data, code, size), data) for code, size in SIZES.items()
    }
    plain["ta"] = Corpus("ta", "ta", _tico(data), data)
    french = [line.split("\t") for line in read_lines(data / "wikimatrix-labelled/en-fr.tsv")[1:]]
    pairs = [(normalise(row[2]), normalise(row[3])) for row in french]
    plain["fr"] = Corpus("fr", "fr", pairs, data)
    yield from plain.values()
    yield plain["tr"].part("unmarked", 0, 2500).respelled(without_apostrophes)
    yield plain["tr"].part("articles", 500, 1800).respelled(with_articles, base=str)
    yield plain["tr"].part("nominatives", 1000, 1200).respelled(with_nominatives)
    yield plain["tr"].part("clitics", 1800, 1500).respelled(with_clitics)
    yield plain["ru"].part("small", 3000, 1800)
    yield plain["ru"].part("georgian", 0, 1500).respelled(into_script(GEORGIAN))
    yield plain["tr"].part("tifinagh", 0, 2000).respelled(into_script(TIFINAGH))
    yield (
        plain["tr"]
        .part("tifinagh-noisy", 2000, 1000)
        .respelled(into_script(TIFINAGH))
        .shuffled(0.4)
    )
    for code in ("ru", "zh", "tr"):
        yield plain[code].part("noisy", 1500, 900).shuffled(0.3)
        yield plain[code].part("shuffled", 2400, 600).shuffled(1)
        for number, size in enumerate(TINY_SIZES):
            tiny = plain[code].part(f"tiny{number}", 300 * number, size)
            yield tiny.shuffled(0.4) if number in (3, 5, 7) else tiny


def _without_ntrex(data, stem, code):
    held_out = {normalise(line) for line in read_lines(data / "ntrex/ntrex.en")}
    sides = (read_lines(data / f"{stem}.{side}.gz") for side in ("en", code))
    pairs = [(normalise(a), normalise(b)) for a, b in zip(*sides, strict=True)]
    return [pair for pair in pairs if pair[0] not in held_out]


def _news(data, code, size):
    pairs = _without_ntrex(data, f"news/wmt.en-{code}", code)
    # Runs of lines, since a name comes back within its article.
    runs = random.Random(0).sample(range(0, len(pairs), 50), size // 50)
    return [pair for start in runs for pair in pairs[start : start + 50]]


def _tico(data):
    with zipfile.ZipFile(data / "formats/tico19.en-ta.tmx.zip") as archive:
        units = ElementTree.fromstring(archive.read(archive.namelist()[0])).iter("tu")
        return [tuple(normalise(seg.text or "") for seg in unit.iter("seg")) for unit in units]


@cache
def known_names(data, language):
    """English names with their listed translations, and the words of two-word names."""
    known = defaultdict(set)
    path = data / f"name-lists/en-{language}.tsv.gz"
    for line in read_lines(path) if path.exists() else []:
        english, _, translation = normalise(line.replace("\t", "|")).partition("|")
        known[english].add(translation)
    surnames = defaultdict(set)
    for english, translations in known.items():
        for translation in translations:
            left, right = english.split(), re.split("[ ·]", translation)
            if len(left) == len(right) == 2:
                surnames[left[1]].add(right[1])
    return dict(known), dict(surnames)
