"""The DAG of the paper's method. A profile may take all of its parts, or only some."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from exonym.config.settings import Settings
from exonym.engine.runner import Job
from exonym.flows.alignment import USUAL, Aligners, align
from exonym.flows.language import Found, find_entries, make_entries
from exonym.tasks.consolidate import count
from exonym.tasks.deduplicate import deduplicate
from exonym.tasks.fast_align import fit_fast_align, run_fast_align
from exonym.tasks.group import group
from exonym.tasks.ingest import Ingested
from exonym.tasks.own_names import OwnNames
from exonym.tasks.paper_signals import align_by_edit_distance, align_by_word_vectors
from exonym.tasks.place_names import place_names
from exonym.tasks.project import project
from exonym.tasks.record import Mined
from exonym.tasks.theta import project_by_links
from exonym.tasks.tokenise import tokenise


def find_as_paper(corpus: Ingested, names: OwnNames, listed: list[Job]) -> Found:
    language, settings = corpus.language, corpus.language.settings
    distinct = deduplicate(language, corpus)
    text = tokenise(corpus, distinct)
    place = partial(place_names, language, text, names, listed)
    aligned = align(language, text, place, aligners_for(settings))
    if settings.projection.method == "theta":
        mentions = project_by_links(language, aligned)
    else:
        mentions = project(language, aligned)
    if settings.lexicon.method == "counts":
        entries = count(language, group(language, text, mentions))
    else:
        entries = make_entries(language, text, mentions, aligned.sounds)
    return Mined(corpus, distinct, aligned, mentions), entries


def aligners_for(settings: Settings, aligners: Aligners = USUAL) -> Aligners:
    if settings.lexical.backend == "fast_align":
        aligners = replace(aligners, fit_lexical=fit_fast_align, lexical=run_fast_align)
    if settings.semantic.mode == "words":
        aligners = replace(aligners, semantic=align_by_word_vectors)
    if settings.phonetic.mode == "transliteration":
        aligners = replace(aligners, phonetic=align_by_edit_distance)
    return aligners


def flow_for(settings: Settings) -> Callable[[Ingested, OwnNames, list[Job]], Found]:
    """The default's flow, unless the settings ask for some part of the paper's."""
    methods = settings.projection.method, settings.lexicon.method
    is_usual = aligners_for(settings) == USUAL and methods == ("spans", "base-forms")
    return find_entries if is_usual else find_as_paper
