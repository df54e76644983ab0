"""`exonym.evaluate`: score files against gold."""

import logging
import os
from itertools import islice
from typing import Any

from exonym.api.arguments import Location
from exonym.corpus.formats.conll import TAG, read_conll
from exonym.corpus.formats.name_lists import read_rows
from exonym.corpus.headings import TITLE_ROWS
from exonym.errors import InputError
from exonym.evaluation.lexicon import read_gold, score_lexicon
from exonym.evaluation.spans import score_spans
from exonym.languages.codes import parse_code
from exonym.languages.pair import ENGLISH
from exonym.termbases.reading import is_structured, languages_in, read_termbase, turned_round

_ROWS_SEARCHED = 1000

_log = logging.getLogger(__name__)


def evaluate(
    result: Location,
    gold: Location,
    *,
    tag_column: int | None = None,
    language: str | None = None,
    source: str | None = None,
) -> dict[str, Any]:
    """Score a lexicon or a termbase against gold names, or one CoNLL file against another.

    `language` and `source` choose among the languages of a termbase.
    """
    ours, theirs = os.fspath(result), os.fspath(gold)
    if tag_column or _has_tags(ours):
        return score_spans(*(read_conll(url, tag_column=tag_column) for url in (ours, theirs)))
    try:
        return _evaluate_lexicon(ours, theirs, language, parse_code(source or ENGLISH))
    except InputError:
        if _has_tags(theirs):  # then the result should be CoNLL too, and that says what is wrong
            read_conll(ours)
        raise


def _has_tags(url: str) -> bool:
    if is_structured(url):
        return False
    rows = [cells for _, cells in islice(read_rows(url), _ROWS_SEARCHED)]
    if any({"source", "target"} <= set(map(str.lower, own)) for own in rows[: TITLE_ROWS + 1]):
        return False
    return 2 * sum(any(map(TAG.fullmatch, " ".join(own).split()[1:])) for own in rows) > len(rows)


def _shared_language(ours: str, theirs: str, source: str) -> str | None:
    """Needed only where a file has several. Each one's first might be another language."""
    own, gold = (languages_in(url, source) for url in (ours, theirs))
    if len(own) < 2 and len(gold) < 2:
        return None
    shared = [code for code in own or gold if code in (gold or own)] or own
    if len(shared) > 1:
        _log.warning("Scoring %s; choose another of %s with --lang.", shared[0], ", ".join(shared))
    return shared[0]


def _evaluate_lexicon(ours: str, theirs: str, language: str | None, source: str) -> dict[str, Any]:
    language = language or _shared_language(ours, theirs, source)
    terms = read_termbase(ours, language, source)
    rows = [(t.source, t.target, t.mentions or 1) for t in terms if t.target and not t.is_forbidden]
    gold = read_gold(theirs, language, source)
    answers = {answer for own in gold.values() for answer in own}
    sources = {name for name, *_ in rows if (name in gold) != (name in answers)}
    if len(sources & answers) > len(sources & gold.keys()):
        raise turned_round(theirs, source)
    return score_lexicon(rows, gold)
