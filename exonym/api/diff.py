"""`exonym.diff`."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from exonym.api.arguments import Location, as_codes
from exonym.errors import InputError, redact
from exonym.outputs.terms import is_folder, languages_of, terms_at
from exonym.store.files import absolute
from exonym.termbases.reading import languages_in, translations
from exonym.termbases.terms import Term

Change = dict[str, Any]


def diff(
    old: Location, new: Location, *, languages: str | Sequence[str] = (), source: str | None = None
) -> dict[str, list[Change]]:
    """The names `added`, `lost` and `changed` between two results or termbases, commonest first.

    Each has its `language`, `source` and `count`, and its `old` and `new` translation. A name has
    changed if its first translation has, since that is the one that a glossary gets.
    """
    urls = [absolute(os.fspath(place)) for place in (old, new)]
    source = languages_of(max(urls, key=is_folder), [], source)[0]
    offered = [
        languages_of(url, [], source)[1] if is_folder(url) else languages_in(url, source)
        for url in urls
    ]
    codes = as_codes(languages) or sorted({*offered[0], *offered[1]}) or [""]
    if codes[1:] and not all(offered):
        unnamed = redact(urls[bool(offered[0])])
        raise InputError(f"{unnamed} does not say its language; choose one with --lang.")
    before, after = (terms_at(url, codes, source) for url in urls)
    changes: dict[str, list[Change]] = {"added": [], "lost": [], "changed": []}
    for code in codes:
        for change in _changes(before.get(code, []), after.get(code, [])):
            kind = "changed" if change["old"] else "added"
            if not change["new"]:
                kind = "lost"
            changes[kind].append({"language": code} | change)
    return {kind: sorted(own, key=lambda change: -change["count"]) for kind, own in changes.items()}


def _changes(before: Sequence[Term], after: Sequence[Term]) -> Iterator[Change]:
    old, new = ({name: own[0] for name, own in translations(t).items()} for t in (before, after))
    counts = _mentions(before) | _mentions(after)
    for name in sorted(old.keys() | new.keys()):
        if old.get(name) != new.get(name):
            yield {
                "source": name,
                "old": old.get(name),
                "new": new.get(name),
                "count": counts[name],
            }


def _mentions(terms: Sequence[Term]) -> Counter[str]:
    counts = Counter[str]()
    for term in terms:
        counts[term.source] += term.mentions
    return counts
