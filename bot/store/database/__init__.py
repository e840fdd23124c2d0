"""The connection to the database, and its transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Any
from weakref import WeakSet

from sqlalchemy import URL, Engine, Executable, Row, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store.database import postgres
from bot.store.database.sqlite_file import SqliteFile, make_durable
from bot.store.database.statements import Statement, execute, execute_in_thread
from bot.store.errors import StoreError as StoreError
from bot.store.errors import Uncertain, cause_of
from engine.errors import BadInput

PATIENCE_SECONDS = 5.0
FAILURES = (SQLAlchemyError, sqlite3.Error, OSError)
# A commit that fails in one of these ways never wrote its last page.
_ROLLED_BACK = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR_WRITE)
SQLITE_READERS = 4
_SQLITE_POOL: dict[str, Any] = {
    "hide_parameters": True,
    "connect_args": {"timeout": PATIENCE_SECONDS},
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
        self._disk = SqliteFile(self.file, PATIENCE_SECONDS) if self.file else None
        # SQLite has one writer. Queueing here is fair, where its own busy handler sleeps and retries.
        self._writer = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1)
        self._committers: WeakSet[Any] = WeakSet()
        self._reading_threads = ThreadPoolExecutor(SQLITE_READERS)
        self._file_reader: Engine | None = None
        if self.file:
            self.engine = create_async_engine(self.url, pool_size=1, **_SQLITE_POOL)
            # Apart, because a connection that is opened while the file is read-only stays so.
            reading = self.url.set(drivername="sqlite")
            self._file_reader = create_engine(reading, pool_size=SQLITE_READERS, **_SQLITE_POOL)
            for engine in (self.engine.sync_engine, self._file_reader):
                # A new connection would pair our write-ahead log with a stranger's file.
                event.listen(engine, "do_connect", self._require_in_place)
                event.listen(engine, "connect", make_durable)
        else:
            self.engine = postgres.postgres_engine(self.url, PATIENCE_SECONDS)
        self._autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    @asynccontextmanager
    async def transaction(self, *, long: bool = False) -> AsyncIterator[AsyncConnection]:
        """A `long` one has no time limit."""
        async with self._transaction(long=long) as connection:
            yield connection
        self._committers.add(asyncio.current_task())

    def has_committed(self) -> bool:
        """Whether the running task has completed a `transaction` or a `write`."""
        return asyncio.current_task() in self._committers

    @asynccontextmanager
    async def _transaction(self, *, long: bool = False) -> AsyncIterator[AsyncConnection]:
        with self._failures():
            async with self._turn_to_write() if self._disk else nullcontext():
                self._require_in_place()
                async with self.engine.connect() as connection, self._time_limit(connection, long):
                    if long and not self._disk:
                        await postgres.take_time(connection)
                    try:
                        yield connection
                    except Exception as error:
                        await connection.rollback()
                        if self._disk and isinstance(error, OperationalError):
                            await connection.invalidate()
                        raise
                    await _commit(connection)
                self._require_in_place()  # the commit may have gone into a file that was just deleted

    async def write(self, statements: Sequence[Statement]) -> None:
        """One transaction."""
        if self._disk:
            with self._failures():
                async with self._turn_to_write():
                    await asyncio.get_running_loop().run_in_executor(
                        self._thread, _write_file, self._disk, statements
                    )
        else:
            async with self._transaction() as connection:
                await execute(connection, statements)
        self._committers.add(asyncio.current_task())

    async def rows(self, query: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        """A query is slow to build, so a frequent one is a constant that takes `values`."""
        with self._failures():
            self._require_in_place()
            if self._file_reader:
                return await asyncio.get_running_loop().run_in_executor(
                    self._reading_threads, _read_file, self._file_reader, query, values
                )
            async with self._autocommit.connect() as connection, self._time_limit(connection):
                return (await connection.execute(query, values)).all()

    def claim(self) -> None:
        """Refuses a SQLite file that another Homestretch is running on, and keeps others off it."""
        if self._disk:
            with self._failures():
                self._disk.claim()

    async def guard(self) -> None:
        """From now on, notices a file that is copied over a SQLite database, and raises `Replaced`."""
        if self._disk:
            async with self.transaction():
                await asyncio.to_thread(self._disk.stamp)

    async def close(self) -> None:
        if self._file_reader:
            self._file_reader.dispose()
        await self.engine.dispose()
        if self._disk:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._disk.close)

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

    def _require_in_place(self, *_: object) -> None:
        if self._disk:
            self._disk.connection()


def _read_file(
    reader: Engine, query: Executable, values: dict[str, object]
) -> Sequence[Row[*tuple[Any, ...]]]:
    """In one trip to a thread. aiosqlite makes several, and each waits its turn on a busy event loop."""
    with reader.connect() as connection:
        return connection.execute(query, values).all()


def _write_file(disk: SqliteFile, statements: Sequence[Statement]) -> None:
    connection = disk.connection()
    try:
        execute_in_thread(connection, statements)
        with _committing():
            connection.commit()
    finally:
        connection.rollback()
    disk.connection()  # the commit may have gone into a file that was just deleted


async def _commit(connection: AsyncConnection) -> None:
    with _committing():
        try:
            await connection.commit()
        except FAILURES:
            await connection.invalidate()  # or what is left of the transaction could ride on the next commit
            raise


@contextmanager
def _committing() -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        if getattr(getattr(error, "orig", error), "sqlite_errorcode", None) in _ROLLED_BACK:
            raise
        raise Uncertain(cause_of(error)) from error
