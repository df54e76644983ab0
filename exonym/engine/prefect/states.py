"""How a flow ends when Exonym itself has something to say."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, ParamSpec

from prefect import get_client, get_run_logger
from prefect.client.schemas.objects import State
from prefect.context import FlowRunContext
from prefect.states import Cancelled, Failed

from exonym.engine.prefect.deleted import drop_lost_slot
from exonym.engine.prefect.form import in_form_words
from exonym.engine.prefect.logs import hide_engine_tracebacks
from exonym.errors import ExonymError, Stopped, redact

P = ParamSpec("P")


def errors_as_states(body: Callable[P, None]) -> Callable[P, State[Any] | None]:
    """Prefect would log a raised error's traceback, and call a stopped flow Failed.

    The state carries the error, so that calling the flow still raises it.
    """

    @wraps(body)
    def run(*arguments: P.args, **keywords: P.kwargs) -> State[Any] | None:
        hide_engine_tracebacks()
        try:
            body(*arguments, **keywords)
        except Stopped as error:
            return Cancelled(message=str(error), data=error)
        except ExonymError as error:
            message = in_form_words(redact(str(error)))
            get_run_logger().error("%s", message)
            return Failed(message=message, data=error)
        finally:
            if (context := FlowRunContext.get()) and context.flow_run:
                with suppress(Exception), get_client(sync_client=True) as client:
                    drop_lost_slot(client, context.flow_run)
        return None

    return run
