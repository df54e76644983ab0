"""What a run shows in the Prefect UI. A fault here never fails the run."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from prefect import get_client, get_run_logger
from prefect.artifacts import (
    create_markdown_artifact,
    create_progress_artifact,
    update_progress_artifact,
)
from prefect.client.schemas.filters import ArtifactFilter, ArtifactFilterFlowRunId
from prefect.runtime import flow_run

from exonym.engine.prefect.form import in_form_words
from exonym.engine.results import LanguageResult
from exonym.engine.run import Run

_TASKS_PER_SHARD, _TASKS_PER_LANGUAGE = 10, 9
_MOST_IN_DETAIL = 5


class ProgressBar:
    def __init__(self, run: Run[Any]) -> None:
        self.run, self.percent = run, 0
        self.artifact = create_progress_artifact(0, description="Tasks finished")

    def refresh(self, shards: Sequence[int]) -> None:
        """`shards` holds the number of shards in each language."""
        expected = sum(_TASKS_PER_SHARD * count + _TASKS_PER_LANGUAGE for count in shards)
        percent = min(99, 100 * self.run.progress.total_finished // max(expected, 1))
        if len(self.run.results) == len(self.run.plan.corpora):
            percent = 100
        if percent > self.percent:
            self.percent = percent
            with suppress(Exception):
                update_progress_artifact(self.artifact, percent)  # type: ignore[arg-type]


def clear_artifacts() -> None:
    """A Retry is the same flow run, whose page would show the last attempt's summary first."""
    with suppress(Exception), get_client(sync_client=True) as client:
        own = ArtifactFilter(flow_run_id=ArtifactFilterFlowRunId(any_=[flow_run.id]))
        for artifact in client.read_artifacts(artifact_filter=own):
            client.delete_artifact(artifact.id)


def show_summary(results: Sequence[LanguageResult], key: str, shared: Sequence[str]) -> None:
    """`shared` are the warnings of the whole run. They stand once, even if no language ended."""
    log = get_run_logger()
    for warning in shared:
        log.warning("%s", warning)
    for result in results:
        for warning in result.record.get("warnings", ()):
            if warning not in shared:
                log.warning("%s: %s", result.pair, warning)
    with suppress(Exception):
        text = "\n".join(summary(results, shared))
        create_markdown_artifact(text, key.lower(), "What the run found")


def summary(results: Sequence[LanguageResult], shared: Sequence[str]) -> Iterator[str]:
    """The lines of a page in Markdown."""
    yield "| language | pairs | dropped | names | fuzzy-F1 | exact | since the last run |"
    yield "|---" * 7 + "|"
    for result in results:
        cells: list[object] = ["", "", "", "", "", "**failed**"]
        if record := result.record:
            scores, changes = record["evaluation"] or {}, record["changes"]
            dropped = [f"{n:,} {why}" for why, n in record["pairs"]["dropped"].items()]
            if files := len(record["passed_over"]):
                dropped.append(f"**files passed over: {files:,}**")
            cells = [
                f"{record['pairs']['kept']:,}",
                ", ".join(dropped) or 0,
                f"{record['lexicon']['names']:,}",
                *(scores.get(measure, "") for measure in ("fuzzy", "exact")),
                ", ".join(f"{n:,} {how}" for how, n in changes.items()) if changes else "first run",
            ]
        yield f"| {result.pair} | {' | '.join(map(str, cells))} |"
    yield from (f"\n**Warning**: {_plain(in_form_words(message))}" for message in shared)
    for result in results:
        for message in result.problems or result.record["warnings"] + result.record["notes"]:
            if message not in shared:
                yield f"\n**{result.pair}**: {_plain(in_form_words(message))}"
        if result.record:
            folder = _plain(result.folder)
            yield f"\n### {result.pair}\n"
            yield f"- Report: {folder}/report.html\n- Lexicon: {folder}/lexicon.tsv\n"
        if result.record and len(results) <= _MOST_IN_DETAIL:
            yield "| name | translation | mentions |\n|---|---|---|"
            for row in result.record["top_names"]:
                yield f"| {' | '.join(_plain(str(cell)) for cell in row)} |"


def _plain(text: str) -> str:
    """Corpus text stays text in Markdown."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", text)
