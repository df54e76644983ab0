"""One language's data file, as a frozen object. docs/language-files.md describes each key."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import langcodes
from langcodes.data_dicts import MACROLANGUAGES

from exonym.errors import InputError
from exonym.languages.agreement import Agreement
from exonym.languages.checking import Checking
from exonym.languages.inflection import Inflection
from exonym.languages.spelling import Spelling
from exonym.languages.validation import mistakes

FOLDER = Path(__file__).parent
FORMAT_VERSION = 1
_EVERY_SCRIPT = "scripts/Zyyy"


@dataclass(frozen=True)
class WordListCodes:
    """The language's codes in simplemma, wordfreq and pymorphy3. An empty one means no list."""

    lemmas: str = ""
    frequencies: str = ""
    analyser: str = ""


@dataclass(frozen=True)
class Language:
    """Two are equal if they have the same code and their files have the same content."""

    code: str
    digest: str
    family: str = field(compare=False)
    word_lists: WordListCodes = field(compare=False)
    spelling: Spelling = field(compare=False)
    inflection: Inflection = field(compare=False)
    agreement: Agreement = field(compare=False)
    checking: Checking = field(compare=False)
    beside_names: Mapping[str, tuple[str, ...]] = field(compare=False)
    words: Mapping[str, frozenset[str]] = field(compare=False)

    @property
    def has_file(self) -> bool:
        return bool(self.family)

    def identity(self) -> object:
        return [self.code, self.digest]


_SECTIONS: dict[str, type | None] = {
    "word_lists": WordListCodes,
    "spelling": Spelling,
    "inflection": Inflection,
    "agreement": Agreement,
    "checking": Checking,
    "beside_names": None,
    "words": None,
}


@cache
def load_language(code: str, with_file: bool = True, with_lists: bool = True) -> Language:
    """A language with no file takes its macrolanguage's, or else only its script's.

    The benchmarks take a language's file or its word lists away, to stand for others.
    """
    tag = langcodes.get(code)
    script = tag.maximize().script if tag.language else None
    relatives = (
        name
        for name in (code, *tag.broader_tags(), MACROLANGUAGES.get(tag.language or "", code))
        if name == code or langcodes.get(name).maximize().script == script
    )
    own = next((name for name in relatives if with_file and _path(name).is_file()), None)
    values: dict[str, Any] = {"word_lists": dict.fromkeys(("lemmas", "frequencies"), code)}
    for name in (_EVERY_SCRIPT, f"scripts/{script}", own):
        if name and _path(name).is_file():
            values = _merged(values, _read(name))
    if not with_lists:
        values["word_lists"] = {}
    return Language(
        code,
        sha256(repr(values).encode()).hexdigest(),
        values.get("family", ""),
        WordListCodes(**values["word_lists"]),
        Spelling(**values.get("spelling", {})),
        Inflection(**values.get("inflection", {})),
        Agreement(**values.get("agreement", {})),
        Checking(**values.get("checking", {})),
        {
            english: tuple(word.replace("_", " ") for word in words.split())
            for english, words in values.get("beside_names", {}).items()
        },
        {kind: frozenset(words.split()) for kind, words in values.get("words", {}).items()},
    )


def languages_with_files() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def _path(name: str) -> Path:
    return FOLDER / f"{name}.toml"


def _read(name: str) -> dict[str, Any]:
    path = _path(name)
    try:
        values = tomllib.loads(path.read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {error}.") from None
    if (version := values.pop("version", None)) != FORMAT_VERSION:
        raise InputError(f"{path} has format version {version}, not {FORMAT_VERSION}.")
    if parent := values.pop("inherits", None):
        values = _merged(_read(parent), values)
    if mistake := next(mistakes(values, _SECTIONS), None):
        raise InputError(f"In {path}, {mistake}.")
    return values


def _merged(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A key of `own` replaces that of `base`, section by section."""
    shared = (n for n in own if isinstance(own[n], dict) and isinstance(base.get(n), dict))
    return {**base, **own} | {name: base[name] | own[name] for name in shared}
