"""Finding the corpora behind a file, a folder, a zip, a Moses prefix or a URL."""

import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field

from exonym.corpus.columns import english_first
from exonym.corpus.downloads import download
from exonym.corpus.formats.delimited import sniff_table
from exonym.corpus.opus import fetch_opus
from exonym.corpus.pairing import pair_files, stem_and_code
from exonym.corpus.recognition import first_lines, known_ending, recognise
from exonym.corpus.sources import Corpus, ReadOptions
from exonym.errors import InputError, redact
from exonym.store.files import absolute, file_name, locate
from exonym.store.web import Missing, is_web, refusal
from exonym.text.languages import ENGLISH, language_of, parse_language

_NO_CORPUS = re.compile(
    r"(readme|licen[cs]e|changelog)\b.*|.*\.(ids|xml|md|scores|html?|pdf)", re.I
)


def find_corpora(
    locations: Sequence[str], languages: Sequence[str], settings: ReadOptions, downloads: str
) -> tuple[list[Corpus], list[str]]:
    """The corpora, and why any file that looked like one was passed over."""
    search = _Search([parse_language(code) for code in languages], languages, settings, downloads)
    if not locations:
        raise InputError("Name at least one corpus.")
    found = search.two_files(locations) or [c for place in locations for c in search.at(place)]
    present = sorted({corpus.language for corpus in found})
    if missing := [language for language in search.wanted if language not in present]:
        reasons = "".join(f" {reason}" for reason in search.skipped)
        raise InputError(
            f"No corpus is in {', '.join(missing)}; found {', '.join(present)}.{reasons}"
        )
    chosen = [c for c in dict.fromkeys(found) if c.language in (search.wanted or present)]
    return chosen, search.skipped


@dataclass
class _Search:
    wanted: list[str]
    spelled: Sequence[str]  # the same languages, with any region that the user gave
    settings: ReadOptions
    downloads: str
    skipped: list[str] = field(default_factory=list)

    def at(self, location: str) -> list[Corpus]:
        if location.startswith("opus:"):
            zips = fetch_opus(location, self.spelled, self.downloads)
            return [corpus for url in zips for corpus in self.at(url)]
        url = absolute(location)
        if is_web(url) and _needs_seeking(url):
            url = download(url, self.downloads)
        if is_whole_corpus := _is_file(url) and not _is_one_side(url):
            found = self._in_file(url)
        else:
            found = self._among(self._files_at(url))
        if not found:
            hint = "two columns" if is_whole_corpus else "files named as news.en and news.ru"
            reasons = " ".join(self.skipped) or f"Expected {hint}, or see docs/input.md."
            raise InputError(f"{redact(location)} holds no parallel text. {reasons}")
        return found

    def two_files(self, locations: Sequence[str]) -> list[Corpus]:
        """Two line-aligned files named outright, whatever they are called."""
        urls = [absolute(place) for place in locations if not place.startswith("opus:")]
        if len(locations) != 2 or len(urls) != 2:
            return []
        if any(known_ending(url) or _is_zip(url) for url in urls):
            return []
        if others := [url for url in urls if not _is_file(url)]:
            for url in filter(is_web, others):
                self._files_on_web(url)  # so that a refused side is blamed, and not its partner
            return []
        codes = [(n := stem_and_code(file_name(url))) and language_of(n[1]) for url in urls]
        if all(codes) and codes.count(ENGLISH) != 1:
            return []
        samples = [first_lines(url, self.settings.encoding) for url in urls]
        if not all(codes) and all(sniff_table(lines, is_csv=False) for lines in samples):
            return []
        is_first = codes[0] == ENGLISH if ENGLISH in codes else english_first(*samples) is not False
        named = codes[is_first] or (self.wanted[0] if len(self.wanted) == 1 else None)
        if not named:
            raise InputError(f"{file_name(urls[is_first])} does not say its language; give --lang.")
        ordered = urls[not is_first], urls[is_first]
        return [Corpus(named, ordered, encoding=self.settings.encoding)]

    def _in_file(self, url: str) -> list[Corpus]:
        if not _is_zip(url):
            return recognise(url, self.wanted, self.settings)
        try:
            members = locate(f"zip://::{url}")[0].find("")
        except zipfile.BadZipFile:
            raise InputError(f"{redact(url)} is damaged or cut short.") from None
        return self._among([f"zip://{member}::{url}" for member in members])

    def _among(self, urls: list[str]) -> list[Corpus]:
        urls = [url for url in urls if not file_name(url).startswith(".")]
        found = pair_files(filter(_is_one_side, urls), self.settings.encoding)
        for url in urls:
            if not _is_one_side(url) and not _NO_CORPUS.fullmatch(file_name(url)):
                try:
                    found += self._in_file(url)
                except InputError as error:
                    if known_ending(url) or _is_zip(url):
                        self.skipped.append(str(error))
        return found

    def _files_on_web(self, url: str) -> list[str]:
        """A web server gives no listing, so the files of a prefix are guessed."""
        prefix, mark, query = url.partition("?")
        endings = (f".{code}{z}" for code in (ENGLISH, *self.wanted) for z in ("", ".gz"))
        guesses = (f"{prefix}{ending}{mark}{query}" for ending in endings)
        refusals = {guess: refusal(guess) for guess in guesses}
        found = [guess for guess, refused in refusals.items() if not refused]
        if not found and (own := refusal(url)):
            denied = (r for r in (own, *refusals.values()) if r and not isinstance(r, Missing))
            raise next(denied, own)
        return found

    def _files_at(self, url: str) -> list[str]:
        if is_web(url):
            return self._files_on_web(url)
        filesystem, path = locate(url)
        folder, prefix = (url, "") if filesystem.isdir(path) else url.rsplit("/", 1)
        folder_path = locate(f"{folder}/")[1]
        listed = filesystem.ls(folder_path, detail=True) if filesystem.isdir(folder_path) else []
        names = sorted(i["name"].rsplit("/", 1)[-1] for i in listed if i["type"] != "directory")
        if prefix in names:
            names = [name for name in names if _goes_with(name, prefix)]
        elif prefix:
            names = [name for name in names if re.match(re.escape(prefix) + "[-._]", name)]
            if not names:
                raise InputError(f"{redact(url)} does not exist, as a file, a folder or a prefix.")
        return [f"{folder}/{name}" for name in names]


def _goes_with(name: str, given: str) -> bool:
    """One side's file brings its English, and the English brings all of its translations."""
    own, other = stem_and_code(name), stem_and_code(given)
    if not own or not other or own[0] != other[0]:
        return False
    languages = {language_of(own[1]), language_of(other[1])}
    return ENGLISH in languages or len(languages) == 1


def _is_one_side(url: str) -> bool:
    return not known_ending(url) and stem_and_code(file_name(url)) is not None


def _is_zip(url: str) -> bool:
    return file_name(url).lower().endswith(".zip")


def _needs_seeking(url: str) -> bool:
    return file_name(url).lower().endswith((".zip", ".parquet"))


def _is_file(url: str) -> bool:
    if is_web(url):
        return not refusal(url)
    filesystem, path = locate(url)
    return bool(filesystem.isfile(path))
