"""The Prefect server that a run reports to: the user's, or one of its own."""

import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from exonym.engine.children import Child
from exonym.engine.prefect.password import close_to_others, kept_password, server_home
from exonym.errors import InputError, describe, redact

NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
}
_PRIVATE = {
    "PREFECT_SERVER_UI_ENABLED": "false",
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED": "false",
}


def turn_telemetry_off() -> None:
    """Call before Prefect or the Hugging Face client is imported."""
    for name, value in NO_TELEMETRY.items():
        os.environ.setdefault(name, value)


class PrefectServer:
    """Starts at once, in the background, unless `PREFECT_API_URL` names a server.

    With `ui_port`, the server has the UI and keeps its history. Without, it serves one run.
    Both ask for a password, since every user of the machine can reach loopback.
    """

    def __init__(self, ui_port: int | None = None) -> None:
        self._child = None
        self.password_file: Path | None = None
        self._is_private = ui_port is None
        self._password = os.environ.get("PREFECT_API_AUTH_STRING")
        if os.environ.get("PREFECT_API_URL"):
            return
        environment = {**os.environ, **NO_TELEMETRY}
        if self._is_private:
            self._password = f"exonym:{secrets.token_urlsafe()}"
            environment = {k: v for k, v in os.environ.items() if not k.startswith("PREFECT_")}
            environment |= NO_TELEMETRY | _PRIVATE
        else:
            home = server_home()
            environment["PREFECT_HOME"] = str(home)
            close_to_others(home)
            self._password = self._password or os.environ.get("PREFECT_SERVER_API_AUTH_STRING")
            if not self._password:
                self.password_file = home / "password"
                self._password = kept_password(self.password_file)
        environment["PREFECT_SERVER_API_AUTH_STRING"] = self._password
        port = [] if ui_port is None else [ui_port]
        self._child = Child("exonym.engine.prefect.process", *port, environment=environment)

    @property
    def is_own(self) -> bool:
        return self._child is not None

    @contextmanager
    def connection(self) -> Iterator[str]:
        """Point Prefect at the server, and see every report delivered before leaving."""
        from prefect import settings
        from prefect.concurrency.services import ConcurrencySlotAcquisitionWithLeaseService
        from prefect.events.worker import EventsWorker

        address = self._child.address() if self._child else os.environ["PREFECT_API_URL"]
        updates: dict[Any, Any] = {settings.PREFECT_API_URL: address}
        if self._child:
            updates[settings.PREFECT_API_AUTH_STRING] = self._password
            updates[settings.PREFECT_API_KEY] = None
            updates[settings.PREFECT_LOGGING_TO_API_ENABLED] = not self._is_private
        console = _quiet_console() if self._is_private else nullcontext()
        with settings.temporary_settings(updates), console:
            if not self._child:
                check_reachable()
            try:
                yield address
            finally:
                EventsWorker.drain_all(timeout=3)
                # Its client would go on calling this server in the process's next run.
                ConcurrencySlotAcquisitionWithLeaseService.drain_all(timeout=1)

    def close(self) -> None:
        if self._child:
            self._child.stop()


def check_reachable() -> None:
    from prefect import get_client

    with get_client(sync_client=True) as client:
        try:
            client.api_version()
        except Exception as error:
            raise InputError(
                f"The Prefect server at {redact(str(client.api_url))} cannot be used "
                f"({describe(error).split(' for url')[0]}). Check PREFECT_API_URL and "
                "PREFECT_API_AUTH_STRING."
            ) from None


@contextmanager
def _quiet_console() -> Iterator[None]:
    """Prefect would print every task, and a traceback for each error that the run reports."""
    from prefect.logging.handlers import PrefectConsoleHandler

    def is_ours(record: logging.LogRecord) -> bool:
        return not record.name.startswith(("prefect", "distributed", "asyncio", "tornado"))

    handlers = [h for h in logging.getLogger().handlers if isinstance(h, PrefectConsoleHandler)]
    for handler in handlers:
        handler.addFilter(is_ours)
    try:
        yield
    finally:
        for handler in handlers:
            handler.removeFilter(is_ours)
