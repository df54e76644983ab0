"""How a flow ends when Exonym itself has something to say."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from prefect import get_run_logger
from prefect.client.schemas.objects import State
from prefect.states import Cancelled, Failed

from exonym.engine.prefect.logs import hide_engine_tracebacks
from exonym.errors import ExonymError, Stopped, redact

P = ParamSpec("P")


def errors_as_states(body: Callable[P, None]) -> Callable[P, State[Any] | None]:
    """Prefect would log a raised error's traceback, and call a stopped flow Failed.

    The state carries the error, so that calling the flow still raises it.
    """

    @wraps(body)
    def run(*arguments: P.args, **keywords: P.kwargs) -> State[Any] | None:
        try:
            body(*arguments, **keywords)
        except Stopped as error:
            return Cancelled(message=str(error), data=error)
        except ExonymError as error:
            hide_engine_tracebacks()
            message = redact(str(error))
            get_run_logger().error("%s", message)
            return Failed(message=message, data=error)
        return None

    return run
