"""One deployment for each language of a schedule file, and one for runs on demand."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

from prefect.deployments.runner import RunnerDeployment
from prefect.schedules import Cron
from prefect.types.entrypoint import EntrypointType

from exonym.config.schedules import FILE_KEYS, Job, Schedules
from exonym.engine.deployment_names import ON_DEMAND
from exonym.engine.prefect.credentials import reference_to, store_credentials
from exonym.errors import InputError
from exonym.flows.mine import mine

J = TypeVar("J", bound=Job)


def deployments_of(schedules: Schedules) -> Iterator[RunnerDeployment]:
    def deployment(name: str, job: Job, languages: list[str], **options: Any) -> RunnerDeployment:
        parameters = {
            "corpora": job.corpora,
            "languages": languages,
            "source": job.source,
            "out": schedules.out,
            "profile": job.profile,
            "settings": [f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in job.set.items()],
            # Prefect refills an emptied field, and the file's lists are for the file's languages.
            **(job.files if languages else {}),
            "max_pairs": job.max_pairs,
            "replace": job.replace,
            "cluster": schedules.cluster,
            "workers": schedules.workers,
        }
        # In a git clone, Prefect would send the remote's URL, and put the commit in place of
        # the version, which names the schedule file.
        options["version_type"] = "prefect:simple"
        return RunnerDeployment.from_flow(
            mine,
            name,
            parameters={key: value for key, value in parameters.items() if value is not None},
            description=_description(name, job),
            entrypoint_type=EntrypointType.MODULE_PATH,
            **options,
        )

    for code, job in schedules.languages.items():
        name = str(schedules.pair(code))
        try:
            schedule = (
                Cron(job.cron, timezone=job.timezone, slug=name.lower()) if job.cron else None
            )
            yield deployment(name, job, [code], schedule=schedule, concurrency_limit=1, tags=[name])
        except ValueError:
            raise InputError(
                f"languages.{code}: '{job.cron}' in {job.timezone} is not a cron line and zone."
            ) from None
    yield deployment(ON_DEMAND, schedules, [])


def _description(name: str, job: Job) -> str:
    """Markdown, for the deployment's page."""
    if name == ON_DEMAND:
        return "Mine a lexicon of names from parallel text of your choice. Start a custom run."
    when = f"on the schedule `{job.cron}` ({job.timezone})" if job.cron else "when you start it"
    corpora = ", ".join(f"`{url}`" for url in job.corpora)
    return f"Mine the {name} lexicon from {corpora}. It runs {when}."


def keep_credentials(schedules: Schedules, for_work_pool: bool) -> Schedules:
    """The schedules, with a reference in place of each URL that holds a credential."""
    kept: dict[str, dict[str, str]] = {}

    def with_references(job: J, name: str, *fields: str) -> J:
        urls = kept[name] = {}
        corpora = [reference_to(url, name, urls) for url in job.corpora]
        others = {
            key: reference_to(url, name, urls) for key in fields if (url := getattr(job, key))
        }
        return job.model_copy(update={"corpora": corpora, **others})

    languages = {
        code: with_references(job, str(schedules.pair(code)), *FILE_KEYS)
        for code, job in schedules.languages.items()
    }
    safe = with_references(schedules, ON_DEMAND, *FILE_KEYS, "out", "cluster")
    store_credentials(kept, for_work_pool)
    return safe.model_copy(update={"languages": languages})
