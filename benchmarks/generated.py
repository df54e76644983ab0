"""Generated input for the scale benchmarks."""

import random
import re
from collections import Counter
from itertools import islice, product
from string import ascii_lowercase

from common import read_lines, write_lines

from exonym.languages.codes import language_of

WORD = re.compile(r"[^\W\d_]{3,}")
HEAPS_EXPONENT = 0.55
SYLLABLES = [
    (a + b, c + d)
    for b, d in zip("aeiou", "аеиоу", strict=True)
    for a, c in zip("bdfgklmnprstvz", "бдфгклмнпрствз", strict=True)
]


def grown_news(data, folder, pairs):
    """The en-ru news, and copies of it. Each line ends with its copy's number, so none repeats.

    A copy puts its own syllable into the rare words of enough lines to follow Heaps' law, so
    frequent names grow more frequent while new ones keep coming.
    """
    sides = [read_lines(data / f"news/wmt.en-ru.{code}.gz") for code in ("en", "ru")]
    counts = [Counter(word for line in side for word in WORD.findall(line)) for side in sides]
    rare_share = sum(n <= 2 for n in counts[0].values()) / len(counts[0])
    for side, code in enumerate(("en", "ru")):
        lines = list(sides[side])
        for copy in range(2, -(-pairs // len(lines)) + 1):
            share = (copy**HEAPS_EXPONENT - (copy - 1) ** HEAPS_EXPONENT) / rare_share
            rng = random.Random(copy)
            for line in sides[side]:
                is_new = rng.random() < share
                line = _respelled(line, counts[side], SYLLABLES[copy][side]) if is_new else line
                lines.append(f"{line} ({copy})")
        write_lines(folder / f"grown.{code}", lines[:pairs])
    return folder


def _respelled(line, counts, syllable):
    return WORD.sub(lambda w: w[0] if counts[w[0]] > 2 else w[0][:2] + syllable + w[0][2:], line)


def small_languages(examples, folder, languages, pairs):
    """The sample's Russian under many language codes, marked so that no two share an artifact."""
    write_lines(folder / "small.en", read_lines(examples / "sample.en")[:pairs])
    for code in _codes(languages):
        lines = read_lines(examples / "sample.ru")[:pairs]
        write_lines(folder / f"small.{code}", [f"{line} {code}" for line in lines])


def shared_english(data, folder, languages, pairs):
    """The news under many language codes, each in an order of its own."""
    sides = (read_lines(data / f"news/wmt.en-ru.{code}.gz")[:pairs] for code in ("en", "ru"))
    lines = list(zip(*sides, strict=True))
    for code in _codes(languages):
        random.Random(code).shuffle(lines)
        write_lines(folder / f"news.en-{code}.en", [english for english, _ in lines])
        write_lines(folder / f"news.en-{code}.{code}", [f"{other} {code}" for _, other in lines])


def _codes(count):
    codes = ("".join(letters) for letters in product(ascii_lowercase, repeat=2))
    return islice((c for c in codes if c != "en" and language_of(c) == c), count)
