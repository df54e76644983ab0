"""Compare-known: each row of a partition gets its status beside the user's termbase."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import pyarrow as pa

from exonym.checking.matching import Matcher
from exonym.checking.words import Text
from exonym.engine.stage import Stage
from exonym.languages.language import Language
from exonym.lexicon.entries import ROW_GROUP, Entry, with_columns
from exonym.lexicon.known import CONFIRMED, status_of
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun
from exonym.termbases.reading import forbidden_terms, translations
from exonym.termbases.terms import Term

_CONFIRMED_SCORE = 0.999  # the termbase and the corpus agree; only a reviewer's word counts more
_SET = ["target", "score", "form", "status", "known"]
_TERMS = pa.schema({"source": pa.string(), "target": pa.string(), "is_forbidden": pa.bool_()})


def put_terms(language: LanguageRun) -> Blob | None:
    if (terms := language.plan.known.get(language.code)) is None:
        return None
    table = pa.Table.from_pylist([term._asdict() for term in terms if term.target], _TERMS)
    return language.runner.with_retries(language.plan.store.put_table, table)


def read_terms(store: Store, terms: Blob) -> list[Term]:
    return [Term(**row) for row in store.table(terms).to_pylist()]


def _compare_known(store: Store, entries: Blob, terms: Blob, target: Language) -> Artifact:
    table, every, matcher = store.table(entries), read_terms(store, terms), Matcher((), target)
    allowed, forbidden = translations(every), forbidden_terms(every)
    rows = table.select(["source", "count", *_SET]).to_pylist()
    for name, group in groupby(rows, itemgetter("source")):
        own, known = sorted(group, key=lambda row: -row["count"]), allowed.get(name, [])
        banned = [*forbidden.get(name, ()), *forbidden.get("", ())]
        for text in known:
            _take_form(text, own, [*known, *banned], matcher)
        for row in own:
            row.update(known=known, status=status_of(row["target"], known, banned))
            if row["status"] == CONFIRMED:
                row["score"] = _CONFIRMED_SCORE
    table = with_columns(table, {column: [row[column] for row in rows] for column in _SET})
    return Artifact({"entries": store.put_table(table, ROW_GROUP)})


def _take_form(known: str, rows: Sequence[Entry], listed: Sequence[str], matcher: Matcher) -> None:
    """The commonest row that is only another case of the termbase's target takes its form."""
    if any(status_of(row["target"], [known]) == CONFIRMED for row in rows):
        return
    name = matcher.words(known)
    for row in (row for row in rows if row["target"] not in listed):
        words = Text(row["target"], matcher.language).words
        is_inflected = [word.key for word in words] != [word.key for word in name]
        if (
            is_inflected
            and len(words) == len(name)
            and all(map(matcher.forms.is_case_form, name, words))
        ):
            row.update(target=known, form="inferred")
            return


COMPARE_KNOWN = Stage("compare-known", 2, _compare_known)


def compare_known(language: LanguageRun, entries: list[Blob]) -> list[Blob]:
    if not (terms := put_terms(language)):
        return entries
    jobs = language.each_shard(
        COMPARE_KNOWN,
        [""] * len(entries),
        lambda i: {"entries": entries[i]},
        terms=terms,
        target=language.target,
    )
    return [made["entries"] for made in language.runner.gather(jobs)]
