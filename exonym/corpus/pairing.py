"""Pairing each language's file with its source, by their names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from exonym.corpus.file_names import (
    FILE_ENDINGS,
    Label,
    is_doubtful,
    is_subtitles,
    labels,
    languages_in_name,
    usual_label,
)
from exonym.corpus.recognition import first_lines
from exonym.corpus.sources import Corpus, Format, ReadOptions
from exonym.errors import InputError, redact
from exonym.languages.codes import language_name
from exonym.store.files import file_name, without_compression

_BINARY_ENDINGS = ("so", "ko")  # a shared library and a kernel module

# Codes in wide use that also end programs and libraries: Perl, C#, TypeScript, PostScript.
_PROGRAM_ENDINGS = frozenset("as cs el ko mk ml ps pl so sv ts".split())
# Close languages share up to two thirds of their words, and a copy nearly all.
_COPIED_WORDS = 0.9

Group = list[tuple[Label, str]]  # files whose names differ only in the language


def two_sided(language: str, original: str, other: str, settings: ReadOptions) -> Corpus:
    kind: Format = "subtitles" if is_subtitles(other) else "lines"
    urls = original, other
    return Corpus(language, urls, kind, encoding=settings.encoding, source=settings.source)


def goes_with(name: str, given: str, source: str) -> bool:
    """A translation's file brings its source's, and that brings all of its translations."""
    own, others = (
        [*filter(None, [usual_label(n, source)]), *labels(n, source)] for n in (name, given)
    )
    if usual_label(given, source):
        own, others = own[:1], others[:1]
    return is_subtitles(name) == is_subtitles(given) and any(
        a.stem == b.stem and (a.language == b.language or source in (a.language, b.language))
        for a in own
        for b in others
    )


@dataclass
class Pairing:
    wanted: Sequence[str]
    settings: ReadOptions
    corpora: list[Corpus] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)  # files, and why each is no translation

    def by_ending(self, urls: Sequence[str]) -> list[str]:
        """Pair `news.en` with `news.ru`, and give back the files that are left."""
        groups = defaultdict(list)
        for url in urls:
            if label := usual_label(file_name(url), self.settings.source):
                folder, _ = _split(url, 1)
                groups[folder, label.stem, is_subtitles(url)].append((label, url))
        return self._pair(groups.values(), urls)

    def by_any_part(self, urls: Sequence[str]) -> list[str]:
        """Pair `news_en.txt` with `news_ru.txt`, or `en/news.txt` with `ru/news.txt`."""
        groups = defaultdict(list)
        for url in urls:
            folder, path = _split(url, 2)
            for label in labels(path, self.settings.source):
                groups[folder, label.stem, is_subtitles(url)].append((label, url))
        return self._pair(groups.values(), urls)

    def _pair(self, groups: Iterable[Group], urls: Sequence[str]) -> list[str]:
        used, code = set[str](), self.settings.source
        for group in groups:
            # The plainest code is the source: eng, and not eng-GB.
            group.sort(key=lambda side: (side[0].language != code, len(side[0].code)))
            source, original = group[0]
            others = [side for side in group if side[0].language != code and side[1] not in used]
            if source.language != code or not others:
                continue
            sure = [url for label, url in group if not is_doubtful(label.code)]
            for label, url in sorted(others, key=lambda side: side[1]):
                if reason := self._doubt(label, url, source, sure):
                    self.refused[url] = reason
                else:
                    self.corpora.append(two_sided(label.language, original, url, self.settings))
                    used.add(original)
                used.add(url)
            for label, url in group[1:]:
                if label.language == code:
                    self.refused[url] = (
                        f"is a second {language_name(code)} file; {file_name(original)} is read"
                    )
        return [url for url in urls if url not in used and url not in self.refused]

    def _doubt(self, label: Label, url: str, source: Label, sure: Sequence[str]) -> str | None:
        """Why a file is no translation, though its name has a language's code.

        `sure` are the group's files whose codes are in no doubt, with the source first.
        """
        code, name = label.code.lower(), language_name(label.language)
        is_in_doubt = is_doubtful(code) or code in _PROGRAM_ENDINGS
        if not is_in_doubt or label.language in (languages_in_name(url, source.language) or ()):
            return None
        # NTREX's `ref.bak.txt` beside `src.eng.txt` is Bashkir.
        is_last = without_compression(file_name(url)).endswith(label.code)
        is_usual = is_last or len(source.code) == 2
        if code in FILE_ENDINGS and is_usual and label.language not in self.wanted:
            return (
                f"is not taken for {name} by its '{code}'; if it is, give --lang {label.language}"
            )
        if is_subtitles(url):
            return None
        try:
            sign = self._sign_against(url, sure[0], sure if is_doubtful(code) else ())
        except InputError:  # one that is asked for is read, and fails with its cause
            is_program = is_last and (is_doubtful(code) or code in _BINARY_ENDINGS)
            sign = "it is not text" if is_program and label.language not in self.wanted else None
        return sign and f"is not taken for {name}: {sign}"

    def _sign_against(self, url: str, source: str, originals: Sequence[str]) -> str | None:
        lines = first_lines(url, self.settings.encoding)
        if lines and lines[0].startswith("#!"):
            return "it is a script"
        if 2 * len(lines) < len(first_lines(source, self.settings.encoding)):
            return f"it has far fewer lines than {file_name(source)}"
        if not (words := _words(lines)):
            return "it has no words"
        for original in originals:
            shared = words & _words(first_lines(original, self.settings.encoding))
            if len(shared) >= _COPIED_WORDS * len(words):
                return f"it repeats {file_name(original)}"
        return None


def _words(lines: Sequence[str]) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", " ".join(lines).lower()))


def _split(url: str, parts: int) -> tuple[tuple[str, ...], str]:
    """Where a file lies, and the last parts of its path."""
    path, _, archive = url.partition("::")
    *folder, _ = redact(path).split("/")
    cut = len(folder) - parts + 1
    return (archive, *folder[:cut]), "/".join([*folder[cut:], file_name(url)])
