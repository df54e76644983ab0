"""The schedule file: each language's corpora, profile and cron line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from exonym.config.profile import explain, load_settings, named_profiles, read_toml
from exonym.config.settings import Section
from exonym.corpus.folders import entries
from exonym.errors import InputError, redact, refuse_unclear_token
from exonym.languages.codes import parse_code, parse_language
from exonym.languages.pair import ENGLISH, LanguagePair

FORMAT_VERSION = 1
FILE_KEYS = ("gold", "names", "known")


class Job(Section):
    """What a language sets for itself. The top of the file sets it for all."""

    corpora: list[str] = Field(default_factory=list)
    source: str | None = None
    profile: str = "default"
    set: dict[str, Any] = Field(default_factory=dict)
    gold: str | None = None
    names: str | None = None
    known: str | None = None
    max_pairs: int | None = Field(None, ge=1)
    replace: bool = False
    cron: str | None = None
    timezone: str = "UTC"

    @property
    def files(self) -> dict[str, str]:
        return {key: url for key in FILE_KEYS if (url := getattr(self, key))}


class Schedules(Job):
    out: str = "out"
    cluster: str | None = None
    workers: int | None = Field(None, ge=1)
    runs_at_once: int = Field(2, ge=1)
    languages: dict[str, Job] = Field(default_factory=dict)

    def pair(self, code: str) -> LanguagePair:
        return LanguagePair(self.languages[code].source or ENGLISH, code)


def read_schedules(path: Path) -> Schedules:
    """Every language comes back complete, with its paths resolved against the file's folder.

    The keys of `set` come back dotted, however the file nests them.
    """
    try:
        schedules = Schedules.model_validate(read_toml(path, FORMAT_VERSION))
    except ValidationError as error:
        raise InputError(redact(explain(error, Schedules, str(path)))) from None

    def located(url: str) -> str:
        url = url.strip()
        refuse_unclear_token(url)
        has_scheme = "://" in url or url.startswith("opus:")
        return url if has_scheme else str((path.parent / Path(url).expanduser()).resolve())

    def resolved(job: Job) -> dict[str, Any]:
        own = {key: getattr(job, key) for key in job.model_fields_set}
        values = {key: own.get(key, getattr(schedules, key)) for key in Job.model_fields}
        values["set"] = dict(_dotted(schedules.set)) | dict(_dotted(job.set))
        values["corpora"] = [located(url) for url in values["corpora"]]
        values |= {key: located(values[key]) for key in FILE_KEYS if values[key]}
        values["profile"] = values["profile"].strip()
        if values["profile"] not in named_profiles():
            values["profile"] = located(values["profile"])
        for key, value in (values["set"] | {"profile": values["profile"]}).items():
            if redact(str(value)) != str(value):
                raise InputError(f"{path}: {key} cannot hold a credential; Prefect would show it.")
        settings = load_settings(values["profile"], values["set"])
        return values | {"source": parse_code(values["source"] or settings.corpus.source)}

    languages: dict[str, Job] = {}
    for given, job in schedules.languages.items():
        values = resolved(job)
        if (code := parse_language(given, values["source"])) in languages:
            raise InputError(f"{path} lists the language {code} twice.")
        languages[code] = Job(**values)
        if not languages[code].corpora:
            raise InputError(f"{path}: languages.{given} has no corpora.")
    changes = {"languages": languages, "out": located(schedules.out)}
    return schedules.model_copy(update=resolved(schedules) | changes)


def check_paths(schedules: Schedules, path: Path) -> None:
    """A slip would otherwise show only when the schedule fires.

    URLs are left to the run: one server that is down must not keep every language from starting.
    """
    jobs = {f"languages.{code}.": job for code, job in schedules.languages.items()}
    for table, job in ({"": schedules} | jobs).items():
        places = [("corpora", place) for place in job.corpora]
        for key, place in (*places, *job.files.items()):
            if not place.startswith("/") or "*" in place or Path(place).exists():
                continue
            folder, _, name = place.rpartition("/")
            prefix = re.compile(re.escape(name) + "[-._]")
            if key != "corpora" or not any(map(prefix.match, entries(folder))):
                raise InputError(f"{path}: {table}{key} names {place}, which does not exist.")


def _dotted(values: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
