"""The DAG of one language."""

from exonym.flows.context import Run
from exonym.flows.record import make_record, since_last_run, work_done
from exonym.flows.steps import Aligned, Steps
from exonym.results import LanguageResult
from exonym.store.results import publish_result


def mine_language(run: Run, code: str) -> None:
    language = run.languages[code]
    steps = Steps(run.plan, language.runner, code)

    pooled = steps.pool(language.shards)
    steps.join(language.shards, pooled, language.tagging)
    projected, entries = [], []
    if steps.shards:
        signals = align(steps)
        projected = steps.project(signals, steps.estimate_theta(signals))
        entries = steps.consolidate(projected)
    scores = steps.evaluate(entries)
    published = steps.publish(entries)

    record = run.patiently(
        make_record, run.plan, language, steps, pooled, projected, scores, published
    )
    files = published.files | steps.report(published, record).files
    files |= {"names.model": steps.name_model} if steps.name_model else {}
    record |= run.patiently(since_last_run, run.plan, record, published["lexicon.tsv"])
    record = run.patiently(
        publish_result, run.plan.store, code, files, record | work_done(language)
    )
    run.results[code] = LanguageResult(code, run.folder(code), record)


def align(steps: Steps) -> Aligned:
    """The three signals, side by side."""
    fitting = steps.fit_lexical()
    jobs = {"semantic": steps.align_semantic()}
    fitted = steps.runner.gather(fitting)
    fitting = steps.fit_phonetic(fitted)
    jobs["lexical"] = steps.align_lexical(fitted)
    jobs["phonetic"] = steps.align_phonetic(steps.runner.gather(fitting))
    steps.runner.gather(job for group in jobs.values() for job in group)
    return {signal: steps.runner.gather(group) for signal, group in jobs.items() if group}
