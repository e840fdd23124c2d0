"""The connection to the database, and its transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Executable, Row, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store import postgres
from bot.store.errors import StoreError as StoreError
from bot.store.errors import Uncertain, cause_of
from bot.store.sqlite_file import SqliteFile, make_durable
from engine.errors import BadInput

PATIENCE_SECONDS = 5.0
FAILURES = (SQLAlchemyError, sqlite3.Error, OSError)
# A commit that fails in one of these ways never wrote its last page.
_ROLLED_BACK = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR_WRITE)
_SQLITE_POOL: dict[str, Any] = {
    "pool_size": 15,  # all kept, as each is a thread
    "max_overflow": 0,
    "pool_use_lifo": True,  # the last one used has its pages and statements at hand
    "pool_reset_on_return": None,  # that would only roll back after each commit
}


def read_url(text: str) -> URL:
    """No error quotes the text, which may hold a password."""
    scheme, _, rest = text.strip().partition("://")
    kind = scheme.lower().partition("+")[0]
    if kind == "sqlite" and rest.startswith("/") and rest not in ("/", "/:memory:"):
        return URL.create("sqlite+aiosqlite", database=str(Path(rest[1:]).expanduser().resolve()))
    if kind in ("postgres", "postgresql"):
        if rest.count("@") > 1:
            raise BadInput("DATABASE_URL has more than one @. In a user name or password, write it as %40.")
        try:
            return make_url(f"postgresql://{rest}")
        except (ArgumentError, ValueError):
            pass
    raise BadInput(
        "DATABASE_URL should read sqlite:////path/to/file.sqlite3 or postgresql://user:password@host/name."
    )


def place_of(url: URL) -> str:
    """Where a database is, without its password or options."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))


class Database:
    """Every failure is a `StoreError`, and no wait is much longer than `PATIENCE_SECONDS`."""

    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.place = place_of(self.url)
        self.file = Path(self.place) if self.url.get_backend_name() == "sqlite" else None
        self.on_failure: Callable[[], None] = lambda: None
        self._disk = SqliteFile(self.file) if self.file else None
        # SQLite has one writer. Queueing here is fair, where its own busy handler sleeps and retries.
        self._writer = asyncio.Lock()
        self._readers = 0
        if self.file:
            options = {"timeout": PATIENCE_SECONDS}
            self.engine = self._reader = create_async_engine(
                self.url, hide_parameters=True, connect_args=options, **_SQLITE_POOL
            )
            event.listen(self.engine.sync_engine, "do_connect", self._require_intact)
            event.listen(self.engine.sync_engine, "connect", make_durable)
        else:
            self.engine = postgres.postgres_engine(self.url, PATIENCE_SECONDS)
            self._reader = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    @asynccontextmanager
    async def transaction(self, *, long: bool = False) -> AsyncIterator[AsyncConnection]:
        """A `long` one has no time limit."""
        with self._failures():
            async with self._turn_to_write() if self._disk else nullcontext():
                await self._mend()
                async with self.engine.connect() as connection, self._time_limit(connection, long):
                    if long and not self._disk:
                        await postgres.take_time(connection)
                    try:
                        yield connection
                    except Exception:
                        await connection.rollback()
                        raise
                    await _commit(connection)
                try:
                    await self._mend()  # the commit may have gone into a file that was just deleted
                except (*FAILURES, StoreError) as error:
                    raise Uncertain(cause_of(error)) from error

    async def rows(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._failures():
            await self.keep_in_place()
            self._readers += 1
            try:
                async with self._reader.connect() as connection, self._time_limit(connection):
                    return (await connection.execute(query)).all()
            finally:
                self._readers -= 1

    async def keep_in_place(self) -> None:
        """Writes a SQLite file back if it has been deleted or replaced. Every query does this too."""
        if self._disk and not self._disk.intact:
            with self._failures():
                async with self._turn_to_write():
                    await self._mend()

    def claim(self) -> None:
        """Refuses a SQLite file that another Homestretch is running on, and keeps others off it."""
        if self._disk:
            with self._failures():
                self._disk.claim()

    async def guard(self) -> None:
        """From now on, notices a file that is copied over a SQLite database, and raises `Overwritten`."""
        if self._disk:
            async with self.transaction():
                await asyncio.to_thread(self._disk.stamp)

    async def close(self) -> None:
        await self.engine.dispose()
        if self._disk:
            self._disk.close()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except StoreError:
            self.on_failure()
            raise
        except FAILURES as error:
            self.on_failure()
            raise StoreError(cause_of(error)) from error

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self._writer.acquire()
        try:
            yield
        finally:
            self._writer.release()

    def _time_limit(
        self, connection: AsyncConnection, long: bool = False
    ) -> AbstractAsyncContextManager[None]:
        if self._disk or long:
            return nullcontext()
        return postgres.cut_off_after(PATIENCE_SECONDS + 1, connection)

    async def _mend(self) -> None:
        if self._disk and not self._disk.intact:
            while self._readers:  # noqa: ASYNC110 (rare, and new readers wait for the writer's turn)
                await asyncio.sleep(0.01)
            await self.engine.dispose()
            await asyncio.to_thread(self._disk.mend)

    def _require_intact(self, *_: object) -> None:
        # A new connection would pair our write-ahead log with a stranger's file.
        if self._disk and not self._disk.intact:
            raise StoreError("its file has just been deleted or replaced")


async def _commit(connection: AsyncConnection) -> None:
    try:
        await connection.commit()
    except FAILURES as error:
        await connection.invalidate()  # or what is left of the transaction could ride on the next commit
        if getattr(getattr(error, "orig", None), "sqlite_errorcode", None) in _ROLLED_BACK:
            raise
        raise Uncertain(cause_of(error)) from error
