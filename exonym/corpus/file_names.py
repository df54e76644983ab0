"""The languages that a file's name gives."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exonym.corpus.formats.subtitles import SUBTITLE_ENDINGS
from exonym.corpus.sources import ending_of
from exonym.errors import redact
from exonym.languages.codes import has_speakers, language_of, named_language, usual_region
from exonym.languages.pair import ENGLISH
from exonym.store.files import without_compression

# Language codes that far more often end a backup, a program, a medium or a layer of annotation.
FILE_ENDINGS = frozenset(
    "sh bak bkp new org sav swp bin bat ini tex aux bib sty png jpg gif wav avi mov npy pkl "
    "ali aln ann amr dep lem lex low ner pos seg tag voc hyp sys err qa qd sy sz tz zz".split()
)
_ROLE = re.compile(r"[-._](src|ref)(-\d+)?$")
_TEXT_ENDING = re.compile(rf"\.(txt|{'|'.join(SUBTITLE_ENDINGS)})$", re.I)
_WORD = re.compile(r"[A-Za-z]+|(?<=[-_])419")  # es-419 is the Spanish of Latin America
_ENGLISH = re.compile(
    r"(?<![A-Za-z])(?:(?i:english|eng?(?:[-_](?:latn|xx|us|gb))?)|eng?[-_](?:AU|CA|IE|IN|NZ|UK))"
    r"(?![A-Za-z])"
)
_JOINS = ("-to-", "_to_", " to ", " - ", "-", "–", "2", "_")
_MOST_WORDS = 3  # as in zh-Hant-TW
_LONGEST_NAME = 255  # that of most file systems


class Label(NamedTuple):
    """A language's code or English name, and the rest of the file's name."""

    stem: str
    code: str
    language: str


def is_subtitles(url: str) -> bool:
    return ending_of(url) in SUBTITLE_ENDINGS


def is_doubtful(code: str) -> bool:
    """Whether these letters are likely to mean something other than their language."""
    is_bare = code.isalpha() and language_of(code) is not None
    return is_bare and (code.lower() in FILE_ENDINGS or (len(code) > 2 and not has_speakers(code)))


def usual_label(name: str, source: str = ENGLISH) -> Label | None:
    """`news.en-ru.ru.gz` ends with its language, and FLORES's `rus_Cyrl.dev` starts with it."""
    stem, _, code = _TEXT_ENDING.sub("", without_compression(name)).rpartition(".")
    if code in ("dev", "devtest", "test"):
        stem, code = code, stem
    language = None if _is_pair(code, source) else language_of(code) or _spelled_out(code)
    return Label(_ROLE.sub("", stem), code, language) if language else None


def _is_pair(code: str, source: str) -> bool:
    """The en-ru of `train.en-ru` is a pair of languages, and not English as spoken in Russia."""
    parts = code.lower().split("-") if code.islower() or code.isupper() else []
    if len(parts) != 2 or not all(map(language_of, parts)):
        return False
    is_at_home = parts == [source, usual_region(source).lower()]  # pt-br has no Breton
    return not is_at_home and not {source, ENGLISH}.isdisjoint(parts)


def labels(path: str, source: str = ENGLISH) -> Iterator[Label]:
    """Each language anywhere in a path, as in `news_de.txt`, `news.de.tok` or `german/news.txt`."""
    path = _TEXT_ENDING.sub("", without_compression(path))[-_LONGEST_NAME:]
    for start, end, language in _languages(path, source):
        code = path[start:end]
        stem = f"{path[:start]}/*/{path[end:]}"
        if path.startswith(f"{code}/") and start > 0:  # said twice, as in de/news.de
            stem = stem.removeprefix(code)
        yield Label(stem.lower(), code, language)


def languages_in_name(url: str, source: str = ENGLISH) -> tuple[str, str] | None:
    """The pair in `WikiMatrix.de-en.tsv` or `en_XX-ta_IN.tsv`, or in the name of the folder."""
    inner, outer = (redact(url.split("::")[place]).split("/") for place in (0, -1))
    names = (*inner[:-3:-1], *outer[:-3:-1])
    return next(filter(None, (_pair_in(name[-_LONGEST_NAME:], source) for name in names)), None)


def _pair_in(name: str, source: str) -> tuple[str, str] | None:
    """The likeliest language next to the source. Two that are as likely give None."""
    spans = list(_languages(name, source))
    ranked: dict[tuple[bool, bool], set[tuple[str, str]]] = {}
    for start, end, language in spans:
        if language != source or (source == ENGLISH and not _ENGLISH.fullmatch(name[start:end])):
            continue
        for first, last, other in spans:
            join = name[end:first] if first >= end else name[last:start]
            is_sure = not is_doubtful(name[first:last])
            is_word = name[first:last].lower() == "to" and name[last : last + 1] == join
            if other != source and join in _JOINS and (is_sure or join != "_") and not is_word:
                pair = (source, other) if first > start else (other, source)
                ranked.setdefault((is_sure, join != "_"), set()).add(pair)
    best = ranked[max(ranked)] if ranked else set()
    return best.pop() if len(best) == 1 else None


def _languages(text: str, source: str) -> Iterator[tuple[int, int, str]]:
    """Where each language stands. The longest reading wins, so the TW of zh-TW is not Twi."""
    words, reached = list(_WORD.finditer(text)), 0
    for number, first in enumerate(words):
        if first.start() < reached:
            continue
        for last in reversed(words[number : number + _MOST_WORDS]):
            start, end = first.start(), last.end()
            end += "(" in text[start:end] and text[end : end + 1] == ")"
            code = text[start:end]
            if not _is_pair(code, source) and (language := _whole_code(code) or _spelled_out(code)):
                yield start, end, language
                reached = end
                break


def _whole_code(code: str) -> str | None:
    """The language of zh-TW or sr-Latn, but none for two codes that only stand side by side."""
    if not (language := language_of(code)) or code.isalpha():
        return language
    if language == ENGLISH:
        return language if _ENGLISH.fullmatch(code) else None
    first, *rest = re.split("[-_]", code)
    if any(len(part) == 3 and part.isalpha() for part in rest) or "en" in map(str.lower, rest):
        return None
    is_marked = first.islower() and rest[-1].isupper() and not is_doubtful(first)
    return language if is_marked or len(rest[0]) == 4 or has_speakers(code) else None


def _spelled_out(words: str) -> str | None:
    """Only a language with speakers, since the rare ones have names like Even, Label and Male."""
    if len(words) < 4 or not re.fullmatch(r"[A-Za-z_ ()-]+", words):
        return None
    language = named_language(re.sub("[-_]", " ", words))
    return language if language and has_speakers(language) else None
