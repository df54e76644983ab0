"""`exonym.compare`: each signal alone, LSP-Align and our own method, on the user's corpus."""

import logging
import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from exonym.alignment import SIGNALS
from exonym.api.arguments import (
    Corpora,
    Location,
    as_codes,
    as_corpora,
    check_page_name,
    with_reading,
)
from exonym.config.plan import make_plan
from exonym.config.profile import load_settings
from exonym.engine.dask.cluster import usable_cores
from exonym.engine.local import local_run
from exonym.engine.progress import Progress, Step
from exonym.evaluation.methods import compare_methods, gold_rows
from exonym.flows.methods import unpublished_entries
from exonym.outputs.comparison_page import comparison_page
from exonym.store.user_files import refuse_inputs, writing
from exonym.tasks.record import signature

_PAPER, _LSP_ALIGN = "paper", "LSP-Align"

_log = logging.getLogger(__name__)


def compare(
    corpora: Corpora,
    gold: Location,
    output: Location | None = None,
    *,
    languages: str | Sequence[str] = (),
    source: str | None = None,
    names: Location | None = None,
    max_pairs: int | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    profile: Location = "default",
    overrides: Mapping[str, object] | None = None,
    cache: Location | None = None,
    workers: int | None = None,
    on_progress: Callable[[Step], None] | None = None,
) -> dict[str, dict[str, Any]]:
    """Score five methods against the gold, and write a page with the table and the plot.

    Returns each method's mean `fuzzy`, `exact` and `found`, the same `by_language` and
    `by_frequency`, and its `signature`. `profile` is the fifth method; `overrides` change all.
    """
    check_page_name(output)
    ours = os.fspath(profile)
    changes = with_reading(overrides, source=source, columns=columns, encoding=encoding)
    # The paper's methods read the corpus as our profile does, and run on the same resources.
    shared = load_settings(ours, changes).model_dump(mode="json", include={"corpus", "resources"})
    paper = changes | shared
    # All three signals come first, so that each alone finds its links in the cache.
    methods = {_LSP_ALIGN: (_PAPER, paper), ours: (ours, changes)}
    methods |= {signal: (_PAPER, paper | {"signals": [signal]}) for signal in SIGNALS}
    settings = {method: load_settings(*request) for method, request in methods.items()}
    with (
        tempfile.TemporaryDirectory(prefix="exonym-") as scratch,
        writing(output, [os.fspath(gold), ours]) if output else nullcontext() as draft,
    ):
        out = os.fspath(cache or scratch)
        request = as_corpora(corpora, out), as_codes(languages), out, ours, changes
        listed = None if names is None else os.fspath(names)
        first = make_plan(*request, os.fspath(gold), max_pairs, listed)
        if output:
            refuse_inputs(output, first.shared_urls())
        if without := [code for code in first.corpora if code not in first.gold]:
            _log.warning("Not compared: %s, which the gold lacks.", ", ".join(without))
        first.corpora = {code: first.corpora[code] for code in first.gold}
        mined, signatures = {}, {}
        for method, (own, _) in methods.items():
            plan = replace(first, profile=own, settings=settings[method])
            with local_run(plan, workers or usable_cores()) as run:
                run.progress = Progress(*filter(None, [on_progress]))
                found = unpublished_entries(run)
            mined[method] = {code: gold_rows(found[code], plan.gold[code]) for code in found}
            signatures[method] = {"signature": signature(plan)}
        scores = compare_methods(mined, first.gold)
        result = {own: scores[own] | signatures[own] for own in (*SIGNALS, _LSP_ALIGN, ours)}
        if draft:
            draft.write_text(comparison_page(result, first.source), "utf-8")
    return result
