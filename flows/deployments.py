"""One deployment for each language of a schedule file, and one for runs on demand."""

import json
from collections.abc import Iterator
from typing import Any

from prefect.deployments.runner import RunnerDeployment
from prefect.schedules import Cron
from prefect.types.entrypoint import EntrypointType

from exonym.errors import InputError
from exonym.flows.mine import mine
from exonym.schedules import Job, Schedules


def deployments_of(schedules: Schedules) -> Iterator[RunnerDeployment]:
    def deployment(name: str, job: Job, languages: list[str], **options: Any) -> RunnerDeployment:
        parameters = {
            "corpora": job.corpora,
            "languages": languages,
            "out": schedules.out,
            "profile": job.profile,
            "settings": list(_assignments(job.set)),
            "gold": job.gold,
            "max_pairs": job.max_pairs,
            "cluster": schedules.cluster,
            "workers": schedules.workers,
        }
        return RunnerDeployment.from_flow(
            mine,
            name,
            parameters={key: value for key, value in parameters.items() if value is not None},
            entrypoint_type=EntrypointType.MODULE_PATH,
            **options,
        )

    for code, job in schedules.languages.items():
        name = f"en-{code}"
        try:
            schedule = (
                Cron(job.cron, timezone=job.timezone, slug=name.lower()) if job.cron else None
            )
            yield deployment(name, job, [code], schedule=schedule, concurrency_limit=1, tags=[name])
        except ValueError:
            raise InputError(
                f"languages.{code}: '{job.cron}' in {job.timezone} is not a cron line and zone."
            ) from None
    yield deployment("on-demand", schedules, [])


def _assignments(values: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _assignments(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}={json.dumps(value, ensure_ascii=False)}"
