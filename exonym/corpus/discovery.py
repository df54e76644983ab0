"""Finding the corpora in a folder, or behind a Moses prefix."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from exonym.corpus.languages import ENGLISH, language_of, parse_language
from exonym.errors import InputError, shown
from exonym.files import absolute, file_name, locate

_ENDINGS = re.compile(r"(\.txt)?(\.(gz|xz|bz2|zst))?$", re.IGNORECASE)
_ROLE = re.compile(r"[-._](src|ref)(-\d+)?$")


@dataclass(frozen=True)
class Corpus:
    """One source of sentence pairs: the English file, then the translation."""

    language: str
    urls: tuple[str, ...]

    @property
    def name(self) -> str:
        return file_name(self.urls[-1])


def find_corpora(locations: Sequence[str], languages: Sequence[str] = ()) -> list[Corpus]:
    wanted = [parse_language(code) for code in languages]
    if not locations:
        raise InputError("Name at least one corpus.")
    found: list[Corpus] = []
    for location in locations:
        corpora = _pair_files(_files_at(absolute(location)))
        if not corpora:
            raise InputError(
                f"{shown(location)} holds no parallel text. Expected line-aligned files named by "
                "language, such as news.en with news.ru."
            )
        found += corpora
    present = sorted({corpus.language for corpus in found})
    if missing := [language for language in wanted if language not in present]:
        raise InputError(f"No corpus is in {', '.join(missing)}; found {', '.join(present)}.")
    return [corpus for corpus in dict.fromkeys(found) if not wanted or corpus.language in wanted]


def _files_at(url: str) -> list[str]:
    filesystem, path = locate(url)
    folder, prefix = (url, "") if filesystem.isdir(path) else url.rsplit("/", 1)
    folder_path = locate(f"{folder}/")[1]
    listed = filesystem.ls(folder_path, detail=True) if filesystem.isdir(folder_path) else []
    names = sorted(i["name"].rsplit("/", 1)[-1] for i in listed if i["type"] != "directory")
    names = [name for name in names if not name.startswith(".")]
    if prefix in names and (named := _stem_and_code(prefix)):
        wanted = {ENGLISH, language_of(named[1])}
        names = [
            name
            for name in names
            if (parts := _stem_and_code(name))
            and parts[0] == named[0]
            and (language_of(parts[1]) in wanted or wanted == {ENGLISH})
        ]
    elif prefix:
        names = [name for name in names if re.match(re.escape(prefix) + r"($|[-._])", name)]
        if not names:
            raise InputError(f"{shown(url)} does not exist, as a file, a folder or a prefix.")
    return [f"{folder}/{name}" for name in names]


def _stem_and_code(name: str) -> tuple[str, str] | None:
    """`news.en-ru.ru.gz` ends with its language, and FLORES's `rus_Cyrl.dev` starts with it."""
    parts = _ENDINGS.sub("", name).split(".")
    if language_of(parts[-1]):
        return _ROLE.sub("", ".".join(parts[:-1])), parts[-1]
    if len(parts) == 2 and parts[1] in ("dev", "devtest", "test") and language_of(parts[0]):
        return parts[1], parts[0]
    return None


def _pair_files(urls: Iterable[str]) -> list[Corpus]:
    groups = defaultdict(list)
    for url in urls:
        if named := _stem_and_code(file_name(url)):
            groups[named[0]].append((named[1], url))
    corpora = []
    for stem, files in groups.items():
        # The plainest code is the source: eng, and not eng-GB.
        english = sorted((len(code), url) for code, url in files if language_of(code) == ENGLISH)
        others = [(str(language_of(c)), url) for c, url in files if language_of(c) != ENGLISH]
        if english:
            corpora += [Corpus(language, (english[0][1], url)) for language, url in others]
        if not (english and others) and re.search(r"(^|\.)(en-\w+|\w+-en)$", stem):
            raise InputError(f"{shown(files[0][1])} has no file of the other language beside it.")
    return corpora
