"""The DAG of one language. A stage starts its tasks, and waits only for what it is given."""

from exonym.engine.runner import Job
from exonym.store.records import Record
from exonym.tasks.consolidate import consolidate, count
from exonym.tasks.decide import decide
from exonym.tasks.deduplicate import deduplicate
from exonym.tasks.evaluate import evaluate
from exonym.tasks.gather_tags import gather_tags
from exonym.tasks.group import group
from exonym.tasks.lexical import align_lexical, fit_lexical
from exonym.tasks.listed import list_unmined
from exonym.tasks.morphology import fit_morphology
from exonym.tasks.phonetic import align_phonetic, fit_phonetic
from exonym.tasks.place_names import place_names
from exonym.tasks.project import project
from exonym.tasks.propose import Excerpts
from exonym.tasks.publish import publish
from exonym.tasks.record import make_record, write_result
from exonym.tasks.report import report
from exonym.tasks.semantic import align_semantic
from exonym.tasks.signal import gather_signals
from exonym.tasks.theta import estimate_theta
from exonym.tasks.tokenise import tokenise


def mine_language(excerpts: Excerpts, tagging: list[Job], listed: list[Job]) -> Record:
    corpus, language = excerpts.corpus, excerpts.corpus.language
    distinct_pairs = deduplicate(language, corpus)
    text = tokenise(corpus, distinct_pairs)
    priors = fit_lexical(language, text)

    tags = gather_tags(excerpts, tagging)
    decided = decide(excerpts, tags)
    shards = place_names(language, text, tags, listed, decided)

    semantic = align_semantic(language, shards)
    sounds = fit_phonetic(language, shards, priors)
    lexical = align_lexical(language, text, priors)
    phonetic = align_phonetic(language, shards, sounds)
    signals = gather_signals(language, lexical, semantic, phonetic)
    theta = estimate_theta(language, text, signals)

    mentions = project(language, shards, signals, theta, sounds)
    if language.settings.lexicon.method == "counts":
        entries = count(language, group(language, text, mentions))
    else:
        morphology = fit_morphology(language, text, mentions, sounds)
        entries = consolidate(language, group(language, text, mentions), morphology, sounds)
    scores = evaluate(language, entries)
    unmined = list_unmined(language, listed, mentions, entries)
    lexicon = publish(language, entries)

    record = make_record(
        corpus, distinct_pairs, shards, signals, mentions, scores, unmined, lexicon
    )
    page = report(language, lexicon, record)
    return write_result(language, record, [lexicon, page, unmined], sounds)
