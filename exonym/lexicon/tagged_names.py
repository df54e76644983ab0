"""Which of a sentence pair's mentions are names, by what the finished lexicon says of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from exonym.corpus.bitext import Bitext, Side
from exonym.lexicon.entries import NO_NAME, Entry
from exonym.projection.labels import LEAST_CHANCE
from exonym.tagging import OTHER_TYPE
from exonym.text.case import fold_case

COLUMNS = ("variants", "reason", "sense", "mined")  # of an entry, besides those of lexicon.tsv
UNPLACED = "sentence pairs with a name that is not placed surely"
DOUBTFUL = "sentence pairs with words that may be a name"
UNMATCHED = "sentence pairs with a name that only the translation has"
_SURE_CHANCE = 0.6  # for a span whose row is withheld; a kept row vouches for a less likely one
_MAY_BE_NAME = 0.15  # the score of a row that is withheld as perhaps no name
_TAGGED_SURELY = 0.5
_WELL_KNOWN = 3  # mentions; a rarer form may be an accident
_LONGEST_FORM = 6  # tokens
Mention = Mapping[str, Any]  # a row of `mentions_table`
Verdict = Literal["name", "doubt", "none"]


class TaggedName(NamedTuple):
    type: str
    source_start: int
    source_end: int
    target_start: int
    target_end: int
    entry: str  # the target of its row
    score: float


class _Row(NamedTuple):
    target: str
    type: str | None  # None where each mention keeps the type that the tagger gave it
    score: float
    is_kept: bool
    is_chosen: bool


class _Name(NamedTuple):
    verdict: Verdict
    type: str
    has_capital: bool  # in its best target
    rows: dict[str, _Row]  # by the forms that stood in the text


class NameTagger:
    """Names of other `types` are no names. One whose row is not `chosen` counts as not placed.

    `is_by_sentence` says that the tagger read each mention, so its type is better than the row's.
    """

    def __init__(
        self,
        entries: Iterable[Entry],
        chosen: Callable[[Entry], bool],
        types: Collection[str],
        is_by_sentence: bool,
    ) -> None:
        self._types, self._is_by_sentence = types, is_by_sentence
        self._names: dict[str, _Name] = {}
        self._forms: set[str] = set()
        for source, group in groupby(entries, itemgetter("source")):
            rows = sorted(group, key=lambda row: not row["kept"])
            name = self._names[source] = self._name_of(rows, chosen)
            self._names.setdefault(fold_case(source), name)
            for row in rows:
                if row["kept"] and row["type"] in types:
                    forms = (own["text"] for own in row["variants"] if own["count"] >= _WELL_KNOWN)
                    self._forms.update(form for form in forms if form[1:] and not form.islower())

    def tag(
        self, bitext: Bitext, mentions: Iterable[Mention]
    ) -> Iterable[tuple[list[TaggedName], str]]:
        """Each pair's placed names, and why the pair is not safe to train on, if it is not."""
        by_pair = defaultdict(list)
        for mention in mentions:
            by_pair[mention["pair"]].append(mention)
        found = [self._names_among(by_pair[pair]) for pair in range(len(bitext))]
        others = [self._untagged(bitext.target, pair, own) for pair, (own, _) in enumerate(found)]
        # A form that is mostly untagged is an ordinary word too, as German `Welt` is.
        lead = Counter(mention["target"] for own in by_pair.values() for mention in own)
        lead.subtract(form for own in others for form in own)
        for (names, fault), forms in zip(found, others, strict=True):
            yield names, fault or UNMATCHED * any(lead[form] >= -1 for form in forms)

    def _name_of(self, entries: Sequence[Entry], chosen: Callable[[Entry], bool]) -> _Name:
        corrected = [entry for entry in entries if entry["corrected"] and entry["kept"]]
        # An edit makes a row with no forms of its own, which stands for the row that it drops.
        edited = next((entry for entry in corrected if not entry["variants"]), None)
        rows: dict[str, _Row] = {}
        for entry in entries:
            if own := edited if entry["corrected"] and not entry["kept"] else entry:
                kind = _corrected_type(own, corrected)
                kind = kind or (None if self._is_by_sentence else own["type"])
                row = _Row(own["target"], kind, own["score"], own["kept"], chosen(own))
                for variant in entry["variants"]:
                    rows.setdefault(variant["text"], row)
        best = entries[0]
        return _Name(_verdict(entries), best["type"], not best["target"].islower(), rows)

    def _names_among(self, mentions: Sequence[Mention]) -> tuple[list[TaggedName], str]:
        """Of rivals for the same words, a name beats a doubt, and the longer name the shorter."""
        judged = [(mention, self._known(mention)) for mention in mentions]
        judged = [(mention, name) for mention, name in judged if name.verdict != "none"]
        judged.sort(key=lambda own: (own[1].verdict != "name", -_length(own[0])))
        names, taken, fault = list[TaggedName](), list[tuple[int, int]](), ""
        for mention, name in judged:
            start, end = mention["source_start"], mention["source_end"]
            if any(a <= start and end <= b for a, b in taken):
                continue
            is_free = not any(start < b and a < end for a, b in taken)
            taken.append((start, end))
            row = name.rows.get(mention["target"])
            if (kind := (row.type or mention["type"]) if row else name.type) not in self._types:
                continue
            if name.verdict == "doubt" or not is_free:
                fault = fault or DOUBTFUL
            elif row and _is_placed(mention, name, row, names):
                span = mention["start"], mention["end"]
                names.append(TaggedName(kind, start, end, *span, row.target, row.score))
            else:
                fault = UNPLACED
        return sorted(names, key=lambda name: name.source_start), fault

    def _known(self, mention: Mention) -> _Name:
        """A name that was never placed has no row, so only the tagger speaks for it."""
        source, is_sure = mention["source"], mention["confidence"] >= _TAGGED_SURELY
        if name := self._names.get(source) or self._names.get(fold_case(source)):
            is_disputed = name.verdict == "none" and is_sure and name.rows
            return (
                name._replace(verdict="doubt") if is_disputed and name.type != OTHER_TYPE else name
            )
        return _Name("name" if is_sure else "none", mention["type"], True, {})

    def _untagged(self, side: Side, pair: int, names: Sequence[TaggedName]) -> list[str]:
        """Known forms outside the names, as where `Russian` is translated by Russia's name."""
        text, bounds = side.texts[pair], side.bounds[side.span(pair)].tolist()
        return [
            text[start:end]
            for first, (start, _) in enumerate(bounds)
            for _, end in bounds[first : first + _LONGEST_FORM]
            if text[start:end] in self._forms and not _overlaps(start, end, names)
        ]


def _verdict(entries: Sequence[Entry]) -> Verdict:
    """A row that is withheld for its target or its form still says that the source is a name."""
    if any(entry["kept"] for entry in entries):
        return "name"
    if any(entry["corrected"] for entry in entries):
        return "none" if all(entry["corrected"] for entry in entries) else "doubt"
    best = max(entries, key=itemgetter("count", "score"))
    if best["reason"] not in (NO_NAME, ""):
        return "name" if best["score"] >= _MAY_BE_NAME else "doubt"
    return "doubt" if best["score"] >= _MAY_BE_NAME else "none"


def _corrected_type(entry: Entry, corrected: Sequence[Entry]) -> str | None:
    """A new type also holds for the rows of the same sense that had the old one."""
    if entry["corrected"]:
        return str(entry["type"])
    retyped = (own for own in corrected if own["mined"] and own["sense"] == entry["sense"])
    alike = (own for own in retyped if own["mined"]["type"] == entry["type"] or not own["variants"])
    return next((own["type"] for own in alike if own["type"] != entry["type"]), None)


def _is_placed(mention: Mention, name: _Name, row: _Row, others: Sequence[TaggedName]) -> bool:
    is_adjective = name.has_capital and mention["target"].islower()
    is_likely = mention["chance"] >= (LEAST_CHANCE if row.is_kept else _SURE_CHANCE)
    is_free = not _overlaps(mention["start"], mention["end"], others)
    return row.is_chosen and is_likely and is_free and not is_adjective


def _overlaps(start: int, end: int, names: Sequence[TaggedName]) -> bool:
    return any(start < name.target_end and name.target_start < end for name in names)


def _length(mention: Mention) -> int:
    return int(mention["source_end"] - mention["source_start"])
