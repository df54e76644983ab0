"""The run record, `run.json`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version

from exonym.flows.context import Language
from exonym.flows.steps import Steps
from exonym.plan import Plan
from exonym.store.artifacts import Artifact
from exonym.store.keys import key_of
from exonym.store.results import Record

_MOST_WARNINGS = 5
_PACKAGES = ("exonym", "prefect", "dask", "eflomal", "onnxruntime", "tokenizers", "icu4py", "numba")


def make_record(
    plan: Plan,
    language: Language,
    steps: Steps,
    pooled: Artifact,
    projected: Sequence[Artifact],
    scores: Artifact | None,
    published: Artifact,
) -> Record:
    dropped: Counter[str] = Counter()
    for made in (*language.ingested, pooled):
        dropped += Counter(made.facts["dropped"])
    stretches = list(_out_of_step(plan, language, pooled, projected))
    warnings = [_warning_for(stretch) for stretch in stretches[:_MOST_WARNINGS]]
    if len(stretches) > _MOST_WARNINGS:
        warnings.append(f"run.json lists {len(stretches) - _MOST_WARNINGS:,} more such stretches.")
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
        "out_of_step": stretches,
        "warnings": warnings,
        "stages": dict(language.runner.ledger.stages),
        "artifacts": sorted(language.runner.ledger.keys),
    }


def _out_of_step(
    plan: Plan, language: Language, pooled: Artifact, projected: Sequence[Artifact]
) -> Iterator[Record]:
    """From the positions of kept pairs back to the lines of their files."""
    for number, (shard, made) in enumerate(zip(language.shards, projected, strict=True)):
        if made.facts["out_of_step"]:
            kept = plan.store.table(pooled[f"kept-{number}"])["kept"]
            lines = plan.store.table(shard.index)["line"].filter(kept).to_pylist()
            for first, last, shift in made.facts["out_of_step"]:
                yield {"file": shard.corpus, "lines": [lines[first], lines[last]], "shift": shift}


def _warning_for(stretch: Record) -> str:
    (first, last), shift = stretch["lines"], stretch["shift"]
    how = "the two sides do not seem to be translations"
    if shift:
        lines = "1 line" if abs(shift) == 1 else f"{abs(shift)} lines"
        how = f"each translation seems to stand {lines} {'later' if shift > 0 else 'earlier'}"
    return f"{stretch['file']}, lines {first:,}-{last:,}, look out of step: {how}."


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
