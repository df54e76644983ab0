"""What Prefect's log shows of a run."""

import logging

from prefect.exceptions import ObjectNotFound
from prefect.logging.handlers import APILogHandler

from exonym.engine.prefect.form import in_form_words
from exonym.engine.run import current_run
from exonym.errors import ExonymError, redact

LANGUAGE_FLOW = "mine-language"


class _NamingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line, fields = super().format(record), vars(record)
        if current_run.get(None) is None:  # a flow of the program that calls Exonym
            return line
        if "task_run_name" in fields:
            line = f"{fields['task_run_name']}: {line}"
        elif fields.get("flow_name") == LANGUAGE_FLOW:
            line = f"{fields['flow_run_name']}: {line}"
        return in_form_words(redact(line))


def name_log_lines() -> None:
    """Start each line in the UI with its task or language, as the console does."""
    for handler in logging.getLogger("prefect.task_runs").handlers:
        if isinstance(handler, APILogHandler) and handler.formatter is None:
            handler.setFormatter(_NamingFormatter())


def hide_engine_tracebacks() -> None:
    """A deployment's process raises its failed flow's error again, and logs it as unexpected.

    It does the same when it cannot report its end, because the run has been deleted.
    """
    for name in ("prefect.flow_runs", "prefect.engine"):
        logging.getLogger(name).addFilter(_is_news)


def _is_news(record: logging.LogRecord) -> bool:
    error = record.exc_info and record.exc_info[1]
    if isinstance(error, ObjectNotFound):
        return False
    return not (
        isinstance(error, ExonymError) and "exited with unexpected exception" in str(record.msg)
    )
