"""Keeping the warnings that a run logs, so that its record and its report show them too."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_warnings(messages: list[str]) -> Iterator[list[str]]:
    """They are still logged as they would have been."""

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if (message := record.getMessage()) not in messages:
                messages.append(message)
            # Python prints a warning by itself only where no handler is set.
            is_first = logger.handlers[0] is self
            if is_first and not logging.root.handlers and logging.lastResort:
                logging.lastResort.handle(record)

    logger, handler = logging.getLogger("exonym"), Collector(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield messages
    finally:
        logger.removeHandler(handler)
