"""The run record, `run.json`, and the result's folder. These run on the driver, uncached."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

from exonym.config.plan import Plan
from exonym.corpus.cleaning import unscored_warnings
from exonym.errors import ExonymError
from exonym.languages.codes import language_name
from exonym.languages.pair import LanguagePair
from exonym.lexicon.known import STATUSES
from exonym.outputs.changes import compare_lexicons, loss_warnings, reason_to_hold_back
from exonym.outputs.results import last_result, publish_result, whole_copy
from exonym.store.artifacts import Artifact, Blob
from exonym.store.files import open_raw
from exonym.store.keys import key_of
from exonym.store.records import Record
from exonym.tagging.english import WORD_COUNTS, english_warnings
from exonym.tasks.ingest import Ingested
from exonym.tasks.language import LanguageRun
from exonym.tasks.listed import ABSENT, FILE_NAME, UNTRANSLATED
from exonym.tasks.project import Alignment
from exonym.tasks.publish import unmatched_corrections

_MOST_WARNINGS = 5
_PACKAGES = (
    "exonym",
    "prefect",
    "dask",
    "eflomal",
    "onnxruntime",
    "tokenizers",
    "icu4py",
    "numba",
    "simplemma",
    "wordfreq",
    "anyascii",
)


class Mined(NamedTuple):
    """What a language's stages made, as far as its mentions."""

    corpus: Ingested
    distinct_pairs: Artifact
    aligned: Alignment
    mentions: list[Artifact]


def make_record(
    mined: Mined, scores: Artifact | None, unmined: Artifact | None, published: Artifact
) -> Record:
    corpus, distinct_pairs, aligned, projected = mined
    shards, signals = aligned.shards, aligned.signals
    language, plan = corpus.language, corpus.language.plan
    links = [made["links"] for made in next(iter(signals.values()), [])]
    dropped: Counter[str] = Counter()
    for made in (*corpus.artifacts, distinct_pairs):
        dropped += Counter(made.facts["dropped"])
    repaired: Counter[str] = Counter()
    for made in corpus.artifacts:
        repaired.update(made.facts["repaired"])
    misaligned = language.runner.with_retries(
        lambda: list(_out_of_step(plan, corpus, distinct_pairs, projected))
    )
    warnings = list(plan.warnings)
    warnings += [_warning_for(own) for own in misaligned[:_MOST_WARNINGS]]
    if len(misaligned) > _MOST_WARNINGS:
        warnings.append(f"run.json lists {len(misaligned) - _MOST_WARNINGS:,} more such stretches.")
    warnings += unscored_warnings(plan.corpora[language.code], plan.settings.corpus.min_score)
    warnings += unmatched_corrections(language, published)
    notes = [
        f"{source.name} was tokenised; its spacing was restored."
        for source, made in zip(plan.corpora[language.code], corpus.artifacts, strict=True)
        if made.facts["tokenised"]
    ]
    notes += [
        f"{source.name} was read only as far as --max-pairs needed."
        for source, made in zip(plan.corpora[language.code], corpus.artifacts, strict=True)
        if made.facts["stopped"]
    ]
    if repaired:
        counts = ", ".join(f"{count:,} {fault}" for fault, count in repaired.items())
        notes.append(f"Pairs repaired: {counts}.")
    words = Counter({fact: shards.text.total(fact) for fact in WORD_COUNTS})
    warnings += english_warnings(words, needs_capitals=not shards.mentions)
    if unmined and (listed := unmined.facts)[ABSENT] + listed[UNTRANSLATED]:
        notes.append(
            f"Of {listed['names']:,} listed names, {listed[ABSENT]:,} are not in the corpus, and "
            f"{listed[UNTRANSLATED]:,} got no translation; {FILE_NAME} lists them."
        )
    if statuses := published.facts["statuses"]:
        counts = ", ".join(f"{statuses.get(status, 0):,} {status}" for status in STATUSES)
        notes.append(f"Rows beside the termbase: {counts}.")
    elif plan.known and language.code not in plan.known:
        warnings.append(f"The termbase has no {language_name(language.code)}, so it is not used.")
    if not shards.mentions:
        warnings.append(
            f"No names were found in the {language_name(plan.source)}, so the lexicon is empty."
        )
    elif not published.facts["rows"]:
        warnings.append("No name was found in the translation, so the lexicon is empty.")
    record = {
        "source": language.pair.source,
        "language": language.code,
        "signature": signature(plan),
        "settings": plan.settings.model_dump(mode="json"),
        "versions": _versions(),
        "inputs": corpus.inputs,
        "pairs": {
            "read": sum(made.facts["read"] for made in corpus.artifacts),
            "kept": shards.text.pairs,
            "dropped": dict(dropped),
        },
        "repaired": dict(repaired),
        "passed_over": plan.passed_over,
        "mentions": shards.mentions,
        "listed": unmined and unmined.facts,
        "lexicon": {k: v for k, v in published.facts.items() if k not in ("top", "matched")},
        "top_names": published.facts["top"],
        "evaluation": scores and scores.facts,
        "out_of_step": misaligned,
        "warnings": warnings,
        "notes": notes,
        "shards": [
            {"pairs": shard.pairs.name, "links": linked.name, "mentions": made["mentions"].name}
            for shard, linked, made in zip(shards.shards, links, projected, strict=True)
        ],
    } | language.runner.ledger.to_record()
    lexicon = published["lexicon.tsv"]
    return record | language.runner.with_retries(_since_last_run, plan, record, lexicon)


def write_result(language: LanguageRun, record: Record, outputs: list[Artifact | None]) -> Record:
    plan, retrying = language.plan, language.runner.with_retries
    files = {name: blob for made in outputs if made for name, blob in made.files.items()}
    record = record | language.runner.ledger.to_record()
    last = retrying(last_result, plan.store.out, language.pair)
    reason = last and reason_to_hold_back(last, record, plan.replace)
    record = retrying(publish_result, plan.store, files, record, not reason)
    if reason:
        causes = [warning for warning in record["warnings"] if warning not in record["losses"]]
        place = f"The new result is in {record['path']}."
        raise ExonymError(" ".join([reason, *causes, place]))
    return record


def _since_last_run(plan: Plan, record: Record, lexicon: Blob) -> Record:
    if not (last := last_result(plan.store.out, LanguagePair.of(record))):
        return {"changes": None, "losses": []}
    changes = _changes(plan, last, lexicon)
    losses = loss_warnings(last, record | {"changes": changes})
    warnings = [*record["warnings"], *losses]
    # The report goes on saying so until the lexicon changes, and a rerun finds it in the cache.
    if last["files"]["lexicon.tsv"] == lexicon.name:
        losses = last.get("losses", [])
    return {"changes": changes, "warnings": warnings, "losses": losses}


def _changes(plan: Plan, last: Record, lexicon: Blob) -> dict[str, int] | None:
    if last["files"]["lexicon.tsv"] == lexicon.name:
        return compare_lexicons([], [])
    if not (folder := whole_copy(plan.store.out, last)):
        return None
    with open_raw(f"{folder}/lexicon.tsv") as before, plan.store.open(lexicon) as after:
        return compare_lexicons(io.BufferedReader(before), io.BufferedReader(after))  # type: ignore[type-var]


def _out_of_step(
    plan: Plan, corpus: Ingested, distinct_pairs: Artifact, projected: Sequence[Artifact]
) -> Iterator[Record]:
    """The misaligned ranges, with their positions turned back into lines of their files."""
    for number, (shard, made) in enumerate(zip(corpus.shards, projected, strict=True)):
        if made.facts["out_of_step"]:
            kept = plan.store.table(distinct_pairs[f"kept-{number}"])["kept"]
            lines = plan.store.table(shard.index)["line"].filter(kept).to_pylist()
            for first, last, shift in made.facts["out_of_step"]:
                yield {"file": shard.corpus, "lines": [lines[first], lines[last]], "shift": shift}


def _warning_for(misaligned: Record) -> str:
    (first, last), shift = misaligned["lines"], misaligned["shift"]
    how = "the two sides do not seem to be translations"
    if shift:
        lines = "1 line" if abs(shift) == 1 else f"{abs(shift)} lines"
        how = f"each translation seems to stand {lines} {'later' if shift > 0 else 'earlier'}"
    return f"{misaligned['file']}, lines {first:,}-{last:,}, look out of step: {how}."


def signature(plan: Plan) -> str:
    """One line that makes a result citable."""
    tagger = plan.models.tagger
    models = {"tagger": tagger and tagger.model, "encoder": plan.models.encoder}
    settings = plan.settings.model_dump(mode="json", exclude={"resources"})
    parts = [
        f"exonym:{version('exonym')}",
        f"profile:{plan.profile.rsplit('/', 1)[-1]}",
        f"signals:{'+'.join(plan.settings.signals)}",
        *(f"{k}:{m.name.rsplit('/', 1)[-1]}@{m.revision[:7]}" for k, m in models.items() if m),
        *([f"names:{key_of(plan.names)[:8]}"] if plan.names else []),
        *([f"known:{key_of(plan.known)[:8]}"] if plan.known else []),
        f"settings:{key_of(settings)[:8]}",
    ]
    return "|".join(parts)


@cache
def _versions() -> dict[str, str]:
    return {package: version(package) for package in _PACKAGES}
