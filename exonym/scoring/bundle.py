"""A bundle: the fitted models, with a record of the networks and data they were fitted with."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exonym.errors import InputError, suggest
from exonym.scoring.scorer import Scorer, read_scorer

FORMAT_VERSION = 1
BUILT_IN = Path(__file__).parent / "bundles"
RECORD = "bundle.json"
MODELS = ("names", "spans", "forms", "row-name", "row-pair", "row-form")


@dataclass(frozen=True)
class Bundle:
    """`fitted_with` has the settings that shape what the networks give, by their dotted keys."""

    folder: Path
    fitted_with: Mapping[str, Any]
    scorers: Mapping[str, Scorer]

    def __getitem__(self, model: str) -> Scorer:
        return self.scorers[model]


def load_bundle(name: str = "default") -> Bundle:
    """`name` is a built-in bundle's, or a folder."""
    built_in = {path.name: path for path in BUILT_IN.iterdir()}
    folder = built_in.get(name, Path(name))
    if not (folder / RECORD).is_file():
        raise InputError(
            f"weights = '{name}' is no bundle, nor a folder with {RECORD}; "
            f"{suggest(name, built_in)}"
        )
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["version"] > FORMAT_VERSION:
            raise InputError(f"The bundle {name} is from a newer Exonym; upgrade to read it.")
        scorers = {model: read_scorer(folder / f"{model}.json") for model in MODELS}
        return Bundle(folder, record["fitted_with"], scorers)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"The bundle {name} is damaged ({error!r}); fit it again.") from None


def write_record(
    folder: Path, fitted_with: Mapping[str, Any], revisions: Mapping[str, str], data: list[str]
) -> None:
    record = {"fitted_with": fitted_with, "revisions": revisions, "data": data}
    text = json.dumps({"version": FORMAT_VERSION} | record, indent=1)
    (folder / RECORD).write_text(f"{text}\n", "utf-8")
