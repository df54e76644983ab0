"""Reading a profile and its overrides into settings."""

import logging
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from importlib import resources
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from exonym.config.settings import Settings
from exonym.errors import InputError, suggest

FORMAT_VERSION = 1
# Stored files may still name these. A key is ignored, and a value gives way to the nearest one.
RETIRED_KEYS = ("tagger.reads", "tagger.phrases", "lexical.model", "projection.theta")
_RETIRED_VALUES = {
    "phonetic.mode": ("romanisation", "transliteration"),
    "lexicon.method": ("variants", "base-forms"),
}

_log = logging.getLogger(__name__)


def named_profiles() -> dict[str, Path]:
    folder = Path(str(resources.files("exonym.profiles")))
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def load_settings(profile: str, overrides: Mapping[str, object] | None = None) -> Settings:
    """`profile` is a built-in name or a TOML file. Overrides have dotted keys."""
    values = _read_profile(profile)
    for key, value in (overrides or {}).items():
        for part in reversed(key.split(".")):
            value = {part: value}
        values = _merged(values, value)
    _drop_retired(values)
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise InputError(explain(error, Settings, f"Profile {profile}")) from None


def _drop_retired(values: dict[str, Any]) -> None:
    for key in (*RETIRED_KEYS, *_RETIRED_VALUES):
        table, name = key.split(".")
        if not isinstance(own := values.get(table), dict) or name not in own:
            continue
        if key in RETIRED_KEYS:
            _log.warning("The setting %s no longer exists, and is ignored; remove it.", key)
            values[table] = {other: value for other, value in own.items() if other != name}
        elif own[name] == (change := _RETIRED_VALUES[key])[0]:
            _log.warning("%s = '%s' no longer exists, so '%s' is used.", key, *change)
            values[table] = own | {name: change[1]}


def parse_overrides(assignments: Iterable[str]) -> dict[str, object]:
    """Read `KEY=VALUE`, where a value is TOML or else a bare word."""
    overrides: dict[str, object] = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise InputError(f"'{assignment}' sets nothing; write KEY=VALUE.")
        try:
            overrides[key] = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            overrides[key] = text
    return overrides


def read_toml(path: Path, version: int) -> dict[str, Any]:
    """A TOML file's values, less its `version`, which must not be newer than ours."""
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8; save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    if (found := values.pop("version", version)) not in range(1, version + 1):
        raise InputError(f"{path} has format version {found!r}; this Exonym reads up to {version}.")
    return values


def explain(error: ValidationError, model: type[BaseModel], where: str) -> str:
    problem = error.errors()[0]
    key = ".".join(str(part) for part in problem["loc"])
    if problem["type"] == "extra_forbidden":
        known = list(dotted_keys(model))
        moved = [name for name in known if name.endswith(f".{problem['loc'][-1]}")]
        hint = (
            f"did you mean '{moved[0]}'?"
            if len(moved) == 1
            else suggest(key.rsplit(".")[-1] if key.startswith("languages.") else key, known)
        )
        return f"{where}: unknown key '{key}'; {hint}"
    if not key:
        return f"{where}: {problem['msg'].removeprefix('Value error, ')}."
    given = "" if problem["type"] == "missing" else f" (given: {problem['input']!r})"
    return f"{where}: {key}: {problem['msg']}{given}."


def dotted_keys(model: type[BaseModel]) -> Iterator[str]:
    for name, field in model.model_fields.items():
        yield name
        if isinstance(field.default, BaseModel):
            yield from (f"{name}.{key}" for key in dotted_keys(type(field.default)))


def _read_profile(profile: str) -> dict[str, Any]:
    named = named_profiles()
    path = named.get(profile, Path(profile))
    if not path.is_file():
        raise InputError(f"There is no profile or file '{profile}'; {suggest(profile, named)}")
    values = read_toml(path, FORMAT_VERSION)
    if (base := values.pop("extends", None)) is None:
        return values
    if str(base) not in named:
        raise InputError(
            f"{path} extends '{base}', no built-in profile; {suggest(str(base), named)}"
        )
    return _merged(_read_profile(base), values)


def _merged(base: dict[str, Any], changes: Any) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if nested else value
    return merged
