"""What a sample of a language's text shows of the forms of its words. It is learned once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import pyarrow as pa
import regex

from exonym.alignment.phonetic.posteriors import running_text_odds
from exonym.morphology.affixes import RECURS, REPEATED, Affixes, Table, count_endings, count_swaps
from exonym.morphology.alternations import Alternations, count_alternations
from exonym.morphology.dictionaries import Dictionary, Lemmas, is_known
from exonym.morphology.frames import Frames, count_frames
from exonym.morphology.options import Option
from exonym.morphology.paradigms import Paradigm
from exonym.morphology.subjects import Subjects, count_additions, count_subjects
from exonym.morphology.word_ends import count_name_ends, count_word_ends
from exonym.names.lattice import END, INSERT
from exonym.names.pair_hmm import PairHmm
from exonym.tagging.source import SourceLanguage
from exonym.text.case import fold_case

WORD = regex.compile(r"\w+")
_WORDS_KEPT = 200_000
_ENDING_PENALTY = 5  # how much less likely letters after the English sounds are made
_AGREEING_SHARE = 0.2  # if more of the inner words of phrases vary, they agree with the last
_MARKED_SHARE = 0.03  # if more names take an apostrophe, it marks endings, as in Turkish
_SELDOM = 0.16  # misplaced spans alone make this share of words seem to vary
_SHORTEST_PART = 3  # after a hyphen, anything shorter is an ending
_SCHEMA = pa.schema(
    {"table": pa.string(), "row": pa.string(), "column": pa.string(), "value": pa.float32()}
)


def count_words(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in WORD.findall(fold_case(text)))


def learn_morphology(paradigms: Sequence[Paradigm], words: Counter[str], owners: Table) -> pa.Table:
    """All the counts, as one long table. `owners` has the English names of each whole target."""
    as_subject: dict[str, float] = defaultdict(float)
    for form, usage in (item for paradigm in paradigms for item in paradigm.forms.items()):
        as_subject[form] += usage.as_subject
    tables: dict[str, Mapping[str, Mapping[str, float]]] = {
        "endings": count_endings(paradigms, backwards=False),
        "prefixes": count_endings(paradigms, backwards=True),
        "ending swaps": count_swaps(paradigms, backwards=False),
        "prefix swaps": count_swaps(paradigms, backwards=True),
        "subjects": count_subjects(paradigms),
        "additions": count_additions(paradigms),
        "frames": count_frames(paradigms),
        "alternations": count_alternations(words),
        "word ends": count_word_ends(words),
        "name ends": count_name_ends(paradigms),
        "owners": owners,
        "words": {"all": words, "as subject": as_subject},
        "traits": {"uninflected": _uninflected_kinds(paradigms), "language": _traits(paradigms)},
    }
    rows = [
        (name, row, column, value)
        for name, table in tables.items()
        for row, own in table.items()
        for column, value in own.items()
        if value
    ]
    return pa.table(list(zip(*rows, strict=True)) or [()] * len(_SCHEMA), schema=_SCHEMA)


def _uninflected_kinds(paradigms: Sequence[Paradigm]) -> dict[str, float]:
    """The kinds of word whose ending seldom changes between mentions, as all kinds in Hindi."""
    repeated = [paradigm for paradigm in paradigms if paradigm.count > REPEATED]
    totals = Counter(paradigm.kind for paradigm in repeated)
    varied = Counter(p.kind for p in repeated if len({form[-2:] for form in p.forms}) > 1)
    return {kind: float((varied[kind] + 2) / (n + 4) < _SELDOM) for kind, n in totals.items()}


def _traits(paradigms: Sequence[Paradigm]) -> dict[str, float]:
    inner = [p for p in paradigms if not (p.is_last or p.is_person) and p.count > REPEATED]
    marked = sum(
        any(form.startswith((f"{p.english}'", f"{p.english}’")) for form in p.forms)
        for p in paradigms
    )
    extended = sum(
        any(form != p.english and form.startswith(p.english) for form in p.forms)
        for p in paradigms
        if p.english
    )
    marks_endings = marked > _MARKED_SHARE * len(paradigms)
    return {
        "words agree": float(sum(len(p.forms) > 1 for p in inner) > _AGREEING_SHARE * len(inner)),
        "marks endings": float(marks_endings),
        "mostly marks endings": float(marks_endings and marked > 0.5 * extended),
    }


class Morphology:
    """What `learn_morphology` counted, with the dictionary, the rules and the sounds."""

    def __init__(
        self, learned: pa.Table, hmm: PairHmm | None, dictionary: Dictionary, source: SourceLanguage
    ) -> None:
        self.hmm, self.source = hmm, source
        self.dictionary: Dictionary = dictionary
        self.inflection = dictionary.language.inflection
        if hmm:
            odds = running_text_odds(hmm, across_words=False)
            # The model learned from inflected words, and takes an ending too lightly.
            transitions = odds.transitions.copy()
            transitions[INSERT, END] /= _ENDING_PENALTY
            self.odds = odds._replace(transitions=transitions)
        tables: dict[str, Table] = defaultdict(dict)
        for name, row, column, value in zip(*learned.to_pydict().values(), strict=True):
            tables[name].setdefault(row, {})[column] = value
        self.vocabulary = Counter(tables["words"].get("all", {}))
        self.as_subject = tables["words"].get("as subject", {})
        self.sides = [
            Affixes(tables["endings"], tables["ending swaps"], self.vocabulary, backwards=False),
            Affixes(tables["prefixes"], tables["prefix swaps"], self.vocabulary, backwards=True),
        ]
        self.subjects = Subjects(tables["subjects"], tables["additions"])
        self.frames = Frames(tables["frames"])
        self.alternations = Alternations(tables["alternations"])
        self.word_ends, self.name_ends = tables["word ends"], tables["name ends"]
        self.owners = tables["owners"]  # for each form, the English names that it stood for
        self.lemmas = lru_cache(_WORDS_KEPT)(self._lemmas)
        self.bases = self.inflection.bases
        self.uninflected = set(tables["traits"].get("uninflected", ()))
        traits = tables["traits"].get("language", {})
        self.words_agree = "words agree" in traits
        self.marks_endings = "marks endings" in traits
        self.mostly_marks_endings = "mostly marks endings" in traits

    def is_attested(self, word: str) -> bool:
        """Whether the corpus or a word list has the word, or its part after the last hyphen."""
        last = word.rpartition("-")[2]
        return last in self.vocabulary or is_known(self.dictionary, last)

    def inflects_to(self, base: str, form: str) -> bool:
        """Whether the language's file or its dictionary gives `base` for `form`."""
        return base == form or base in self.bases(form) or base in self.lemmas(form)

    def alternates_with(self, one: str, other: str) -> bool:
        """Whether other words of the corpus differ as these two do."""
        edit = Option.between(one, other)
        if self.sides[edit.side].swapped(edit.cut, edit.restored) >= RECURS:
            return True
        return not edit.side and bool(self.alternations.stems_with(one, other))

    def _lemmas(self, word: str) -> Lemmas:
        """Of a word with hyphens, only the last part need be known."""
        front, _, last = word.rpartition("-")
        if any(whole := self.dictionary.lemmas(word)) or not front or len(last) < _SHORTEST_PART:
            return whole
        return Lemmas(*(lemma and f"{front}-{lemma}" for lemma in self.dictionary.lemmas(last)))
