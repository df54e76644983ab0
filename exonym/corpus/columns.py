"""Working out which columns hold the source, the translation and a score."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from exonym.corpus.file_names import languages_in_name
from exonym.corpus.headings import (
    SOURCE_WORDS,
    TARGET_WORDS,
    heading_language,
    is_code,
    is_known,
    words_of,
)
from exonym.corpus.sources import Corpus, Field
from exonym.errors import InputError, suggest
from exonym.languages.codes import language_name, language_of, region_in
from exonym.languages.identification import language_in
from exonym.languages.pair import ENGLISH

Samples = Mapping[Field, Sequence[str]]  # some values of each column
_COMMON_ENGLISH = frozenset(
    "the of and to is that with for was are this it he she we you have has from they not at".split()
)
_NOT_TEXT = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?|\w+://\S+|(?=\D*\d)[!-~]+|[-\d:/. ]+")
_SCORE = re.compile(r"[-+]?\d+[.,]\d+(e[-+]?\d+)?")
_CREDIT_START = 8  # characters; longer than the words with which many sentences start
_ROWS_FOR_A_LABEL = 3  # a domain or a speaker's name recurs at least this often


def common_english(texts: Sequence[str]) -> float:
    """The share of English function words."""
    words = re.findall(r"\w+", " ".join(text[:1000] for text in texts).lower())
    return sum(word in _COMMON_ENGLISH for word in words) / max(len(words), 10)


def _englishness(texts: Sequence[str]) -> float:
    letters = [letter for text in texts for letter in text if letter.isalpha()]
    return common_english(texts) - sum(not c.isascii() for c in letters) / max(len(letters), 1)


def source_first(source: str, one: Sequence[str], other: Sequence[str]) -> bool | None:
    """None if the text does not tell."""
    if source != ENGLISH:
        first, second = (language_in(side) == source.partition("-")[0] for side in (one, other))
        return first if first != second else None
    lead = _englishness(one) - _englishness(other)
    return lead > 0 if abs(lead) > 0.04 else None


def choose_columns(
    file: Corpus,
    samples: Samples,
    headings: Mapping[Field, str],
    wanted: Sequence[str],
    chosen: Sequence[str],
) -> list[Corpus]:
    """The file as a corpus for each of its languages, with its source, own and score column."""
    if chosen:
        fields = tuple(_field_named(file.name, name, samples, headings) for name in chosen)
        named = heading_language(headings.get(fields[1], "")) if len(wanted) != 1 else None
        return [replace(file, language=named or _language(file, wanted), fields=fields)]
    score = _score_column(samples, headings)
    filled = {f: [value for value in values if value.strip()] for f, values in samples.items()}
    codes = [f for f, values in filled.items() if 2 * sum(map(is_code, values)) > len(values)]
    texts = {f: v for f, v in filled.items() if 2 * _count(_NOT_TEXT, v) < len(v)}
    columns = _headed_columns(file, texts, headings, wanted)
    original = next((f for (language, _), f in columns.items() if language == file.source), None)
    others = {key: field for key, field in columns.items() if key[0] != file.source}
    if original is not None and others:
        return [
            replace(file, language=language, region=region, fields=(original, field, *score))
            for (language, region), field in others.items()
        ]
    if original is None and len(headed := list(dict.fromkeys(code for code, _ in others))) > 1:
        raise InputError(
            f"{file.name} has no column in {language_name(file.source)}, only in "
            f"{', '.join(headed)}; name the source, as in --source {headed[0]}."
        )
    sides = _two_sides(file.name, texts, headings)
    if len(codes := [f for f in codes if f not in sides]) == 2:
        given = zip(*(map(language_of, samples[f]) for f in codes), strict=True)
        if found := [pair for pair in given if all(pair) and pair.count(file.source) == 1]:
            step = 1 if found[0][0] == file.source else -1
            file = replace(file, fields=(*sides[::step], *score), codes=tuple(codes[::step]))
            languages = {code for pair in found for code in pair if code} - {file.source}
            spelled = {code for field in codes for code in samples[field]}
            return [
                replace(file, language=own, region=region)
                for own in sorted(languages)
                for region in sorted({region_in(c, own) for c in spelled if language_of(c) == own})
            ]
    step = 1 if _is_source_first(file, sides, samples, original) else -1
    language = next((c for (c, _), f in others.items() if f in sides), None) or _language(
        file, wanted
    )
    return [replace(file, language=language, fields=(*sides[::step], *score))]


def _headed_columns(
    file: Corpus, texts: Samples, headings: Mapping[Field, str], wanted: Sequence[str]
) -> dict[tuple[str, str], Field]:
    """The column of each language and region."""
    languages = {f: heading_language(headings.get(f, "")) for f in texts}
    if file.source in languages.values():  # above text, these are Indonesian and Norwegian
        languages |= {f: headings[f] for f in texts if headings.get(f) in ("id", "no")}
    headed = {f: language for f, language in languages.items() if language}
    prose = {f: language for f, language in headed.items() if not _are_labels(texts[f])}
    if len(set(prose.values())) > 1:  # `tag` and `cat` are codes too, but not above labels
        headed = prose
    columns: dict[tuple[str, str], Field] = {}
    for field, language in headed.items():
        first = columns.setdefault((language, region_in(headings[field], language)), field)
        if first != field and language in (file.source, *(wanted or [language])):
            raise InputError(
                f"{file.name} has two columns in {language}, '{headings[first]}' and "
                f"'{headings[field]}'; say which to read with --columns SOURCE,OTHER."
            )
    return columns


def _two_sides(name: str, texts: Samples, headings: Mapping[Field, str]) -> list[Field]:
    """The two columns that are left without the labels, credits and occasional notes."""
    rows = max(map(len, texts.values()), default=0)
    tests: list[Callable[[Field], bool]] = [
        lambda f: _are_labels(texts[f]),
        lambda f: 2 * len(texts[f]) < rows,
        lambda f: _are_credits(texts[f]),
        lambda f: _ROWS_FOR_A_LABEL * len(set(texts[f])) <= len(texts[f]),
        lambda f: not _names_a_side(headings.get(f, "")),
    ]
    sides = list(texts)
    for is_aside in tests:
        if len(rest := [f for f in sides if not is_aside(f)]) >= 2:
            sides = rest
    if len(sides) != 2:
        raise InputError(
            f"{name} has {len(sides)} text column(s), and no header that names their "
            "languages; say which to read with --columns SOURCE,OTHER, as in --columns 2,3."
        )
    return sides


def _are_labels(values: Sequence[str]) -> bool:
    return all(value.isascii() and " " not in value for value in values)


def _are_credits(values: Sequence[str]) -> bool:
    """Most of them start alike, as `CC-BY 2.0 (France) Attribution: ...` does."""
    starts = Counter(value[:_CREDIT_START] for value in values)
    return 2 * max(starts.values()) > len(values)


def _names_a_side(heading: str) -> bool:
    is_role = is_known(heading) and (SOURCE_WORDS | TARGET_WORDS) & set(words_of(heading))
    return bool(is_role or heading_language(heading))


def _is_source_first(
    file: Corpus, sides: Sequence[Field], samples: Samples, headed: Field | None
) -> bool:
    if headed in sides:
        return headed == sides[0]
    if (is_first := source_first(file.source, samples[sides[0]], samples[sides[1]])) is not None:
        return is_first
    if pair := languages_in_name(file.urls[0], file.source):
        return pair[0] == file.source
    raise InputError(
        f"It is not clear which column of {file.name} is {language_name(file.source)}; "
        "say so with --columns SOURCE,OTHER, as in --columns 1,2."
    )


def _language(file: Corpus, wanted: Sequence[str]) -> str:
    if pair := languages_in_name(file.urls[0], file.source):
        return pair[pair[0] == file.source]
    if len(wanted) == 1:
        return wanted[0]
    raise InputError(
        f"{file.name} does not say what language it holds beside {language_name(file.source)}; "
        "give one --lang, or name another source with --source."
    )


def _count(pattern: re.Pattern[str], values: Sequence[str]) -> int:
    return sum(bool(pattern.fullmatch(value.strip())) for value in values)


def _score_column(samples: Samples, headings: Mapping[Field, str]) -> list[Field]:
    named = [f for f, heading in headings.items() if re.search("score|margin", heading.lower())]
    decimal = [f for f, values in samples.items() if 2 * _count(_SCORE, values) > len(values)]
    return (named or decimal)[:1]


def _field_named(file: str, name: str, samples: Samples, headings: Mapping[Field, str]) -> Field:
    numbered = {str(number): field for number, field in enumerate(samples, 1)}
    dotted = {".".join(field): field for field in samples if isinstance(field, tuple)}
    fields = numbered | {heading: field for field, heading in headings.items()} | dotted
    if name not in fields:
        raise InputError(f"{file} has no column '{name}'; {suggest(name, fields)}")
    return fields[name]
