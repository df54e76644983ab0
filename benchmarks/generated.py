"""Generated input for the scale benchmarks."""

import random
import re
from collections import Counter
from itertools import islice, product
from string import ascii_lowercase

import numpy as np
import pyarrow as pa
from common import read_lines, write_lines

from exonym.alignment.theta import counts_table
from exonym.store.partitions import put_keyed
from exonym.text.arrays import hash_texts
from exonym.text.languages import language_of

WORD = re.compile(r"[^\W\d_]{3,}")
HEAPS_EXPONENT = 0.55
SYLLABLES = [
    (a + b, c + d)
    for b, d in zip("aeiou", "аеиоу", strict=True)
    for a, c in zip("bdfgklmnprstvz", "бдфгклмнпрствз", strict=True)
]


def tenfold_news(data, folder):
    """Ten copies of the en-ru news. Each line ends with its copy's number, so none repeats.

    A copy puts its own syllable into the rare words of enough lines to follow Heaps' law.
    Returns the English word types in one copy and in all.
    """
    sides = [read_lines(data / f"news/wmt.en-ru.{code}.gz") for code in ("en", "ru")]
    counts = [Counter(word for line in side for word in WORD.findall(line)) for side in sides]
    rare_share = sum(n <= 2 for n in counts[0].values()) / len(counts[0])
    for side, code in enumerate(("en", "ru")):
        lines = list(sides[side])
        for copy in range(2, 11):
            share = (copy**HEAPS_EXPONENT - (copy - 1) ** HEAPS_EXPONENT) / rare_share
            rng = random.Random(copy)
            for line in sides[side]:
                is_new = rng.random() < share
                line = _respelled(line, counts[side], SYLLABLES[copy][side]) if is_new else line
                lines.append(f"{line} ({copy})")
        write_lines(folder / f"tenfold.{code}", lines)
    english = read_lines(folder / "tenfold.en")
    return len(counts[0]), len({word for line in english for word in WORD.findall(line)})


def _respelled(line, counts, syllable):
    return WORD.sub(lambda w: w[0] if counts[w[0]] > 2 else w[0][:2] + syllable + w[0][2:], line)


def small_languages(examples, folder, languages, pairs):
    """The sample's Russian under many language codes, marked so that no two share an artifact."""
    codes = ("".join(letters) for letters in product(ascii_lowercase, repeat=2))
    known = (c for c in codes if c != "en" and language_of(c) == c)
    write_lines(folder / "small.en", read_lines(examples / "sample.en")[:pairs])
    for code in islice(known, languages):
        lines = read_lines(examples / "sample.ru")[:pairs]
        write_lines(folder / f"small.{code}", [f"{line} {code}" for line in lines])


def link_counts(store, rng, pairs):
    """One shard's counts: 20 links a pair, Zipfian words, and a long tail of translations."""
    source = rng.zipf(1.25, 20 * pairs).astype(np.uint64)
    target = source * np.uint64(1000) + rng.zipf(1.6, len(source)).astype(np.uint64)
    scatter = np.uint64(0x9E3779B97F4A7C15)
    return put_keyed(store, counts_table(source * scatter, target * scatter, np.ones(len(source))))


def mentions(store, rng, pairs):
    """One shard's mentions: one a pair, of Zipfian names, each with one of four endings."""
    numbers = (rng.pareto(0.3, pairs) * 100).clip(max=1e15).astype(int) + len(SYLLABLES) ** 2
    names = [_name(number) for number in numbers.tolist()]
    sources = [name[0] for name in names]
    endings = rng.choice(["", "м", "ной", "х"], pairs)
    targets = [name[1] + ending for name, ending in zip(names, endings, strict=True)]
    rest = [f" was named in report {n}, as was said later." for n in rng.integers(1e9, size=pairs)]
    sure = pa.array(rng.beta(8, 1, pairs), pa.float32())
    columns = {
        "key": hash_texts(source.lower() for source in sources),
        "source": sources,
        "target": targets,
        "type": ["LOC"] * pairs,
        "label": ["LOC"] * pairs,
        "source_text": [name + 2 * tail for name, tail in zip(sources, rest, strict=True)],
        "target_text": [name + 2 * tail for name, tail in zip(targets, rest, strict=True)],
        **dict.fromkeys(("source_start", "start"), [0] * pairs),
        "source_end": list(map(len, sources)),
        "end": list(map(len, targets)),
        **dict.fromkeys(
            ("confidence", "chance", "overlap_chance", "lexical", "semantic", "phonetic"), sure
        ),
        **dict.fromkeys(("cosine", "recurrence", "parallel"), sure),
    }
    return put_keyed(store, pa.table(columns))


def _name(number):
    syllables = []
    while number:
        number, digit = divmod(number, len(SYLLABLES))
        syllables.append(SYLLABLES[digit])
    return ["".join(side).title() for side in zip(*syllables, strict=True)]
