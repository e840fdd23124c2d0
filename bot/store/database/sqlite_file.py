"""An open SQLite database as files on a disk, where anyone may delete, replace or open them."""

import os
import secrets
import sqlite3
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any

from bot.store.database.files import OWNER_ONLY, beside, put_in_place, set_aside
from bot.store.errors import Replaced, Unsuitable

CLAIM_SECONDS = 1
USER_VERSION_OFFSET = 60  # in the file's header


class SqliteFile:
    """Holds the file open, and notices when its path no longer leads to what was opened."""

    def __init__(self, path: Path, patience: float) -> None:
        self.path = path
        self._patience = patience
        self._watched = (str(path), f"{path}-wal")
        self._identities: list[tuple[int, int] | None] = []
        self._connection: sqlite3.Connection | None = None
        self._claim: sqlite3.Connection | None = None
        self._stamp: tuple[FileIO, bytes] | None = None

    def connection(self) -> sqlite3.Connection:
        """Opens it the first time. Raises `Replaced` if what is written would be lost at the next start."""
        self._connection = self._connection or self._open()
        if self._identities != [_identity(path) for path in self._watched]:
            raise Replaced("its file was deleted, moved or swapped while the bot ran")
        if not self._bears_stamp():
            raise Replaced("a file was copied over it while the bot ran. Start again to use that file")
        return self._connection

    def claim(self) -> None:
        """Keeps any other bot, restore or upgrade out until `close`, or until this process dies."""
        if self._claim:
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(beside(self.path, ".lock"), timeout=CLAIM_SECONDS, check_same_thread=False)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Unsuitable("another Homestretch is running on it. Stop that one first") from None
            raise
        self._claim = lock

    def stamp(self) -> None:
        """Puts a random number in the header, as a file that is copied over keeps its identity."""
        connection, number = self.connection(), 1 + secrets.randbelow(2**31 - 1)
        connection.execute(f"PRAGMA user_version = {number}")
        busy, *_ = connection.execute("PRAGMA wal_checkpoint(FULL)").fetchone()
        if not busy and os.name == "posix":  # `close` would have to rename an open file
            # It stays open, because closing any handle on the file would drop SQLite's locks.
            self._stamp = FileIO(self.path), number.to_bytes(4, "big")

    def close(self) -> None:
        """Call it after every other connection is closed. It leaves none of our log to a stranger's file."""
        aside = None
        if self._connection:
            with suppress(sqlite3.Error, OSError):
                if self._identities[0] != _identity(self._watched[0]):
                    self._connection.execute(
                        "PRAGMA wal_checkpoint(TRUNCATE)"
                    )  # into our file, wherever it is
                elif not self._bears_stamp():
                    aside = set_aside(self.path, "overwritten")  # SQLite writes no log into a file that moved
        for held in (self._connection, self._stamp and self._stamp[0], self._claim):
            if held:
                held.close()
        self._connection = self._stamp = self._claim = None
        if aside:
            put_in_place(aside, self.path)

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(OWNER_ONLY)
        connection = sqlite3.connect(self.path, timeout=self._patience, check_same_thread=False)
        try:
            make_durable(connection)
            connection.execute("SELECT count(*) FROM sqlite_master").fetchall()  # opens the write-ahead log
        except sqlite3.Error:
            connection.close()
            raise
        self._identities = [_identity(path) for path in self._watched]
        return connection

    def _bears_stamp(self) -> bool:
        if not (stamp := self._stamp):
            return True
        file, number = stamp
        return os.pread(file.fileno(), len(number), USER_VERSION_OFFSET) == number


def make_durable(connection: Any, _record: object = None) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode = WAL")
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
    cursor.execute("PRAGMA secure_delete = ON")
    # In KiB. Any other connection's commit empties it, and its thread keeps the most that it ever took.
    cursor.execute("PRAGMA cache_size = -256")
    cursor.close()


def _identity(path: str) -> tuple[int, int] | None:
    try:
        found = os.stat(path)  # noqa: PTH116 (on the path of every click)
    except OSError:
        return None
    return found.st_dev, found.st_ino
