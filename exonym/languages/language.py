"""One language's data file, as a frozen object. docs/language-files.md describes each key."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import langcodes

from exonym.languages.agreement import Agreement
from exonym.languages.inflection import Inflection
from exonym.languages.spelling import Spelling

FOLDER = Path(__file__).parent
FORMAT_VERSION = 1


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
    word_lists: WordListCodes = field(compare=False)
    spelling: Spelling = field(compare=False)
    inflection: Inflection = field(compare=False)
    agreement: Agreement = field(compare=False)
    words: Mapping[str, frozenset[str]] = field(compare=False)

    def identity(self) -> object:
        return [self.code, self.digest]


@cache
def load_language(code: str, with_file: bool = True) -> Language:
    """A language with no file takes its macrolanguage's, or else only its script's."""
    tag = langcodes.get(code)
    script = tag.maximize().script if tag.language else None
    relatives = (
        name
        for name in (code, *tag.broader_tags())
        if name == code or langcodes.get(name).maximize().script == script
    )
    own = next((name for name in relatives if with_file and _path(name).is_file()), None)
    values: dict[str, Any] = {"word_lists": dict.fromkeys(("lemmas", "frequencies"), code)}
    for name in (f"scripts/{script}", own):
        if name and _path(name).is_file():
            values = _merged(values, _read(name))
    return Language(
        code,
        sha256(repr(values).encode()).hexdigest(),
        WordListCodes(**values.pop("word_lists")),
        Spelling(**values.pop("spelling", {})),
        Inflection(**values.pop("inflection", {})),
        Agreement(**values.pop("agreement", {})),
        {kind: frozenset(words.split()) for kind, words in values.pop("words", {}).items()},
        **values,  # any other section is an error
    )


def languages_with_files() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def _path(name: str) -> Path:
    return FOLDER / f"{name}.toml"


def _read(name: str) -> dict[str, Any]:
    values = tomllib.loads(_path(name).read_text("utf-8"))
    if (version := values.pop("version")) != FORMAT_VERSION:
        raise ValueError(f"{_path(name)} has format version {version}, not {FORMAT_VERSION}.")
    return _merged(_read(parent), values) if (parent := values.pop("inherits", None)) else values


def _merged(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A key of `own` replaces that of `base`, section by section."""
    return {name: base.get(name, {}) | own.get(name, {}) for name in {**base, **own}}
