"""The run record, `run.json`."""

from collections import Counter
from functools import cache
from importlib.metadata import version

from exonym.flows.context import Language
from exonym.flows.steps import Steps
from exonym.plan import Plan
from exonym.store.artifacts import Artifact
from exonym.store.keys import key_of
from exonym.store.results import Record

_PACKAGES = ("exonym", "prefect", "dask", "eflomal", "onnxruntime", "tokenizers", "icu4py", "numba")


def make_record(
    plan: Plan,
    language: Language,
    steps: Steps,
    pooled: Artifact,
    scores: Artifact | None,
    published: Artifact,
) -> Record:
    dropped: Counter[str] = Counter()
    for made in (*language.ingested, pooled):
        dropped += Counter(made.facts["dropped"])
    warnings = []
    if not steps.mentions:
        warnings.append("No names were found in the English, so the lexicon is empty.")
    elif not published.facts["rows"]:
        warnings.append("No name was found in the translation, so the lexicon is empty.")
    return {
        "language": language.code,
        "signature": signature(plan),
        "settings": plan.settings.model_dump(mode="json"),
        "versions": _versions(),
        "inputs": language.inputs,
        "pairs": {
            "read": sum(made.facts["read"] for made in language.ingested),
            "kept": steps.pairs,
            "dropped": dict(dropped),
        },
        "mentions": steps.mentions,
        "lexicon": published.facts,
        "evaluation": scores and scores.facts,
        "warnings": warnings,
        "stages": dict(language.runner.ledger.stages),
        "artifacts": sorted(language.runner.ledger.keys),
    }


def signature(plan: Plan) -> str:
    """One line that makes a result citable."""
    models = {"tagger": plan.tagger.model, "encoder": plan.encoder}
    settings = plan.settings.model_dump(mode="json", exclude={"resources"})
    parts = [
        f"exonym:{version('exonym')}",
        f"profile:{plan.profile.rsplit('/', 1)[-1]}",
        f"signals:{'+'.join(plan.settings.signals)}",
        *(f"{k}:{m.name.rsplit('/', 1)[-1]}@{m.revision[:7]}" for k, m in models.items() if m),
        f"settings:{key_of(settings)[:8]}",
    ]
    return "|".join(parts)


@cache
def _versions() -> dict[str, str]:
    return {package: version(package) for package in _PACKAGES}
