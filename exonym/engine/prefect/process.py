"""A Prefect server: `python -m exonym.engine.prefect.process FOLDER [UI_PORT]`."""

import asyncio
import gc
import os
import shutil
import socket
import sqlite3
import sys
from contextlib import closing, nullcontext
from importlib.metadata import version
from pathlib import Path
from typing import Any

from exonym.engine.children import announce, follow_parent
from exonym.store.files import local_draft
from exonym.store.home import cache_folder


async def serve(folder: Path, ui_port: int | None) -> None:
    try:
        listener = socket.create_server(("127.0.0.1", ui_port or 0))
    except OSError as error:
        sys.exit(f"port {ui_port}: {error.strerror}. Choose another with --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    # Migrating an empty database takes seconds, so a migrated one is kept and copied.
    template = cache_folder("prefect") / f"empty-{version('prefect')}.db"
    is_private = ui_port is None
    is_new = is_private and not template.exists()
    if is_private:
        os.environ["PREFECT_HOME"] = str(folder)
        os.environ["PREFECT_SERVER_DATABASE_MIGRATE_ON_START"] = str(is_new)
        if not is_new:
            shutil.copy(template, folder / "prefect.db")
    else:
        os.umask(0o077)  # the database holds every run's parameters and log
        os.environ["PREFECT_SERVER_UI_API_URL"] = "/api"
        os.environ["PREFECT_SERVER_UI_STATIC_DIRECTORY"] = str(folder / "ui")
        # Without this, any page in the operator's browser could start a run.
        os.environ["PREFECT_SERVER_CORS_ALLOWED_ORIGINS"] = address
    import uvicorn
    from prefect.server.api.server import create_app

    from exonym.engine.prefect.database import queue_writers

    if not is_private:
        queue_writers()
    # One run needs only the API and the events service.
    app: Any = create_app(ephemeral=is_private, webserver_only=is_private)
    if is_private:
        app = _in_turn(app)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_keep_alive=120))
    serving = asyncio.create_task(server.serve([listener]))
    while not (server.started or serving.done()):
        await asyncio.sleep(0.01)
    if server.started:
        if is_new:
            _copy_database(folder / "prefect.db", template)
        gc.freeze()
        gc.enable()
        announce(folder, f"{address}/api")
    await serving


def _in_turn(app: Any) -> Any:
    """One request at a time. SQLite refuses a second writer, who then backs off for seconds."""
    turn = asyncio.Lock()

    async def answer(scope: dict[str, Any], receive: Any, send: Any) -> None:
        async with turn if scope["type"] == "http" else nullcontext():
            await app(scope, receive, send)

    return answer


def _copy_database(path: Path, destination: Path) -> None:
    with local_draft(destination) as draft:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        draft.replace(destination)


if __name__ == "__main__":
    gc.disable()  # collecting during the imports costs a second
    follow_parent(Path(sys.argv[1]))
    asyncio.run(serve(Path(sys.argv[1]), next(map(int, sys.argv[2:]), None)))
