"""Working out which columns hold the English, the translation and a score."""

import re
from collections.abc import Mapping, Sequence

from exonym.corpus.sources import Field
from exonym.errors import InputError, redact, suggest
from exonym.store.files import file_name
from exonym.text.languages import ENGLISH, language_of, named_language

Samples = Mapping[Field, Sequence[str]]  # some values of each column
_COMMON_ENGLISH = frozenset(
    "the of and to is that with for was are this it he she we you have has from they not at".split()
)
_LANGUAGE_PAIR = re.compile(
    r"(?<![^._-])([a-z]{2,3}(?:_[A-Za-z]{2,4})?)[-2]([a-z]{2,3}(?:_[A-Za-z]{2,4})?)(?=[._-]|$)"
)
_ROLE_WORDS = re.compile(r"^(sentence|text|translation)[_. ]|[_. ](sentence|text)$")
_NOT_TEXT = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?|\w+://\S+|\S*\d\S*|")
_SCORE = re.compile(r"[-+]?\d+[.,]\d+(e[-+]?\d+)?")


def englishness(texts: Sequence[str]) -> float:
    """The share of English function words, less that of letters which English lacks."""
    text = " ".join(texts).lower()
    words, letters = re.findall(r"\w+", text), [c for c in text if c.isalpha()]
    common = sum(word in _COMMON_ENGLISH for word in words) / max(len(words), 1)
    return common - sum(not letter.isascii() for letter in letters) / max(len(letters), 1)


def english_first(one: Sequence[str], other: Sequence[str]) -> bool | None:
    """None if the text does not tell."""
    lead = englishness(one) - englishness(other)
    return lead > 0 if abs(lead) > 0.04 else None


def languages_in_name(url: str) -> tuple[str, str] | None:
    """The pair in `WikiMatrix.de-en.tsv` or `en_XX-ta_IN.tsv`, or in the name of the folder."""
    for name in (file_name(url), *redact(url.split("::")[-1]).split("/")[:-3:-1]):
        for start in range(len(name)):
            if match := _LANGUAGE_PAIR.match(name, start):
                one, other = language_of(match[1]), language_of(match[2])
                if one and other and (one == ENGLISH) != (other == ENGLISH):
                    return one, other
    return None


def heading_language(heading: str) -> str | None:
    word = _ROLE_WORDS.sub("", heading.strip())
    return (
        None
        if word.lower() in ("id", "no", "uid", "key")
        else language_of(word) or named_language(word)
    )


def choose_columns(
    url: str,
    samples: Samples,
    headings: Mapping[Field, str],
    wanted: Sequence[str],
    chosen: Sequence[str],
) -> dict[str, tuple[Field, ...]]:
    """For each language of the file: its English, its own and its score column."""
    if chosen:
        fields = tuple(_field_named(url, name, samples, headings) for name in chosen)
        named = heading_language(headings.get(fields[1], "")) if len(wanted) != 1 else None
        return {named or _language(url, wanted): fields}
    score = _score_column(samples, headings)
    texts = [f for f, values in samples.items() if 2 * _count(_NOT_TEXT, values) < len(values)]
    languages = {f: heading_language(headings.get(f, "")) for f in samples}
    if ENGLISH in languages.values():
        languages |= {f: "id" for f in texts if headings.get(f) == "id"}  # Indonesian, here
    english = [f for f, language in languages.items() if language == ENGLISH]
    others = {language: f for f, language in languages.items() if language and language != ENGLISH}
    if english and others:
        return {language: (english[0], f, *score) for language, f in others.items()}
    if len(texts) > 2:  # labels, such as a domain, are single words
        texts = [f for f in texts if not all(v.isascii() and " " not in v for v in samples[f])]
    if len(texts) != 2:
        raise InputError(
            f"{file_name(url)} has {len(texts)} text column(s), and no header that names their "
            "languages; say which to read with --columns ENGLISH,OTHER, as in --columns 2,3."
        )
    is_first = english_first(samples[texts[0]], samples[texts[1]])
    if is_first is None and (pair := languages_in_name(url)):
        is_first = pair[0] == ENGLISH
    if is_first is None:
        raise InputError(
            f"It is not clear which column of {file_name(url)} is English; say so with "
            "--columns ENGLISH,OTHER, as in --columns 1,2."
        )
    return {
        next(iter(others), None) or _language(url, wanted): (
            *texts[:: 1 if is_first else -1],
            *score,
        )
    }


def _language(url: str, wanted: Sequence[str]) -> str:
    if pair := languages_in_name(url):
        return pair[pair[0] == ENGLISH]
    if len(wanted) != 1:
        raise InputError(f"{file_name(url)} does not say what language it holds; give one --lang.")
    return wanted[0]


def _count(pattern: re.Pattern[str], values: Sequence[str]) -> int:
    return sum(bool(pattern.fullmatch(value.strip())) for value in values)


def _score_column(samples: Samples, headings: Mapping[Field, str]) -> list[Field]:
    named = [f for f, heading in headings.items() if re.search("score|margin", heading.lower())]
    decimal = [f for f, values in samples.items() if 2 * _count(_SCORE, values) > len(values)]
    return (named or decimal)[:1]


def _field_named(url: str, name: str, samples: Samples, headings: Mapping[Field, str]) -> Field:
    numbered = {str(number): field for number, field in enumerate(samples, 1)}
    dotted = {".".join(field): field for field in samples if isinstance(field, tuple)}
    fields = numbered | {heading: field for field, heading in headings.items()} | dotted
    if name not in fields:
        raise InputError(f"{file_name(url)} has no column '{name}'; {suggest(name, fields)}")
    return fields[name]
