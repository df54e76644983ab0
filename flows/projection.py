"""The DAG of `exonym project`: each sentence's own tags are its names."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

import pyarrow as pa

from exonym.config.plan import Plan
from exonym.corpus.bitext import Bitext, Names, Side
from exonym.engine.results import MiningError
from exonym.engine.run import Run
from exonym.flows.alignment import USUAL, align
from exonym.flows.english import read_english
from exonym.flows.paper import aligners_for
from exonym.languages.language import load_language
from exonym.projection.parallel import MisalignedRange
from exonym.tagging.backends import TaggerChoice
from exonym.tagging.source import source_language
from exonym.tagging.tags import names_from_tags, without_nationalities
from exonym.tasks.batches import Part
from exonym.tasks.deduplicate import deduplicate
from exonym.tasks.gather_tags import read_tags
from exonym.tasks.language import LanguageRun
from exonym.tasks.place_names import Shards, place_names, with_given
from exonym.tasks.project import project
from exonym.tasks.semantic import align_semantic
from exonym.tasks.tag import tag
from exonym.tasks.theta import project_by_links
from exonym.tasks.tokenise import Tokenised, tokenise
from exonym.text.arrays import hash_texts

_EVERY_MENTION = replace(USUAL, semantic=partial(align_semantic, every_mention=True))


def project_shards(
    run: Run[Plan], code: str, given: Sequence[tuple[Bitext, Names]], whole_tokens: bool
) -> tuple[list[pa.Table], list[MisalignedRange]]:
    """The mentions of each given shard, and the pairs that are out of step, counted through all.

    The plan's corpora only add to what the signals learn.
    """
    language = LanguageRun.of(run, code)
    extra = _extra_text(run, language)
    shards = with_given(language, extra, given)
    aligners = aligners_for(language.settings, _EVERY_MENTION)
    aligned = align(language, shards.text, lambda: shards, aligners)
    if language.settings.projection.method == "theta":
        mentions = project_by_links(language, aligned)
    else:
        mentions = project(language, aligned, whole_tokens)
    own = mentions[len(extra.shards) :]
    starts = accumulate((len(bitext) for bitext, _ in given), initial=0)
    misaligned = [
        MisalignedRange(start + first, start + last, shift)
        for made, start in zip(own, starts, strict=False)
        for first, last, shift in made.facts["out_of_step"]
    ]
    return [run.plan.store.table(made["mentions"]) for made in own], misaligned


def tag_sentences(run: Run[Plan], tagger: TaggerChoice, sides: Sequence[Side]) -> list[Names]:
    """For text that comes without tags. NER data needs each mention's own edges and type."""
    store, types = run.plan.store, run.plan.settings.tagger.types
    parts = [
        Part(
            store.put_table(pa.table({"source": side.texts})),
            store.put_table(pa.table({"sentence": hash_texts(side.texts)})),
            "",
        )
        for side in sides
    ]
    blobs = tag(run, run.runner(run.plan.source), tagger, parts)
    source, found = source_language(load_language(run.plan.source)), []
    for side, blob in zip(sides, blobs, strict=True):
        tags = zip(side.texts, read_tags(store, [blob], side.texts), strict=True)
        names = (without_nationalities(text, own, source) for text, own in tags)
        found.append(names_from_tags(side, names, types))
    return found


def _extra_text(run: Run[Plan], language: LanguageRun) -> Shards:
    if not run.plan.corpora:
        return Shards(Tokenised([], []), [])
    english = read_english(run)
    if run.results:
        raise MiningError(run.results)
    ((corpus, names, listed),) = english
    return place_names(language, tokenise(corpus, deduplicate(language, corpus)), names, listed)
