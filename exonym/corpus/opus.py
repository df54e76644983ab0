"""`opus:NAME`, and other downloads that are kept for the next run."""

import io
import json
import os
from collections.abc import Iterator, Sequence
from typing import IO
from urllib.parse import urlencode
from urllib.request import urlopen

import langcodes

from exonym.corpus.languages import ENGLISH
from exonym.errors import InputError, describe, shown
from exonym.files import file_name, locate, open_raw, replace_file
from exonym.store.keys import key_of

_API = "https://opus.nlpl.eu/opusapi"
_TIMEOUT_SECONDS = 60


def fetch_opus(location: str, languages: Sequence[str], downloads: str) -> Iterator[str]:
    """The Moses zip of `opus:NAME` or `opus:NAME@VERSION` for each language."""
    name, _, version = location.removeprefix("opus:").partition("@")
    if not languages:
        raise InputError(f"{location} needs --lang, to say which languages to fetch.")
    for language in languages:
        # The answer is kept, so that later runs need no network and see the same release.
        note = f"{downloads}/opus-{key_of(name, version, language)}.txt"
        filesystem, path = locate(note)
        if not filesystem.exists(path):
            url = _ask_opus(name, version or "latest", language)
            replace_file(note, io.BytesIO(url.encode()))
        with open_raw(note) as file:
            yield download(file.read().decode(), downloads)


def _ask_opus(name: str, version: str, language: str) -> str:
    api = os.environ.get("EXONYM_OPUS_API", _API)
    likely = langcodes.get(language).maximize()
    # OPUS spells some languages with a region, as zh_CN and zh_TW.
    for code in (language.replace("-", "_"), f"{likely.language}_{likely.territory}"):
        source, target = sorted((ENGLISH, code))
        query = {"corpus": name, "source": source, "target": target}
        with _request(
            f"{api}?{urlencode(query | {'preprocessing': 'moses', 'version': version})}"
        ) as answer:
            try:
                urls = [str(entry["url"]) for entry in json.load(answer)["corpora"]]
            except (ValueError, KeyError, TypeError):
                raise InputError(f"{shown(api)} did not answer as the OPUS API does.") from None
        if zips := [url for url in urls if url.endswith(".txt.zip")]:
            return zips[0]
    raise InputError(f"OPUS has no corpus {name} ({version}) for en-{language}.")


def download(url: str, downloads: str) -> str:
    """A copy in the output location, where every worker can read it and seek in it."""
    copy = f"{downloads}/{key_of(url)[:12]}/{file_name(url)}"
    filesystem, path = locate(copy)
    if not filesystem.exists(path):
        with _request(url) as answer:
            replace_file(copy, answer)
            if getattr(answer, "length", 0):
                filesystem.rm_file(path)
                raise InputError(f"The download of {shown(url)} was cut short; try again.")
    return copy


def _request(url: str) -> IO[bytes]:
    if not url.startswith(("https://", "http://")):
        raise InputError(f"{shown(url)} is not a web address.")
    try:
        answer: IO[bytes] = urlopen(url, timeout=_TIMEOUT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"{shown(url)} could not be fetched: {describe(error)}.") from None
    return answer
