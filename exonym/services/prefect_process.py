"""A Prefect server for one run: `python -m exonym.services.prefect_process FOLDER`."""

import asyncio
import gc
import os
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from exonym.files import local_draft
from exonym.home import cache_folder
from exonym.services.children import announce, follow_parent


async def serve(folder: Path) -> None:
    # Migrating an empty database takes seconds, so a migrated one is kept and copied.
    template = cache_folder("prefect") / f"empty-{version('prefect')}.db"
    is_new = not template.exists()
    if not is_new:
        shutil.copy(template, folder / "prefect.db")
    os.environ.update(
        PREFECT_HOME=str(folder), PREFECT_SERVER_DATABASE_MIGRATE_ON_START=str(is_new)
    )
    import uvicorn
    from prefect.server.api.server import create_app

    # The events service is all that a client needs besides the API.
    app = create_app(ephemeral=True, webserver_only=True)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_keep_alive=120))
    serving = asyncio.create_task(server.serve([listener]))
    while not (server.started or serving.done()):
        await asyncio.sleep(0.01)
    if server.started:
        if is_new:
            _copy_database(folder / "prefect.db", template)
        gc.freeze()
        gc.enable()
        announce(folder, f"http://127.0.0.1:{listener.getsockname()[1]}/api")
    await serving


def _copy_database(path: Path, destination: Path) -> None:
    with local_draft(destination) as draft:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        draft.replace(destination)


if __name__ == "__main__":
    gc.disable()  # collecting during the imports costs a second
    follow_parent(Path(sys.argv[1]))
    asyncio.run(serve(Path(sys.argv[1])))
