"""Finding the corpora behind a file, a folder, an archive, a Moses prefix or a URL."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from exonym.corpus.archives import is_archive, list_archive
from exonym.corpus.columns import source_first
from exonym.corpus.downloads import download
from exonym.corpus.file_names import Label, is_doubtful, is_subtitles, labels, usual_label
from exonym.corpus.folders import entries, is_hidden, list_folder
from exonym.corpus.formats.delimited import sniff_table
from exonym.corpus.formats.memories import MEMORY_FORMATS, READERS, joined_by_key
from exonym.corpus.formats.workbooks import WORKBOOK_ENDINGS
from exonym.corpus.opus import fetch_opus
from exonym.corpus.pairing import Pairing, goes_with, two_sided
from exonym.corpus.recognition import KNOWN_ENDINGS, first_lines, is_qt, recognise
from exonym.corpus.sources import Corpus, ReadOptions, ending_of
from exonym.errors import InputError, redact
from exonym.languages.codes import language_name, parse_code, parse_language, region_in
from exonym.store.files import absolute, file_name, is_local, locate
from exonym.store.s3 import explaining_s3
from exonym.store.web import Missing, is_web, refusal, without_retry

_NO_CORPUS = re.compile(
    r"(readme|licen[cs]e|changelog)\b.*|.*\.(ids|xml|md|scores|html?|pdf|py)", re.I
)
_BACKUP = re.compile(r".*(~|\.(bak|old|orig))", re.I)
_REASONS_IN_AN_ERROR = 10
UNASKED = "in no language of --lang."
UNREAD = "It was not read."


def find_corpora(
    locations: Sequence[str],
    languages: Sequence[str],
    settings: ReadOptions,
    downloads: str,
    apart: Sequence[str] = (),
) -> tuple[list[Corpus], list[str]]:
    """The corpora, and why each other file was passed over. Folders are searched less `apart`."""
    wanted = [parse_language(code, settings.source) for code in languages]
    search = _Search(wanted, languages, settings, downloads, [downloads, *apart])
    if not locations:
        raise InputError("Name at least one corpus.")
    for url in (absolute(place) for place in locations if place.startswith("hf://")):
        with without_retry():  # an earlier run in this process may have listed it
            locate(url)[0].invalidate_cache()
    found = list(map(_with_named_region, search.two_files(locations)))
    found = found or [c for place in locations for c in search.at(place)]
    if not (found := list(joined_by_key(list(dict.fromkeys(found)), search.skipped))):
        raise InputError(
            search.reasons() or f"The input holds only {language_name(settings.source)}."
        )
    asked = {code: _in_region(found, code) for code in languages}
    if missing := [code.strip() for code, own in asked.items() if not own]:
        present = sorted({c.code if c.language in wanted else c.language for c in found})
        problem = f"No corpus is in {', '.join(missing)}; found {', '.join(present)}."
        raise InputError(f"{problem} {search.reasons()}".strip())
    chosen = [own[corpus] for corpus in found for own in asked.values() if corpus in own]
    chosen = list(dict.fromkeys(chosen if asked else map(_in_any_region, found)))
    read = {corpus.urls[-1] for corpus in chosen}
    if unasked := dict.fromkeys(corpus.name for corpus in found if corpus.urls[-1] not in read):
        search.skipped.append(f"{', '.join(unasked)}: {UNASKED}")
    return chosen, list(dict.fromkeys(search.skipped + search.plainly_skipped))


def regional_codes(corpora: Sequence[Corpus], asked: Sequence[str]) -> list[str]:
    """Each corpus's language, with the region that its file or the user gives it."""
    spelled = {parse_code(code): code.strip() for code in asked}
    return [c.code if c.region else spelled.get(c.language, c.language) for c in corpora]


def _with_named_region(corpus: Corpus) -> Corpus:
    if corpus.region or corpus.codes or corpus.format in READERS:
        return corpus
    path = "/".join(redact(corpus.urls[-1].split("::")[0]).split("/")[-2:])
    return replace(corpus, region=region_in(path.replace(" ", "."), corpus.language))


def _in_region(found: Sequence[Corpus], code: str) -> dict[Corpus, Corpus]:
    """The corpora that `--lang CODE` means, each as it is to be read."""
    language = parse_code(code)
    own = [corpus for corpus in found if corpus.language == language]
    if not (region := region_in(code, language)):
        return {corpus: _in_any_region(corpus) for corpus in own}
    exact = {corpus.urls for corpus in own if corpus.region == region}
    return {c: c for c in own if c.region == region or not (c.region or c.urls in exact)}


def _in_any_region(corpus: Corpus) -> Corpus:
    """Where the units or rows name their regions, all are read in one pass."""
    return replace(corpus, region="") if corpus.format in READERS or corpus.codes else corpus


@dataclass
class _Search:
    wanted: list[str]
    spelled: Sequence[str]  # the same languages, with any region that the user gave
    settings: ReadOptions
    downloads: str
    apart: Sequence[str]
    skipped: list[str] = field(default_factory=list)
    plainly_skipped: list[str] = field(default_factory=list)  # these would bury the others

    @property
    def source(self) -> str:
        return self.settings.source

    def at(self, location: str) -> list[Corpus]:
        with explaining_s3(location):
            return self._at(location)

    def _at(self, location: str) -> list[Corpus]:
        if location.startswith("opus:"):
            zips = fetch_opus(location, self.source, self.spelled, self.downloads)
            return [replace(c, language=own, region="") for own, url in zips for c in self.at(url)]
        url = absolute(location)
        if is_web(url) and _needs_seeking(url):
            with without_retry():
                url = download(url, self.downloads)
        is_file = _is_file(url)
        is_whole = is_file and (not _side_label(url, self.source) or is_qt(url))
        found = self._in_file(url) if is_whole else []
        if not found and not (is_file and _holds_both_sides(url)):
            found = self._among(self._files_at(url, is_file))
        if not found:
            hint = "two columns" if is_whole else "files named as news.en and news.ru"
            reasons = self.reasons() or f"Expected {hint}, or see docs/input.md."
            raise InputError(f"{redact(location)} holds no parallel text. {reasons}")
        return list(map(_with_named_region, found))

    def reasons(self) -> str:
        reasons = self.skipped + self.plainly_skipped
        more = len(reasons) - _REASONS_IN_AN_ERROR
        return " ".join(reasons[:_REASONS_IN_AN_ERROR] + [f"And {more:,} more."] * (more > 0))

    def two_files(self, locations: Sequence[str]) -> list[Corpus]:
        """Two line-aligned or subtitle files named outright, whatever they are called."""
        urls = [absolute(place) for place in locations if not place.startswith("opus:")]
        if len(locations) != 2 or len(urls) != 2:
            return []
        if any(map(_holds_both_sides, urls)) or is_subtitles(urls[0]) != is_subtitles(urls[1]):
            return []
        if others := [url for url in urls if not _is_file(url)]:
            for url in filter(is_web, others):
                self._files_on_web(url)  # so that a refused side is blamed, and not its partner
            return []
        codes = [self._language_of(url) for url in urls]
        if all(codes) and codes.count(self.source) != 1:
            return []
        samples = [first_lines(url, self.settings.encoding) for url in urls]
        if not all(codes):
            if not is_subtitles(urls[0]) and all(sniff_table(s, is_csv=False) for s in samples):
                return []
            pairing = Pairing(self.wanted, self.settings)
            if not pairing.by_any_part(urls) and pairing.corpora:
                return pairing.corpora
        if self.source in codes:
            is_first = codes[0] == self.source
        elif any(codes) and is_subtitles(urls[0]):  # film.srt beside film.de.srt
            is_first = not codes[0]
        else:
            is_first = source_first(self.source, *samples) is not False
        named = codes[is_first] or (self.wanted[0] if len(self.wanted) == 1 else None)
        if not named:
            raise InputError(f"{file_name(urls[is_first])} does not say its language; give --lang.")
        return [two_sided(named, urls[not is_first], urls[is_first], self.settings)]

    def _language_of(self, url: str) -> str | None:
        """That of a file's name. A doubtful code gives way to --lang."""
        label = _side_label(url, self.source)
        if not label or (is_doubtful(label.code) and label.language not in self.wanted):
            return None
        return label.language

    def _in_file(self, url: str) -> list[Corpus]:
        if is_archive(url):
            members, skipped = list_archive(url, self.downloads)
            self.skipped += skipped
            return self._among(members)
        if is_subtitles(url):
            return []
        own = self._language_of(url)  # as in Tatoeba's deu.txt
        wanted = [own] if own and own != self.source and not is_qt(url) else self.wanted
        return recognise(url, wanted, self.settings, self.skipped)

    def _among(self, urls: list[str]) -> list[Corpus]:
        """Every file ends up in a corpus, or has its reason."""
        plain = {url: reason for url in urls if (reason := _no_corpus(url))}
        urls = [url for url in urls if url not in plain]
        pairing, found, single = Pairing(self.wanted, self.settings), [], []
        unpaired = pairing.by_ending([url for url in urls if not _holds_both_sides(url)])
        for url in sorted([*unpaired, *filter(_holds_both_sides, urls)]):
            if _BACKUP.fullmatch(file_name(url)):
                plain[url] = "is a backup"
                continue
            try:
                found += (inside := self._in_file(url))
                single += [url] * (not inside and not is_archive(url))
            except InputError as error:
                self.skipped.append(_why_unread(url, str(error)))
        alone = {url: _why_alone(url, self.source) for url in pairing.by_any_part(single)}
        self.skipped += [f"{redact(u)} {why}." for u, why in (pairing.refused | alone).items()]
        self.plainly_skipped += [f"{redact(url)} {why}." for url, why in plain.items()]
        return pairing.corpora + found

    def _files_on_web(self, url: str) -> list[str]:
        """A web server gives no listing, so the files of a prefix are guessed."""
        prefix, mark, query = url.partition("?")
        endings = (f".{code}{z}" for code in (self.source, *self.wanted) for z in ("", ".gz"))
        guesses = (f"{prefix}{ending}{mark}{query}" for ending in endings)
        refusals = {guess: refusal(guess) for guess in guesses}
        found = [guess for guess, refused in refusals.items() if not refused]
        if not found and (own := refusal(url)):
            denied = (r for r in (own, *refusals.values()) if r and not isinstance(r, Missing))
            raise next(denied, own)
        return found

    def _files_at(self, url: str, is_file: bool) -> list[str]:
        if is_web(url):
            return [url] if is_file else self._files_on_web(url)
        filesystem, path = locate(url)
        if filesystem.isdir(path):
            files, skipped = list_folder(url, self.apart)
            self.plainly_skipped += skipped
            return files
        if "*" in path and not is_file:
            matches = filesystem.glob(path, detail=True).items()
            if not (paths := sorted(p for p, own in matches if own["type"] == "file")):
                raise InputError(f"No file matches {redact(url)}.")
            return [p if is_local(url) else filesystem.unstrip_protocol(p) for p in paths]
        folder, prefix = url.rsplit("/", 1)
        names = [name for name, is_folder in entries(folder).items() if not is_folder]
        if is_file:
            sides = (name for name in names if not _holds_both_sides(name))
            names = [n for n in sides if n == prefix or goes_with(n, prefix, self.source)]
        elif not (names := [n for n in names if re.match(re.escape(prefix) + "[-._]", n)]):
            raise InputError(f"{redact(url)} does not exist, as a file, a folder or a prefix.")
        return [f"{folder}/{name}" for name in names]


def _no_corpus(url: str) -> str | None:
    name = file_name(url)
    if is_hidden(name) or "/__MACOSX/" in url:
        return "is a hidden or system file"
    return "is not a corpus, by its name" if _NO_CORPUS.fullmatch(name) else None


def _why_alone(url: str, source: str) -> str:
    name = file_name(url)
    anywhere = (label for label in labels(name, source) if label.language == source)
    label = usual_label(name, source) or next(anywhere, None)
    if label and label.language == source:
        return "has no file of another language beside it"
    if label and not is_doubtful(label.code):
        return (
            f"is named as {language_name(label.language)}, but has no {language_name(source)} "
            "file beside it (--source names another source)"
        )
    if is_subtitles(url):
        return "has no language in its name; name it and its partner outright"
    return "has neither two columns nor a language in its name, as news.en and news.ru have"


def _why_unread(url: str, message: str) -> str:
    if redact(url) not in message:  # subfolders may hold files of one name
        message = message.replace(file_name(url), redact(url), 1)
    is_broken = ending_of(url) in MEMORY_FORMATS and "no unit in" not in message
    return f"{message} {UNREAD}" if is_broken else message


def _holds_both_sides(url: str) -> bool:
    return ending_of(url) in KNOWN_ENDINGS or is_archive(url)


def _side_label(url: str, source: str) -> Label | None:
    return None if _holds_both_sides(url) else usual_label(file_name(url), source)


def _needs_seeking(url: str) -> bool:
    return is_archive(url) or ending_of(url) in ("parquet", *WORKBOOK_ENDINGS)


def _is_file(url: str) -> bool:
    if is_web(url):
        return not refusal(url)
    filesystem, path = locate(url)
    return bool(filesystem.isfile(path))
