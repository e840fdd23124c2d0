"""Reads the bot's database from outside."""

import asyncio
import sqlite3
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import psutil

from bot.records.log import Entry
from bot.records.race import Race
from bot.store.codec import unpack
from bot.store.packed import unpack_log


class Stored:
    """Read only, so that what a killed bot left in its write-ahead log is still there for the next."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._connection: sqlite3.Connection | None = None

    def race(self, race_id: int) -> Race | None:
        return next(iter(self._races("id = ?", race_id)), None)

    def races(self) -> list[Race]:
        return self._races("true")

    def latest_races(self) -> list[Race]:
        """The last race of each channel."""
        return self._races("id IN (SELECT max(id) FROM races GROUP BY channel_id)")

    def race_before(self, race_id: int, channel: int) -> Race | None:
        latest = "SELECT max(id) FROM races WHERE channel_id = ? AND id < ?"
        return next(iter(self._races(f"id = ({latest})", channel, race_id)), None)

    def log(self, race_id: int) -> list[Entry]:
        bodies = self._rows("SELECT body FROM entries WHERE race_id = ? ORDER BY number", race_id)
        return unpack_log(body for (body,) in bodies)

    def count(self, *, live: bool) -> int:
        return int(self._rows("SELECT count(*) FROM races WHERE live = ?", live)[0][0])

    @contextmanager
    def one_view(self) -> Iterator[None]:
        """Holds one view of the database, although the bot may be writing."""
        self._rows("BEGIN")
        try:
            yield
        finally:
            self.close()

    def close(self) -> None:
        """The next read opens it again."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def _races(self, where: str, *values: object) -> list[Race]:
        rows = self._rows(f"SELECT snapshot FROM races WHERE {where}", *values)
        return [unpack(Race, snapshot) for (snapshot,) in rows]

    def _rows(self, query: str, *values: object) -> list[Any]:
        self._connection = self._connection or sqlite3.connect(f"{self._database.as_uri()}?mode=ro", uri=True)
        return self._connection.execute(query, values).fetchall()


class StoredInPostgres(Stored):
    """Its driver is asynchronous and its readers are not, so it has an event loop on a thread of its own."""

    def __init__(self, url: str) -> None:
        self._url, self._thread, self._runner = url, ThreadPoolExecutor(1), asyncio.Runner()
        self._server: Any = None

    def syncs_each_commit(self) -> bool:
        [settings] = self._rows("SELECT current_setting('fsync'), current_setting('synchronous_commit')")
        return "off" not in tuple(settings)

    def cpu_seconds(self) -> float:
        """All that the server has used, which must be on this machine."""
        [(backend,)] = self._rows("SELECT pg_backend_pid()")
        server = psutil.Process(backend).parent()
        assert server and "postgres" in server.name(), "PostgreSQL must run on this machine"
        return sum(sum(each.cpu_times()[:4]) for each in (server, *server.children()))

    def close(self) -> None:
        if self._server:
            self._server = self._wait_for(self._server.close())

    def _rows(self, query: str, *values: object) -> list[Any]:
        self._server = self._server or self._wait_for(import_module("asyncpg").connect(self._url))
        numbered = query.replace("?", "${}").format(*range(1, len(values) + 1))
        return list(self._wait_for(self._server.fetch(numbered, *values)))

    def _wait_for(self, work: Coroutine[Any, Any, Any]) -> Any:
        return self._thread.submit(self._runner.run, work).result()
