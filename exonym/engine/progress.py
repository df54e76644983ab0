"""Following a run's tasks."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple


class Step(NamedTuple):
    """How far one stage of one scope has come."""

    scope: str
    stage: str
    finished: int
    cached: int
    submitted: int


class Progress:
    """Counts tasks from any thread, and tells its listeners of each change."""

    def __init__(self, *listeners: Callable[[Step], None]) -> None:
        self.listeners = list(listeners)
        self._counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.total_finished = 0
        self._lock = threading.Lock()

    def submitted(self, scope: str, stage: str) -> None:
        self._add(scope, stage, submitted=1)

    def finished(self, scope: str, stage: str, cached: bool) -> None:
        self._add(scope, stage, finished=1, cached=int(cached))

    def _add(self, scope: str, stage: str, **change: int) -> None:
        with self._lock:
            counts = self._counts[scope, stage]
            counts.update(change)
            self.total_finished += change.get("finished", 0)
            step = Step(scope, stage, counts["finished"], counts["cached"], counts["submitted"])
            for listener in self.listeners:
                listener(step)
