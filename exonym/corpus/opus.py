"""`opus:NAME`: asking OPUS what a corpus holds, and choosing among its language codes."""

import io
import json
import os
from collections.abc import Collection, Iterator, Sequence
from urllib.parse import urlencode

import langcodes

from exonym.corpus.downloads import download_once
from exonym.errors import InputError, redact, suggest
from exonym.languages.codes import language_of, parse_language, region_of
from exonym.languages.pair import ENGLISH, LanguagePair
from exonym.store.copies import reuse_copy
from exonym.store.files import exists, open_raw, replace_file
from exonym.store.keys import key_of
from exonym.store.web import fetching, is_web

_API = "https://opus.nlpl.eu/opusapi"


def fetch_opus(location: str, codes: Sequence[str], downloads: str) -> Iterator[str]:
    """The Moses zip of `opus:NAME[@VERSION][/CODE]` for each language, as the user spelled it."""
    release, _, named = location.removeprefix("opus:").partition("/")
    name, _, version = release.partition("@")
    if not codes:
        raise InputError(f"{location} needs --lang, to say which languages to fetch.")
    if named and language_of(named) not in [parse_language(code) for code in codes]:
        raise InputError(f"{location} names the code {named}, which is no language of --lang.")
    zips: dict[str, str] = {}
    for code in codes:
        language = parse_language(code)
        own = named if language_of(named) == language else ""
        # The answer is kept, so that later runs need no network and see the same release.
        key = key_of(name, version, language, *filter(None, [own or region_of(code)]))
        note = f"{downloads}/opus-{key}.txt"
        if not (copy := _kept(note, downloads)):
            zips = zips or _ask_opus(name, version or "latest")
            if own and own not in zips:
                raise InputError(f"OPUS's {release} has no code {own}; {suggest(own, zips)}")
            copy = download_once(zips[own or _choose_code(release, code, zips)], downloads)
            replace_file(note, io.BytesIO(copy.removeprefix(f"{downloads}/").encode()))
        yield copy


def _kept(note: str, downloads: str) -> str | None:
    if not exists(note):
        return None
    with open_raw(note) as file:
        place = file.read().decode()
    return copy if not is_web(place) and reuse_copy(copy := f"{downloads}/{place}") else None


def _ask_opus(name: str, version: str) -> dict[str, str]:
    """The zip of each code that is paired with English. A lone `source` matches either side."""
    api = os.environ.get("EXONYM_OPUS_API", _API)
    query = {"corpus": name, "source": ENGLISH, "preprocessing": "moses", "version": version}
    with fetching(f"{api}{'&' if '?' in api else '?'}{urlencode(query)}") as answer:
        try:
            zips = {
                str(entry["target" if entry["source"] == ENGLISH else "source"]): str(entry["url"])
                for entry in json.load(answer)["corpora"]
                if str(entry["url"]).partition("?")[0].endswith(".txt.zip")
            }
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{redact(api)} did not answer as the OPUS API does.") from None
    if not zips:
        raise InputError(f"OPUS has no corpus {name} ({version}) with English.")
    return zips


def _choose_code(release: str, code: str, offered: Collection[str]) -> str:
    language, region = parse_language(code), region_of(code)
    same = sorted(other for other in offered if language_of(other) == language)
    if not same:
        raise InputError(
            f"OPUS has no corpus {release} for {LanguagePair.into(language)}; "
            "it pairs English with "
            f"{', '.join(sorted(offered))}."
        )
    plain = [other for other in same if not region_of(other)]
    local = [other for other in same if region_of(other) == (region or _usual_region(language))]
    # A plain code beside that of the usual region stands for something else: `pt` beside `pt_br`.
    fitting = (local or plain) if region else (plain + local or same)
    if len(fitting) != 1:
        raise InputError(
            f"It is not clear which code of OPUS's {release} is meant by {code}; name "
            f"{' or '.join(f'opus:{release}/{other}' for other in same)}."
        )
    return fitting[0]


def _usual_region(language: str) -> str:
    return langcodes.get(language).maximize().territory or ""
