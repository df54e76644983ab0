"""The subflow for one language."""

from prefect import flow

from exonym.errors import shown
from exonym.flows.context import current_run
from exonym.flows.record import make_record
from exonym.flows.steps import Steps
from exonym.results import LanguageResult
from exonym.store.artifacts import Artifact
from exonym.store.results import publish_result, result_folder


@flow(name="mine-language", flow_run_name="en-{code}", persist_result=False)
def mine_language(code: str) -> None:
    run = current_run.get()
    language = run.languages[code]
    steps = Steps(run.plan, language.runner, code)

    pooled = steps.pool(language.shards)
    steps.join(language.shards, pooled, language.tagging)
    entries = steps.consolidate(steps.project(align(steps))) if steps.shards else []
    scores = steps.evaluate(entries)
    published = steps.publish(entries)

    record = make_record(run.plan, language, steps, pooled, scores, published)
    files = published.files | ({"names.model": steps.name_model} if steps.name_model else {})
    record = publish_result(run.plan.store, code, files, record)
    folder = shown(result_folder(run.plan.store.out, code))
    run.results[code] = LanguageResult(code, folder, record)


def align(steps: Steps) -> dict[str, list[Artifact]]:
    """The three signals, side by side."""
    fitting = steps.fit_lexical()
    jobs = {"semantic": steps.align_semantic()}
    fitted = steps.runner.gather(fitting)
    fitting = steps.fit_phonetic(fitted)
    jobs["lexical"] = steps.align_lexical(fitted)
    jobs["phonetic"] = steps.align_phonetic(steps.runner.gather(fitting))
    steps.runner.gather(job for group in jobs.values() for job in group)
    return {signal: steps.runner.gather(group) for signal, group in jobs.items() if group}
