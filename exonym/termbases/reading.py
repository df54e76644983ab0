"""The one reader behind `check`, `diff`, `evaluate`, `--known` and `--gold`."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from exonym.corpus.formats.delimited import SAMPLE_ROWS
from exonym.corpus.formats.memories import MEMORY_FORMATS, READERS
from exonym.corpus.formats.name_lists import read_rows
from exonym.corpus.formats.records import is_json_lines, read_records
from exonym.corpus.headings import NumberedRow, find_header
from exonym.corpus.sources import Format, ending_of
from exonym.errors import InputError, redact
from exonym.languages.codes import language_name, language_of, parse_code
from exonym.languages.identification import letters_of
from exonym.languages.language import load_language
from exonym.languages.pair import ENGLISH, LanguagePair
from exonym.languages.word_lists import frequencies
from exonym.termbases.markup import read_concepts
from exonym.termbases.tables import table_concepts
from exonym.termbases.terms import Concept, Term, Wording, language_called, terms_of

_XML, _RECORDS = ("tbx", "tmx", "xml"), ("json", "jsonl", "ndjson", "parquet")
_PAIR = re.compile(
    r"[/._]([a-z]{2,3}(?:-[A-Z][a-z]{3})?)-([a-z]{2,3}(?:[-_][A-Z]\w+)?)(?:/lexicon)?\.[^/]*$"
)

_log = logging.getLogger(__name__)


def read_termbase(url: str, language: str | None = None, source: str = ENGLISH) -> list[Term]:
    """The entries from `source` into `language`, or else into the first other language."""
    return terms_of(url, _checked_concepts(url, source), source, language)


def read_for_each(url: str, codes: Sequence[str], source: str) -> dict[str, list[Term]]:
    """The entries into each of these languages that the termbase has. It must have one."""
    concepts, codes = _checked_concepts(url, source), list(dict.fromkeys(codes))
    stated = _stated(concepts, source)
    languages = stated or _named(url, source)
    held = [code for code in codes if language_called(code) in languages]
    if not (held or stated):
        if len(set(map(language_called, codes))) > 1:
            raise InputError(
                f"{redact(url)} does not say its language, and the corpora are in "
                f"{', '.join(codes)}; choose one with --lang."
            )
        for language in languages:
            _log.warning(
                "%s is read as %s, though its name says %s.", redact(url), codes[0], language
            )
    return {code: terms_of(url, concepts, source, code) for code in held or codes}


def languages_in(url: str, source: str) -> list[str]:
    """Those that the file or else its name gives, besides the source, in the file's order."""
    return _stated(_checked_concepts(url, source), source) or _named(url, source)


def _named(url: str, source: str) -> list[str]:
    pair = pair_in_name(url)
    codes = [parse_code(code) for code in (pair.source, pair.target)] if pair else []
    return [code for code in codes if code != source] if source in codes else []


def _stated(concepts: Sequence[Concept], source: str) -> list[str]:
    codes = dict.fromkeys(own.code for concept in concepts for own in concept.wordings)
    return [own for own in dict.fromkeys(map(language_called, codes)) if own and own != source]


def forbidden_terms(terms: Sequence[Term]) -> dict[str, list[str]]:
    """Each name's. Those that the termbase forbids for no name in particular stand under ""."""
    found: dict[str, list[str]] = {}
    for source, target in dict.fromkeys(term[:2] for term in terms if term.is_forbidden):
        found.setdefault(source, []).append(target)
    return found


def translations(terms: Sequence[Term]) -> dict[str, list[str]]:
    """Each name's allowed targets, in the file's order."""
    forbidden = {term[:2] for term in terms if term.is_forbidden}
    found: dict[str, list[str]] = {}
    for source, target in dict.fromkeys(term[:2] for term in terms):
        if target and (source, target) not in forbidden:
            found.setdefault(source, []).append(target)
    return found


def turned_round(url: str, source: str) -> InputError:
    name = language_name(source)
    return InputError(
        f"{redact(url)} seems to have its {name} second; put the {name} first, or add a header "
        f"that names the languages, such as {'de' if source != 'de' else 'fr'},{source}."
    )


def pair_in_name(url: str) -> LanguagePair | None:
    """That of `en-ru.tsv`, `names.en-ru.csv` or `en-ru/lexicon.tsv`, as it is spelled there."""
    named = _PAIR.search(redact(url))
    return (
        LanguagePair(*named.groups()) if named and all(map(language_of, named.groups())) else None
    )


def is_structured(url: str) -> bool:
    """Whether its name rules out plain text."""
    return ending_of(url) in (*_XML, *_RECORDS, *MEMORY_FORMATS)


def _checked_concepts(url: str, source: str) -> list[Concept]:
    concepts, is_headed = _concepts(url, source)
    if not is_headed and _is_turned(terms_of(url, concepts[:SAMPLE_ROWS], source, None), source):
        raise turned_round(url, source)
    return concepts


def _concepts(url: str, source: str) -> tuple[list[Concept], bool]:
    if (ending := ending_of(url)) in _XML:
        return list(read_concepts(url)), True
    if memory := MEMORY_FORMATS.get(ending):
        units = (unit for unit in READERS[memory](url, "utf-8") if not unit.fault)
        return [Concept([Wording(*text) for text in unit.texts]) for unit in units], True
    rows = _record_rows(url, ending, source) if ending in _RECORDS else read_rows(url)
    return table_concepts(url, list(rows), source)


def _record_rows(url: str, ending: str, source: str) -> Iterator[NumberedRow]:
    """The records' keys become a header, unless one record maps each name to its translation."""
    kind: Format = "parquet"
    if ending != "parquet":
        kind = "records" if is_json_lines(url, "utf-8") else "json"
    records = []
    for number, record in enumerate(read_records(url, kind, "utf-8"), 1):
        if record is None:
            raise InputError(f"{redact(url)}, line {number:,}: expected a JSON object.")
        nested = (own for own in record.values() if isinstance(own, dict) and len(record) == 1)
        flat = next(nested, record)  # as in Hugging Face's `translation`
        records.append({key: cell for key, value in flat.items() if (cell := _cell(value))})
    header = list(dict.fromkeys(key for record in records for key in record))
    if len(records) == 1 and not find_header([(0, header)], source):
        yield from ((1, [*item]) for item in records[0].items())
        return
    if header:
        yield 0, header
    for number, own in enumerate(records, 1):
        if own:
            yield number, [own.get(key, "") for key in header]


def _cell(value: object) -> str:
    """A list of texts holds synonyms. Other lists, such as a lexicon's examples, are left out."""
    if isinstance(value, list):
        return " | ".join(own for own in value if isinstance(own, str))
    return str(value) if isinstance(value, str | int | float) else ""


def _is_turned(terms: Sequence[Term], source: str) -> bool:
    zipf = frequencies(language := load_language(source)) or (lambda _: 0)
    leads = Counter(  # 1 where the source language writes the translation far more often
        round(min(max(min(map(zipf, b.split())) - min(map(zipf, a.split())), -1), 1))
        for a, b, *_ in terms
        if a and b
    )
    is_foreign = not any(letters_of(language).search(term.source) for term in terms)
    return leads[1] > max(not is_foreign, 2 * leads[-1])
