"""`exonym.check`."""

import logging
import os
import re
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from exonym.api.arguments import (
    Corpora,
    Location,
    as_codes,
    as_corpora,
    check_page_name,
    with_reading,
)
from exonym.checking.corpora import Checker
from exonym.checking.glossary import Glossary
from exonym.config.profile import load_settings
from exonym.corpus.discovery import UNREAD, find_corpora, regional_codes
from exonym.corpus.readers import UNREADABLE, read_pairs
from exonym.corpus.sources import Corpus
from exonym.errors import InputError, redact
from exonym.languages.codes import language_name
from exonym.languages.language import load_language
from exonym.outputs.check_page import check_page
from exonym.outputs.terms import languages_of, terms_at
from exonym.store.files import absolute, file_name
from exonym.store.user_files import refuse_inputs, writing
from exonym.termbases.reading import translations
from exonym.termbases.terms import Term

_log = logging.getLogger(__name__)


def check(
    glossary: Location,
    corpora: Corpora,
    *,
    languages: str | Sequence[str] = (),
    source: str | None = None,
    output: Location | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
) -> dict[str, Any]:
    """Find the pairs in which a name of a termbase, or of a mined folder, is not rendered.

    Returns the number of pairs `checked`, of the glossary's `mentions` in them, and of pairs and
    files left `unread` by a fault; the `findings`; and the names that are `inconsistent`.
    `output` is a page to write, which shows each finding's sentences.
    """
    url, asked = absolute(os.fspath(glossary)), as_codes(languages)
    check_page_name(output)
    source, offered = languages_of(url, asked, source)
    reading = with_reading({}, source=source, columns=columns, encoding=encoding)
    settings = load_settings("default", reading).corpus
    wanted = asked or (offered if len(offered) == 1 else [])
    with (
        TemporaryDirectory() as scratch,
        writing(output, [url]) if output else nullcontext() as draft,
    ):
        apart = [url, f"{url}/artifacts"]
        places = as_corpora(corpora, scratch)
        found, skipped = find_corpora(places, wanted, settings, f"{scratch}/downloads", apart)
        if output:
            refuse_inputs(output, [*places, *(own for corpus in found for own in corpus.urls)])
        for reason in skipped:
            _log.warning(
                "Passed over: %s", reason if asked else reason.replace("--lang", "the glossary")
            )
        codes = regional_codes(found, asked)
        terms = terms_at(url, codes, source)
        terms = {code: own for code, own in terms.items() if any(term.target for term in own)}
        if not terms:
            raise InputError(f"{redact(url)} has no name in {', '.join(dict.fromkeys(codes))}.")
        checker, glossaries = Checker(), dict[str, Glossary]()
        for corpus, code in zip(found, codes, strict=True):
            if code in terms:
                if code not in glossaries:
                    glossaries[code] = _glossary(terms[code], corpus)
                pairs = read_pairs(corpus, checker.dropped)
                checker.check(glossaries[code], pairs, _shown(corpus, scratch))
        for warning in (warnings := _warnings(checker, url, source, set(codes) - set(terms))):
            _log.warning("%s", warning)
        if draft:
            draft.write_text(check_page(checker, file_name(url), warnings), "utf-8")
    findings, inconsistent = checker.findings, checker.inconsistent()
    unread = sum(checker.dropped[reason] for reason in (*UNREADABLE, "over-long"))
    unread += sum(reason.endswith(UNREAD) for reason in skipped)
    counts = {"checked": checker.checked, "mentions": checker.mentions, "unread": unread}
    return counts | {"findings": findings, "inconsistent": inconsistent}


def _glossary(terms: Sequence[Term], corpus: Corpus) -> Glossary:
    rows = ((name, target) for name, own in translations(terms).items() for target in own)
    # A term that is forbidden for no name is reported under its own.
    forbidden = ((term.source or term.target, term.target) for term in terms if term.is_forbidden)
    return Glossary(rows, load_language(corpus.language), load_language(corpus.source), forbidden)


def _shown(corpus: Corpus, scratch: str) -> str:
    """The file that holds the translation, from the working folder where it lies within it."""
    url = re.sub(rf"{re.escape(scratch)}/downloads/(?:\w+/)?", "", corpus.urls[-1])
    url = re.sub(rf"(^|::){re.escape(str(Path.cwd()))}/", r"\1", url)
    url = re.sub("^zip://(.*?)::(.*)", r"\2/\1", url)
    return redact(url) + (f", sheet {corpus.sheet}" if corpus.sheet else "")


def _warnings(checker: Checker, url: str, source: str, unchecked: set[str]) -> list[str]:
    """What would otherwise pass for a clean result."""
    warnings = [f"Pairs not checked ({why}): {n:,}." for why, n in checker.dropped.items()]
    if unchecked:
        warnings.append(f"Not checked: {', '.join(sorted(unchecked))}, which {redact(url)} lacks.")
    if not checker.mentions:
        warnings.append(f"No name of {redact(url)} occurs in the {language_name(source)} text.")
    return warnings
