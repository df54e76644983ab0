"""`opus:NAME`: asking OPUS what a corpus holds, and choosing among its language codes."""

import io
import json
import os
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any
from urllib.parse import urlencode

from exonym.corpus.downloads import download
from exonym.errors import InputError, suggest
from exonym.languages.codes import (
    language_name,
    language_of,
    parse_code,
    region_of,
    stands_for,
    usual_region,
)
from exonym.languages.pair import ENGLISH, LanguagePair
from exonym.store.copies import reuse_copy
from exonym.store.files import exists, open_raw, replace_file
from exonym.store.keys import key_of
from exonym.store.web import fetching, is_web, without_retry

_API = "https://opus.nlpl.eu/opusapi"


def fetch_opus(
    location: str, source: str, codes: Sequence[str], downloads: str
) -> Iterator[tuple[str, str]]:
    """Each language, with the Moses zip of `opus:NAME[@VERSION][/CODE]` for it."""
    release, _, named = location.removeprefix("opus:").partition("/")
    name, _, version = release.partition("@")
    if not codes:
        raise InputError(f"{location} needs --lang, to say which languages to fetch.")
    if named and not any(stands_for(named, parse_code(code)) for code in codes):
        raise InputError(f"{location} names the code {named}, which is no language of --lang.")
    zips: dict[str, str] = {}
    for code in codes:
        language = parse_code(code)
        own = named if stands_for(named, language) else ""
        # The answer is kept, so that later runs need no network and see the same release.
        more = filter(None, [own or region_of(code), source != ENGLISH and f"from {source}"])
        key = key_of(name, version, language, *more)
        note = f"{downloads}/opus-{key}.txt"
        if not (copy := _kept(note, downloads)):
            zips = zips or _zips_of(name, version or "latest", source)
            if own and own not in zips:
                raise InputError(f"OPUS's {release} has no code {own}; {suggest(own, zips)}")
            with without_retry():
                copy = download(zips[own or _choose_code(release, source, code, zips)], downloads)
            replace_file(note, io.BytesIO(copy.removeprefix(f"{downloads}/").encode()))
        yield language, copy


def _kept(note: str, downloads: str) -> str | None:
    if not exists(note):
        return None
    with open_raw(note) as file:
        place = file.read().decode()
    return copy if not is_web(place) and reuse_copy(copy := f"{downloads}/{place}") else None


def _ask_opus(**query: str) -> list[Any]:
    api = os.environ.get("EXONYM_OPUS_API", _API)
    with fetching(f"{api}{'&' if '?' in api else '?'}{urlencode(query)}") as answer:
        return list(json.load(answer)["corpora"])


def _zips_of(name: str, version: str, source: str) -> dict[str, str]:
    """For each code that is paired with the source, the newest release that has the pair."""
    found = []
    try:
        own = next((n for n in _ask_opus(corpora="True") if n.lower() == name.lower()), name)
        for entry in _ask_opus(corpus=own, preprocessing="moses"):
            first, other = sorted(
                (entry["source"], entry["target"]), key=lambda c: language_of(c) != source
            )
            is_zip = is_web(url := entry["url"]) and url.partition("?")[0].endswith(".txt.zip")
            if is_zip and language_of(first) == source and version in ("latest", entry["version"]):
                numbers = list(map(int, re.findall(r"\d+", entry["version"])))
                found.append((entry.get("latest") == "True", numbers, first == source, other, url))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError("The server did not answer as the OPUS API does.") from None
    if not found:
        raise InputError(f"OPUS has no corpus {name} ({version}) with {language_name(source)}.")
    return {code: url for *_, code, url in sorted(found)}


def _choose_code(release: str, source: str, code: str, offered: Collection[str]) -> str:
    language, region = parse_code(code), region_of(code)
    same = sorted(other for other in offered if language_of(other) == language)
    if not (same := same or sorted(other for other in offered if stands_for(other, language))):
        raise InputError(
            f"OPUS has no corpus {release} for {LanguagePair(source, language)}; "
            f"it pairs {language_name(source)} with "
            f"{', '.join(sorted(offered))}."
        )
    plain = [other for other in same if not region_of(other)]
    local = [other for other in same if region_of(other) == (region or usual_region(language))]
    # A plain code beside that of the usual region stands for something else: `pt` beside `pt_br`.
    fitting = (local or plain) if region else (plain + local or same)
    if len(fitting) != 1:
        raise InputError(
            f"It is not clear which code of OPUS's {release} is meant by {code}; name "
            f"{' or '.join(f'opus:{release}/{other}' for other in same)}."
        )
    return fitting[0]
