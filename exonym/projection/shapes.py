"""Features of a span that need no signal, and those that all of a name's spans share."""

import numpy as np
import regex

from exonym.alignment.grid import Grid
from exonym.arrays import Flags, Floats, Ints, offsets_of
from exonym.case import fold_case
from exonym.corpus.bitext import Names, Side
from exonym.names.romanise import romanise
from exonym.projection.signals import Signals

_JOINING = regex.compile(r"[\p{Pd}·•・‧.&'’/]")
_NEIGHBOURS = 3


def shape_features(grid: Grid, name: Ints, start: Ints, end: Ints) -> Floats:
    atoms, source, names = grid.atoms, grid.bitext.source, grid.names
    types, ids = atoms.vocabulary(fold=False)

    def each(values: list[bool] | list[int]) -> Ints:
        return np.array(values, np.int64)[ids]

    def within(values: Ints | Flags) -> Floats:
        running = offsets_of(values)
        return np.asarray(running[end] - running[start], float)

    is_first = np.zeros(len(ids) + 1, bool)
    is_first[atoms.offsets] = True
    has_before, has_after = ~is_first[start], ~is_first[end]
    before, after = start - 1, end.clip(max=len(ids) - 1)
    is_upper, is_lower = (
        each([t[0].isupper() for t in types]),
        each([t[0].islower() for t in types]),
    )
    # A capital says little at the start of a sentence, or in a language that gives nouns one.
    is_marked = is_upper * ~is_first[:-1]
    joining = each([bool(_JOINING.fullmatch(t)) for t in types])
    is_latin = each([t.isascii() and t.isalnum() for t in types])
    touches = np.append(False, atoms.bounds[1:, 0] == atoms.bounds[:-1, 1]) & ~is_first[:-1]
    is_tied = touches & np.roll(touches, -1) & (joining > 0)
    word_starts = atoms.is_word & grid.starts_token
    commonness = np.log1p(np.bincount(ids) / len(atoms.texts) * 200)[ids] / 5

    words_before = offsets_of(source.is_word)
    name_words = (words_before[names.end] - words_before[names.start])[name]
    name_marks = (names.end - names.start)[name] - name_words
    name_letters = np.array([sum(map(str.isalnum, text)) for text in names.texts])[name]
    letters = within(each([max(len(romanise(t)), 1) for t in types]) * atoms.is_word)
    longer = np.log((letters + 2) / (name_letters + 2))
    more_words = np.log((within(word_starts) + 0.5) / (name_words + 0.5))
    bare = [regex.sub(r"\W", "", fold_case(text)) for text in names.texts]
    same = letters == name_letters
    same[same] = [
        regex.sub(r"\W", "", fold_case(atoms.cut(i, j))) == bare[n]
        for n, i, j in zip(name[same], start[same], end[same], strict=True)
    ]
    columns = [
        *(longer.clip(0, 2), (-longer).clip(0, 2), more_words.clip(0, 2), (-more_words).clip(0, 2)),
        (within(1 - atoms.is_word - joining) - name_marks).clip(0, 1),
        (within(joining) - name_marks).clip(0, 1),
        same,
        ~grid.starts_token[start],
        ~np.append(grid.starts_token, True)[end],
        *(is_marked[start], is_lower[start], is_marked[end - 1], is_lower[end - 1]),
        within(is_lower) / (end - start),
        *(has_before * is_marked[before], has_after * is_marked[after]),
        *(has_before * is_tied[before], has_after * is_tied[after]),
        ~has_before | ~atoms.is_word[before] | (is_latin[before] != is_latin[start]),
        ~has_after | ~atoms.is_word[after] | (is_latin[after] != is_latin[end - 1]),
        # A Latin gloss in brackets follows the name, and is not it.
        has_before
        * each([t in "(（[" for t in types])[before]
        * ~_in_brackets(source, names)[name],
        *(
            bond[edge]
            for bond in _bonds(ids, touches & atoms.is_word & np.roll(atoms.is_word, 1))
            for edge in (start, end)
        ),
        *(commonness[start], commonness[end - 1]),
        abs(_place(atoms, start, end) - _place(source, names.start, names.end)[name]),
    ]
    return np.array(columns, np.float32).T


def _bonds(ids: Ints, is_joined: Flags) -> list[Floats]:
    """For the gap before each atom, with no space in it: how surely the characters on one side
    bring those on the other, elsewhere in the shard. A name seldom ends at a strong bond."""

    def others(*shifts: int) -> Ints:
        grams = sum(
            np.roll(ids, -shift).astype(np.int64) << (20 * i) for i, shift in enumerate(shifts)
        )
        _, gram, counts = np.unique(grams, return_inverse=True, return_counts=True)
        return counts[gram] - 1

    if not is_joined.any():
        return [np.zeros(len(ids) + 1)] * 3
    shares = (
        others(-2, -1, 0) / (others(-2, -1) + 1),
        others(-1, 0, 1) / (others(0, 1) + 1),
        others(-1, 0) / np.sqrt((others(-1) + 1) * (others(0) + 1)),
    )
    return [np.append(share * is_joined, 0) for share in shares]


def _in_brackets(source: Side, names: Names) -> Flags:
    starts = zip(source.sentence_of[names.start], source.bounds[names.start, 0], strict=True)
    return np.array([source.texts[pair][:start].rstrip().endswith("(") for pair, start in starts])


def _place(side: Side, start: Ints, end: Ints) -> Floats:
    """How far through its sentence each run's middle lies."""
    sentence = side.sentence_of[start]
    return ((start + end) / 2 - side.offsets[sentence]) / side.lengths[sentence]


def context_features(signals: Signals) -> Floats:
    """For each name: is its pair a translation, and how far can each signal be trusted here?"""
    grid, evidence = signals.grid, signals.evidence
    pairs, total = grid.name_pairs, evidence.total()[0]
    window = np.ones(2 * _NEIGHBOURS + 1)
    around = (np.convolve(total, window)[_NEIGHBOURS:-_NEIGHBOURS] - total) / (2 * _NEIGHBOURS)
    encoded = np.zeros(len(total)) if signals.likeness is None else ~np.isnan(signals.likeness)
    known = np.zeros(len(grid.names))
    if theta := signals.thetas.get("lexical"):
        known = np.log1p(theta.source_totals[theta.source_ids[grid.names.end - 1]]).clip(max=3) / 3
    capitals = sum(text[1:] != text[1:].lower() for text in grid.atoms.texts) / len(total)
    with_names = len(set(pairs.tolist())) / len(total)
    # A name in a pair that the encoder passed over is judged as if there were no encoder.
    is_read = np.logical_or.reduceat(signals.encoded_rows, grid.name_rows[:-1])
    shared = [
        "lexical" in signals.links,
        is_read,
        "phonetic" in signals.links,
        evidence.word_trust / 4,
        is_read * evidence.meaning_trust / 5,
        is_read * signals.agreement("heard", "mutual"),
        signals.agreement("heard", "choosing"),
        is_read * signals.agreement("choosing", "mutual"),
        max(capitals - with_names, 0),
    ]
    columns = [
        *(part[0][pairs] / 3 for part in (evidence.lengths, evidence.numbers, evidence.words)),
        evidence.meaning[pairs] / 3,
        np.tanh(around[pairs] / 4),
        encoded[pairs],
        known,
        np.log(grid.names.end - grid.names.start).clip(max=1.6),
        [text.isupper() for text in grid.names.texts],
        grid.names.is_person,
        *(np.full(len(pairs), value) for value in shared),
    ]
    return np.array(columns, np.float32).T
