"""The entries of whatever a user names as a glossary: a mined folder, or a termbase."""

from collections.abc import Sequence

from exonym.errors import InputError, redact
from exonym.languages.codes import language_of, parse_code
from exonym.languages.pair import ENGLISH
from exonym.outputs.current import current_lexicons
from exonym.outputs.results import published_results, source_in
from exonym.store.files import locate
from exonym.store.web import is_web
from exonym.termbases.reading import pair_in_name, read_for_each
from exonym.termbases.terms import Term


def is_folder(url: str) -> bool:
    return not is_web(url) and bool(locate(url)[0].isdir(locate(url)[1]))


def languages_of(url: str, asked: Sequence[str], source: str | None) -> tuple[str, list[str]]:
    """The source, and the other languages as far as a folder's results or a file's name tell."""
    if is_folder(url):
        return source_in(url, source), list(published_results(url, asked, source))
    source, pair = parse_code(source or ENGLISH), pair_in_name(url)
    is_named = pair and language_of(pair.source) == source
    return source, [parse_code(pair.target)] if pair and is_named else []


def terms_at(url: str, codes: Sequence[str], source: str) -> dict[str, list[Term]]:
    """For each of these languages that it has. A code may name a region."""
    if not is_folder(url):
        return read_for_each(url, codes, source)
    mined = published_results(url, [], source)
    if not (shared := {code: own for code in codes if (own := parse_code(code)) in mined}):
        present = ", ".join(dict.fromkeys(codes))
        raise InputError(f"{redact(url)} has no result for {present}, only {', '.join(mined)}.")
    lexicons = current_lexicons(url, list(shared.values()), source)
    return {
        code: [
            Term(entry["source"], entry["target"], entry["type"], entry["count"])
            for entry in lexicons[language].entries()
            if entry["kept"]
        ]
        for code, language in shared.items()
    }
