"""Deciding, for the whole corpus, which parts of its capitalised spans are names."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from statistics import fmean

import numpy as np
import pyarrow as pa

from exonym.corpus.bitext import is_person
from exonym.scoring.features import measure_all
from exonym.scoring.scorer import Scorer
from exonym.tagging import OTHER_TYPE, TYPES
from exonym.tagging.candidate_spans import CandidateSpans
from exonym.tagging.english import FORMS_OF_ADDRESS, HONORIFICS, is_nationality
from exonym.tagging.excerpts import CasingCounts
from exonym.tagging.name_features import NAME_FEATURES
from exonym.tagging.name_index import Name
from exonym.tagging.runs import CapitalisedSpans, english_side
from exonym.tagging.tags import Tag
from exonym.text.arrays import Flags

_LEAST_CHANCE = 0.12  # under this, a name is not worth a row even under the threshold
_LEAST_SECOND = 0.2  # the least chance for a span that overlaps a likelier one
_SHARPNESS = 8  # one sure tag must outweigh several guesses of the first pass
_EXCERPTS_AT_ONCE = 10_000
TagsOf = Callable[[Sequence[str]], Sequence[Sequence[Tag]]]


def candidate_spans_of(excerpts: pa.Table, tags_of: TagsOf, casing: CasingCounts) -> CandidateSpans:
    """A candidate's `run` is its row in `excerpts`."""
    befores, read, afters = (excerpts[name].to_pylist() for name in ("before", "source", "after"))
    runs = CapitalisedSpans(
        english_side(list(map("".join, zip(befores, read, afters, strict=True))))
    )
    firsts = runs.spans[:, 0]
    starts = excerpts["start"].to_numpy()[runs.side.sentence_of[firsts]]
    tags = [
        [Tag(tag.start + shift, tag.end + shift, tag.type, tag.confidence) for tag in own]
        for shift, own in zip(map(len, befores), tags_of(read), strict=True)
    ]
    spans = runs.spans[runs.side.bounds[firsts, 0] == starts]
    seen = excerpts["seen"].to_numpy()[runs.side.sentence_of[spans[:, 0]]]
    return CandidateSpans(runs, spans, tags, casing, seen)


def decide_names(
    excerpts: pa.Table,
    tags_of: TagsOf,
    casing: CasingCounts,
    scorer: Scorer,
    types: Mapping[str, str],
) -> Iterator[tuple[int, Name]]:
    """Each name, with the key of its capitalised span. `excerpts` are sorted by that key."""
    keys = excerpts["key"].to_numpy()
    cuts = np.unique(np.searchsorted(keys, keys[::_EXCERPTS_AT_ONCE])).tolist()
    for first, last in zip(cuts, [*cuts[1:], len(keys)], strict=False):
        spans = candidate_spans_of(excerpts[first:last], tags_of, casing)
        features = measure_all(NAME_FEATURES, spans, len(spans.run))
        chances = (~_holds_a_title(spans) * scorer.chances(features)).tolist()
        _leave_opening_articles(spans, chances)
        run_keys = keys[first:last][spans.run].tolist()
        for key, rows in groupby(range(len(chances)), run_keys.__getitem__):
            for own, chance in _best_spans(spans, list(rows), chances):
                (label, votes), text = _label(spans, own), spans.texts[own[0]]
                if kind := types.get(label):
                    is_usual = casing.lower_share(text) < 0.5
                    yield key, Name(text, kind, chance, label, is_usual, votes=votes)
        yield from _added_types(excerpts[first:last], tags_of, types)


def _holds_a_title(spans: CandidateSpans) -> Flags:
    """A title or nationality before a person is no part of the name, unless quotes say so.

    Where the tagger takes the title into a name, as in Lady Gaga or Dr Pepper, it stays.
    """
    in_person = spans.by_tag(lambda tag: is_person(tag.type)) > 0
    is_untagged = spans.tag_of < 0
    is_title = (spans.is_in(HONORIFICS) > 0) & is_untagged
    is_title |= (spans.each(is_nationality) > 0) & ~in_person & np.roll(in_person, -1)
    is_address = (spans.is_in(FORMS_OF_ADDRESS) > 0) & (in_person | is_untagged)
    is_titled = spans.holds(is_title | is_address) & in_person[spans.last]
    return np.asarray((is_titled | is_address[spans.start]) & ~spans.is_quoted)


def _leave_opening_articles(spans: CandidateSpans, chances: list[float]) -> None:
    """A title may start with The. A place or an acronym does only if the tagger says so."""
    is_opener = spans.has_article & spans.runs.opens[spans.start] & ~spans.is_quoted
    is_before_a_tag = (spans.tag_of[spans.start] < 0) & (spans.within(spans.tag_of < 0) == 1)
    is_place = spans.by_tag(lambda tag: TYPES.get(tag.type) == "LOC")[spans.last] > 0
    is_acronym = (spans.each(str.isupper)[spans.last] > 0) & (spans.words == 2)
    is_one_name = (spans.within(spans.starts_tag) == 1) & (is_place | is_acronym)
    edges = list(zip(spans.start.tolist(), spans.end.tolist(), strict=True))
    rows = {own: row for row, own in enumerate(edges)}
    for row in np.flatnonzero(is_opener & is_before_a_tag & is_one_name).tolist():
        if (bare := rows.get((edges[row][0] + 1, edges[row][1]))) is not None:
            chances[bare], chances[row] = max(chances[bare], chances[row]), 0


def _best_spans(
    spans: CandidateSpans, rows: list[int], chances: list[float]
) -> Iterator[tuple[list[int], float]]:
    """The likely names in one capitalised span, each with its rows in all of the excerpts."""
    alike = defaultdict(list)
    for row in rows:
        first = spans.run_start[row]
        alike[spans.start[row] - first, spans.end[row] - first].append(row)
    means = {edges: fmean(chances[row] for row in own) for edges, own in alike.items()}
    taken: list[tuple[int, int]] = []
    for (start, end), chance in sorted(means.items(), key=lambda item: -item[1]):
        overlaps = any(start < b and a < end for a, b in taken)
        if chance >= (_LEAST_SECOND if overlaps else _LEAST_CHANCE):
            taken.append((start, end))
            yield alike[start, end], chance


def _label(spans: CandidateSpans, rows: list[int]) -> tuple[str, float]:
    """The tagger's label for most of the words, and its votes. A span of mixed types casts none."""
    votes: dict[str, float] = defaultdict(float)
    for row in rows:
        places = spans.tag_of[spans.start[row] : spans.end[row]].tolist()
        tags = [spans.tags[place] for place in places if place >= 0]
        labels = [tag.type for tag in tags]
        is_mixed = len(set(labels)) > 1 and "ORG" not in labels
        if 2 * len(labels) > len(places) and not is_mixed:
            weight = fmean(tag.confidence for tag in tags) ** _SHARPNESS
            votes["ORG" if "ORG" in labels else labels[0]] += weight
    return max(votes.items(), key=lambda vote: vote[1], default=(OTHER_TYPE, 0))


def _added_types(
    excerpts: pa.Table, tags_of: TagsOf, types: Mapping[str, str]
) -> Iterator[tuple[int, Name]]:
    """The model knows the usual kinds of name. On a type that the user adds, the tagger decides."""
    if added := {label for label, ours in types.items() if ours and label not in TYPES}:
        keys, texts = (excerpts[column].to_pylist() for column in ("key", "source"))
        for key, text, tags in zip(keys, texts, tags_of(texts), strict=True):
            for start, end, label, confidence in tags:
                if label in added:
                    yield key, Name(text[start:end], types[label], confidence, label, True, votes=1)
