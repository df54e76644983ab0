"""Features of a candidate span that need no signal: its length, capitals and edges."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import regex

from exonym.alignment.grid import Grid
from exonym.corpus.bitext import Side
from exonym.scoring.features import Feature
from exonym.text.arrays import Flags, Floats, Ints, offsets_of
from exonym.text.case import fold_case
from exonym.text.romanise import romanise

_JOINING = regex.compile(r"[\p{Pd}·•・‧.&'’/]")
_SCRIPTS = [regex.compile(p) for p in (r"\p{Hiragana}", r"[\p{Katakana}ー]", r"\p{Han}")]
_NO_LETTER = regex.compile(r"\W")
_SENTENCES_PER_RATE = 200  # a word's commonness is its count in this many sentences


class Shapes:
    """Candidate spans by their atoms. Each array has a value for every span or every atom."""

    def __init__(self, grid: Grid, name: Ints, start: Ints, end: Ints, quote_ends: Ints) -> None:
        self.quote_ends = quote_ends
        self.grid, self.name, self.start, self.end = grid, name, start, end
        atoms, names = grid.atoms, grid.names
        self.types, self.ids = atoms.spellings
        is_first = np.zeros(len(self.ids) + 1, bool)
        is_first[atoms.offsets] = True
        self.has_before, self.has_after = ~is_first[start], ~is_first[end]
        self.before, self.after = start - 1, end.clip(max=len(self.ids) - 1)
        self.is_lower = self.each(lambda atom: atom[0].islower())
        # A capital says little at the start of a sentence.
        self.is_capital = self.each(lambda atom: atom[0].isupper()) * ~is_first[:-1]
        self.is_joining = self.each(lambda atom: bool(_JOINING.fullmatch(atom)))
        self.is_latin = self.each(lambda atom: atom.isascii() and atom.isalnum())
        self.touches = np.append(False, atoms.bounds[1:, 0] == atoms.bounds[:-1, 1])
        self.touches &= ~is_first[:-1]
        self.is_tied = self.touches & np.roll(self.touches, -1) & (self.is_joining > 0)
        rates = np.bincount(self.ids) / len(atoms.texts) * _SENTENCES_PER_RATE
        self.commonness = np.log1p(rates)[self.ids] / 5
        words_before = offsets_of(grid.bitext.source.is_word)
        name_words = (words_before[names.end] - words_before[names.start])[name]
        self.name_marks = (names.end - names.start)[name] - name_words
        self.name_letters = np.array([sum(map(str.isalnum, text)) for text in names.texts])[name]
        self.letters = self.within(self.each(lambda a: max(len(romanise(a)), 1)) * atoms.is_word)
        self.letter_ratio = np.log((self.letters + 2) / (self.name_letters + 2))
        words = self.within(atoms.is_word & grid.starts_token)
        self.word_ratio = np.log((words + 0.5) / (name_words + 0.5))

    def each(self, measure: Callable[[str], int]) -> Ints:
        return np.array([measure(atom) for atom in self.types], np.int64)[self.ids]

    def within(self, values: Ints | Flags) -> Floats:
        running = offsets_of(values)
        return np.asarray(running[self.end] - running[self.start], float)

    @cached_property
    def scripts(self) -> Ints:
        return self.each(
            lambda atom: next((i for i, p in enumerate(_SCRIPTS) if p.match(atom)), -1)
        )

    @cached_property
    def bonds(self) -> list[Floats]:
        """For the gap before each atom, with no space in it: how surely the characters on one
        side bring those on the other, elsewhere in the shard."""
        is_word = self.grid.atoms.is_word
        is_joined = self.touches & is_word & np.roll(is_word, 1)

        def others(*shifts: int) -> Ints:
            grams = sum(
                np.roll(self.ids, -shift).astype(np.int64) << (20 * i)
                for i, shift in enumerate(shifts)
            )
            _, gram, counts = np.unique(grams, return_inverse=True, return_counts=True)
            return counts[gram] - 1

        if not is_joined.any():
            return [np.zeros(len(self.ids) + 1)] * 2
        shares = (
            others(-2, -1, 0) / (others(-2, -1) + 1),
            others(-1, 0, 1) / (others(0, 1) + 1),
        )
        return [np.append(share * is_joined, 0) for share in shares]


def _is_copy(s: Shapes) -> Flags:
    bare = [_NO_LETTER.sub("", fold_case(text)) for text in s.grid.names.texts]
    same: Flags = s.letters == s.name_letters
    same[same] = [
        _NO_LETTER.sub("", fold_case(s.grid.atoms.cut(i, j))) == bare[n]
        for n, i, j in zip(s.name[same], s.start[same], s.end[same], strict=True)
    ]
    return same


def _is_break(s: Shapes, has_neighbour: Flags, neighbour: Ints, edge: Ints) -> Flags:
    changes_script = s.is_latin[neighbour] != s.is_latin[edge]
    return np.asarray(~has_neighbour | ~s.grid.atoms.is_word[neighbour] | changes_script)


def _is_gloss(s: Shapes) -> Ints:
    source, names = s.grid.bitext.source, s.grid.names
    starts = zip(source.sentence_of[names.start], source.bounds[names.start, 0], strict=True)
    in_brackets = np.array([source.texts[p][:start].rstrip().endswith("(") for p, start in starts])
    opens = s.each(lambda atom: atom in "(（[")[s.before]
    return np.asarray(s.has_before * opens * ~in_brackets[s.name])


def _displacement(s: Shapes) -> Floats:
    def middle(side: Side, start: Ints, end: Ints) -> Floats:
        sentence = side.sentence_of[start]
        return ((start + end) / 2 - side.offsets[sentence]) / side.lengths[sentence]

    english = middle(s.grid.bitext.source, s.grid.names.start, s.grid.names.end)
    return abs(middle(s.grid.atoms, s.start, s.end) - english[s.name])


def _is_in_quotes(s: Shapes) -> Flags:
    """Whether the span is only a part of what is quoted."""
    reach = np.maximum.accumulate(s.quote_ends)
    return np.asarray((reach[s.start] > s.start) & (s.quote_ends[s.start] != s.end))


def _english_is_quoted(s: Shapes) -> Flags:
    source, names = s.grid.bitext.source, s.grid.names
    starts = zip(source.sentence_of[names.start], source.bounds[names.start, 0], strict=True)
    inside = [sum(map(source.texts[p][:start].count, '"“”')) % 2 for p, start in starts]
    return np.array(inside, bool)[s.name]


def _script_changes(s: Shapes, neighbour: Ints, edge: Ints) -> Flags:
    return np.asarray(s.scripts[neighbour] != s.scripts[edge])


def _numbers_differ(s: Shapes) -> Flags:
    has_number = np.array([any(map(str.isdigit, text)) for text in s.grid.names.texts])[s.name]
    return np.asarray(has_number != (s.within(s.each(lambda a: any(map(str.isdigit, a)))) > 0))


def _bond(kind: int, name: str, edge: str) -> Feature[Shapes]:
    reason = "A name seldom ends between characters that belong together."
    return Feature(f"{name} bond at {edge}", reason, lambda s: s.bonds[kind][getattr(s, edge)])


F = Feature[Shapes]
SHAPE_FEATURES = [
    F("more letters", "A translation is about as long as its name.",
      lambda s: s.letter_ratio.clip(0, 2)),
    F("fewer letters", "A short span is often a fragment.",
      lambda s: (-s.letter_ratio).clip(0, 2)),
    F("more words", "Extra words are often neighbours.",
      lambda s: s.word_ratio.clip(0, 2)),
    F("fewer words", "A span with fewer words than the name often lacks one.",
      lambda s: (-s.word_ratio).clip(0, 2)),
    F("stray punctuation", "A name seldom crosses a comma that the English lacks.",
      lambda s: (s.within(1 - s.grid.atoms.is_word - s.is_joining) - s.name_marks).clip(0, 1)),
    F("added joining mark", "Hyphens and dots join the words of a name.",
      lambda s: (s.within(s.is_joining) - s.name_marks).clip(0, 1)),
    F("copy", "Many names are left as they are.", _is_copy),
    F("starts inside a word", "A name seldom starts inside one of ICU's words.",
      lambda s: ~s.grid.starts_token[s.start]),
    F("ends inside a word", "A name seldom ends inside one of ICU's words.",
      lambda s: ~np.append(s.grid.starts_token, True)[s.end]),
    F("first is capital", "A name's first word usually has a capital.",
      lambda s: s.is_capital[s.start]),
    F("first is lower case", "An ordinary word seldom opens a name.",
      lambda s: s.is_lower[s.start]),
    F("last is capital", "A name's last word often has a capital.",
      lambda s: s.is_capital[s.end - 1]),
    F("last is lower case", "Some languages capitalise only a name's first word.",
      lambda s: s.is_lower[s.end - 1]),
    F("share in lower case", "A run of ordinary words is no name.",
      lambda s: s.within(s.is_lower) / (s.end - s.start)),
    F("capital before", "A capital just before the span suggests that the name starts earlier.",
      lambda s: s.has_before * s.is_capital[s.before]),
    F("capital after", "A capital just after the span suggests that the name goes on.",
      lambda s: s.has_after * s.is_capital[s.after]),
    F("joined after", "A hyphen ties the span to the word after.",
      lambda s: s.has_after * s.is_tied[s.after]),
    F("break before", "A name often starts after punctuation or a change of script.",
      lambda s: _is_break(s, s.has_before, s.before, s.start)),
    F("break after", "A name often ends before punctuation or a change of script.",
      lambda s: _is_break(s, s.has_after, s.after, s.end - 1)),
    F("quoted", "Quotes and title marks show a title's edges.",
      lambda s: s.quote_ends[s.start] == s.end),
    F("part of a quote", "A span that is only part of a quotation is often a fragment.",
      lambda s: _is_in_quotes(s) & ~_english_is_quoted(s)),
    F("script changes before", "A Japanese name often starts where the script changes.",
      lambda s: _script_changes(s, s.before, s.start)),
    F("script changes after", "A Japanese name often ends where the script changes.",
      lambda s: _script_changes(s, s.after, s.end - 1)),
    F("numbers differ", "A name's number is in its translation too.", _numbers_differ),
    F("gloss", "The English name in brackets is a gloss, and not the translation.", _is_gloss),
    *(_bond(kind, name, edge)
      for kind, name in enumerate(("forward", "backward")) for edge in ("start", "end")),
    F("last is common", "Function words lie outside names.", lambda s: s.commonness[s.end - 1]),
    F("displacement", "A name stands in about the same part of both sentences.", _displacement),
]  # fmt: skip
