"""Make the writers of a Prefect server's SQLite database wait for each other."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from prefect.server.database.configurations import SQLITE_BEGIN_MODE, AioSqliteConfiguration
from prefect.server.database.dependencies import set_database_config
from prefect.settings import PREFECT_API_DATABASE_CONNECTION_URL


class _QueuedWriters(AioSqliteConfiguration):
    """Take the write lock when a transaction begins, which is when SQLite will wait for it.

    Prefect's transactions read first. If another writes meanwhile, SQLite refuses them at once,
    and the answer is a 503, which the UI does not retry.
    """

    @asynccontextmanager
    async def begin_transaction(
        self, session: Any, with_for_update: bool = False
    ) -> AsyncIterator[Any]:
        async with session.begin() as transaction:
            # For this connection only: a reader opened inside must not wait for the lock.
            token = SQLITE_BEGIN_MODE.set("IMMEDIATE")
            try:
                await session.connection()
            finally:
                SQLITE_BEGIN_MODE.reset(token)
            yield transaction


def queue_writers() -> None:
    url = PREFECT_API_DATABASE_CONNECTION_URL.value()
    if url.startswith("sqlite"):
        set_database_config(_QueuedWriters(connection_url=url))
