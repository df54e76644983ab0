"""Pairing line-aligned files by their names."""

import re
from collections import defaultdict
from collections.abc import Iterable

from exonym.corpus.sources import Corpus
from exonym.errors import InputError, redact
from exonym.store.files import file_name, without_compression
from exonym.text.languages import ENGLISH, language_of

_ROLE = re.compile(r"[-._](src|ref)(-\d+)?$")


def stem_and_code(name: str) -> tuple[str, str] | None:
    """`news.en-ru.ru.gz` ends with its language, and FLORES's `rus_Cyrl.dev` starts with it."""
    parts = without_compression(name).removesuffix(".txt").split(".")
    # The en-ru of `train.en-ru` is a pair of languages, and not English as spoken in Russia.
    is_pair = re.fullmatch("en-[a-z]+|[a-z]+-en", parts[-1]) and all(
        map(language_of, parts[-1].split("-"))
    )
    if language_of(parts[-1]) and not is_pair:
        return _ROLE.sub("", ".".join(parts[:-1])), parts[-1]
    if len(parts) == 2 and parts[1] in ("dev", "devtest", "test") and language_of(parts[0]):
        return parts[1], parts[0]
    return None


def pair_files(urls: Iterable[str], encoding: str) -> list[Corpus]:
    groups = defaultdict(list)
    for url in urls:
        if named := stem_and_code(file_name(url)):
            groups[url.replace(file_name(url), ""), named[0]].append((named[1], url))
    corpora = []
    for (_, stem), files in groups.items():
        # The plainest code is the source: eng, and not eng-GB.
        english = sorted((len(code), url) for code, url in files if language_of(code) == ENGLISH)
        others = [(str(language_of(c)), url) for c, url in files if language_of(c) != ENGLISH]
        if english:
            corpora += [
                Corpus(language, (english[0][1], url), encoding=encoding)
                for language, url in others
            ]
        if not (english and others) and re.search(r"(^|\.)(en-\w+|\w+-en)$", stem):
            raise InputError(f"{redact(files[0][1])} has no file of the other language beside it.")
    return corpora
