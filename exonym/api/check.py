"""`exonym.check`."""

import logging
import os
import re
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from exonym.api.arguments import Corpora, Location, as_codes, as_corpora, with_reading
from exonym.checking.corpora import Checker
from exonym.checking.glossary import Glossary
from exonym.config.profile import load_settings
from exonym.corpus.discovery import UNREAD, find_corpora
from exonym.corpus.formats.name_lists import read_glossary
from exonym.corpus.readers import UNREADABLE, read_pairs
from exonym.corpus.sources import Corpus
from exonym.errors import InputError, redact
from exonym.languages.codes import language_of
from exonym.languages.language import load_language
from exonym.outputs.check_page import check_page
from exonym.outputs.current import current_lexicons
from exonym.outputs.results import published_results
from exonym.store.files import absolute, file_name, locate
from exonym.store.user_files import refuse_inputs, writing
from exonym.store.web import is_web

Rows = list[tuple[str, str]]

_log = logging.getLogger(__name__)


def check(
    glossary: Location,
    corpora: Corpora,
    *,
    languages: str | Sequence[str] = (),
    output: Location | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
) -> dict[str, Any]:
    """Find the pairs in which a name of a glossary file, or of a mined folder, is not rendered.

    Returns the number of pairs `checked`, that of pairs and files left `unread` by a fault, the
    `findings`, and the names that are `inconsistent`.
    `output` is a page to write, which shows each finding's sentences.
    """
    url, asked = absolute(os.fspath(glossary)), as_codes(languages)
    if output is not None and Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is a page, so {output} should end in .html.")
    reading = with_reading({}, columns=columns, encoding=encoding)
    settings = load_settings("default", reading).corpus
    is_mined = not is_web(url) and locate(url)[0].isdir(locate(url)[1])
    offered = list(published_results(url, asked)) if is_mined else _language_in_name(url)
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
        present = list(dict.fromkeys(corpus.language for corpus in found))
        regional = {language_of(code.strip()): code.strip() for code in asked}
        codes = [c.code if c.region else regional.get(c.language, c.language) for c in found]
        rows = _mined_rows(url, offered, present) if is_mined else _file_rows(url, codes)
        checker, glossaries = Checker(), dict[str, Glossary]()
        for corpus, code in zip(found, codes, strict=True):
            if (key := corpus.language if is_mined else code) in rows:
                if key not in glossaries:
                    glossaries[key] = Glossary(rows[key], load_language(corpus.language))
                pairs = read_pairs(corpus, checker.dropped)
                checker.check(glossaries[key], pairs, _shown(corpus, scratch))
        for warning in (
            warnings := _warnings(checker, url, set(present) - set(map(language_of, rows)))
        ):
            _log.warning("%s", warning)
        if draft:
            draft.write_text(check_page(checker, file_name(url), warnings), "utf-8")
    findings, inconsistent = checker.findings, checker.inconsistent()
    unread = sum(checker.dropped[reason] for reason in (*UNREADABLE, "over-long"))
    unread += sum(reason.endswith(UNREAD) for reason in skipped)
    counts = {"checked": checker.checked, "unread": unread}
    return counts | {"findings": findings, "inconsistent": inconsistent}


def _language_in_name(url: str) -> list[str]:
    """That of `en-ru.tsv`, `names.en-ru.csv` or `en-ru/lexicon.tsv`."""
    named = re.search(r"[/._]en-([a-z]{2,3}(?:[-_][A-Z]\w+)?)(?:/lexicon)?\.[^/]*$", redact(url))
    return [code] if named and (code := language_of(named[1])) else []


def _mined_rows(out: str, mined: Sequence[str], present: Sequence[str]) -> dict[str, Rows]:
    if not (shared := [code for code in present if code in mined]):
        raise InputError(
            f"{redact(out)} has no result for {', '.join(present)}, only {', '.join(mined)}."
        )
    return {
        code: [(entry["source"], entry["target"]) for entry in lexicon.entries() if entry["kept"]]
        for code, lexicon in current_lexicons(out, shared).items()
    }


def _file_rows(url: str, codes: Sequence[str]) -> dict[str, Rows]:
    rows = {code: read_glossary(url, code) for code in dict.fromkeys(codes)}
    by_language = {str(language_of(code)): own for code, own in rows.items()}
    present, (first, *others) = list(by_language), by_language.values()
    if first in others:  # no header tells the languages apart
        raise InputError(
            f"{redact(url)} does not say its language, and the corpora are in "
            f"{', '.join(present)}; choose one with --lang."
        )
    return rows


def _shown(corpus: Corpus, scratch: str) -> str:
    """The file that holds the translation, from the working folder where it lies within it."""
    url = re.sub(rf"{re.escape(scratch)}/downloads/(?:\w+/)?", "", corpus.urls[-1])
    url = re.sub(rf"(^|::){re.escape(str(Path.cwd()))}/", r"\1", url)
    url = re.sub("^zip://(.*?)::(.*)", r"\2/\1", url)
    return redact(url) + (f", sheet {corpus.sheet}" if corpus.sheet else "")


def _warnings(checker: Checker, url: str, unchecked: set[str]) -> list[str]:
    """What would otherwise pass for a clean result."""
    warnings = [f"Pairs not checked ({why}): {n:,}." for why, n in checker.dropped.items()]
    if unchecked:
        warnings.append(f"Not checked: {', '.join(sorted(unchecked))}, which {redact(url)} lacks.")
    if not checker.mentions:
        warnings.append(f"No name of {redact(url)} occurs in the English text.")
    return warnings
