"""What the flows of one run share. It cannot travel as parameters, which Prefect stores."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from exonym.engine.progress import Progress
from exonym.engine.results import LanguageResult
from exonym.engine.runner import Runner, TasksFailed
from exonym.errors import InputError, Stopped, describe, redact
from exonym.languages.pair import LanguagePair
from exonym.outputs.results import record_failure, result_folder
from exonym.store.artifacts import Store


class Request(Protocol):
    """What the engine needs to know of a plan."""

    @property
    def store(self) -> Store: ...
    @property
    def source(self) -> str: ...
    @property
    def corpora(self) -> Mapping[str, object]: ...
    @property
    def retry_seconds(self) -> Sequence[float]: ...
    @property
    def warnings(self) -> list[str]: ...
    def shared_urls(self) -> list[str]: ...
    def fetch_models(self, cluster_gpus: int | None) -> str: ...
    def is_ingested(self) -> bool: ...


R = TypeVar("R", bound=Request)


@dataclass
class Run(Generic[R]):
    plan: R
    make_runner: Callable[..., Runner]
    workers: int
    progress: Progress = field(default_factory=Progress)
    stopping: threading.Event = field(default_factory=threading.Event)
    results: dict[str, LanguageResult] = field(default_factory=dict)

    def runner(self, scope: str) -> Runner:
        plan = self.plan
        return self.make_runner(scope, plan.store, plan.retry_seconds, self.progress, self.stopping)

    def succeeded(self, code: str, record: Mapping[str, Any]) -> None:
        self.results[code] = LanguageResult(
            code, self._folder(code), record, source=self.plan.source
        )

    @contextmanager
    def failing_alone(self, code: str) -> Iterator[None]:
        """Note a language's failure, and let the others go on."""
        try:
            yield
        except Stopped:
            raise
        except Exception as error:
            problems = error.problems if isinstance(error, TasksFailed) else [describe(error)]
            bad_input = isinstance(error, InputError) or getattr(error, "bad_input", False)
            self.results[code] = LanguageResult(
                code, self._folder(code), {}, (*problems,), bad_input, self.plan.source
            )
            with suppress(Exception):  # the store itself may be what failed
                record_failure(self.plan.store.out, self.results[code].pair, problems)

    def _folder(self, code: str) -> str:
        return redact(result_folder(self.plan.store.out, LanguagePair(self.plan.source, code)))


current_run: ContextVar[Run[Any]] = ContextVar("current_run")
