"""The connection to the database, and its transactions."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Executable, Row, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from engine.errors import BadInput

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


class StoreError(Exception):
    """The database could not be read or written."""


def read_url(text: str) -> URL:
    try:
        url = make_url(text)
        return url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise BadInput(
            "DATABASE_URL should read sqlite:///path/to/file.sqlite3 or postgresql://user:password@host/name."
        ) from None


class Database:
    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self.engine = create_async_engine(self.url, hide_parameters=True)
        # SQLite has one writer. Queueing here is fair, where its own busy handler sleeps and retries.
        self._writer: AbstractAsyncContextManager[Any] = asyncio.Lock() if self.file else nullcontext()
        if self.file:
            event.listen(self.engine.sync_engine, "connect", _make_durable)

    @property
    def place(self) -> str:
        """Where the database is, without a password or options."""
        if self.file:
            return str(self.file.absolute())
        url = self.url
        return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._writer, self.engine.begin() as connection:
                yield connection
        except (SQLAlchemyError, OSError) as error:
            raise StoreError(cause_of(error)) from error

    async def rows(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        try:
            async with self.engine.connect() as connection:
                return (await connection.execute(query)).all()
        except (SQLAlchemyError, OSError) as error:
            raise StoreError(cause_of(error)) from error

    async def close(self) -> None:
        await self.engine.dispose()


def cause_of(error: Exception) -> str:
    return str(getattr(error, "orig", None) or error)


def _make_durable(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode = WAL")
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.close()
