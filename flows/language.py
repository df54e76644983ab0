"""The DAG of one language. A stage starts its tasks, and waits only for what it is given."""

from functools import partial

from exonym.engine.runner import Job
from exonym.flows.alignment import align
from exonym.store.artifacts import Artifact, Blob
from exonym.store.records import Record
from exonym.tasks.aliases import link_aliases
from exonym.tasks.consolidate import consolidate
from exonym.tasks.deduplicate import deduplicate
from exonym.tasks.evaluate import evaluate
from exonym.tasks.fit_names import fit_names
from exonym.tasks.group import group
from exonym.tasks.ingest import Ingested
from exonym.tasks.known import compare_known
from exonym.tasks.language import LanguageRun
from exonym.tasks.listed import list_unmined
from exonym.tasks.morphology import fit_morphology
from exonym.tasks.own_names import OwnNames
from exonym.tasks.place_names import place_names
from exonym.tasks.project import project
from exonym.tasks.publish import publish
from exonym.tasks.record import Mined, make_record, write_result
from exonym.tasks.report import report
from exonym.tasks.senses import split_senses
from exonym.tasks.tokenise import Tokenised, tokenise

Found = tuple[Mined, list[Blob]]  # with the partitions of the entries


def find_entries(corpus: Ingested, names: OwnNames, listed: list[Job]) -> Found:
    language = corpus.language
    distinct = deduplicate(language, corpus)
    text = tokenise(corpus, distinct)
    place = partial(place_names, language, text, names, listed)
    aligned = align(language, text, place)
    mentions = project(language, aligned)
    entries = make_entries(language, text, mentions, aligned.sounds)
    return Mined(corpus, distinct, aligned, mentions), entries


def make_entries(
    language: LanguageRun, text: Tokenised, mentions: list[Artifact], sounds: list[Job]
) -> list[Blob]:
    morphology = fit_morphology(language, text, mentions, sounds)
    partitions = group(language, text, mentions)
    entries = consolidate(language, partitions, morphology, sounds)
    return link_aliases(language, split_senses(language, entries, partitions))


def publish_all(mined: Mined, entries: list[Blob], listed: list[Job]) -> Record:
    language = mined.corpus.language
    entries = compare_known(language, entries)
    scores = evaluate(language, entries)
    unmined = list_unmined(language, listed, mined.mentions, entries)
    lexicon = publish(language, entries)
    model = fit_names(language, lexicon, mined.aligned.sounds)
    record = make_record(mined, scores, unmined, lexicon)
    page = report(language, lexicon, record)
    return write_result(language, record, [lexicon, page, unmined, model])
