"""A SQLite database as files on a disk, where anyone may delete, replace or open them."""

import logging
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from bot.store.errors import StoreError, Unsuitable

log = logging.getLogger(__name__)

LOGS = ("-wal", "-shm", "-journal")
OWNER_ONLY = 0o600  # the seeds of running races are in there
CLAIM_SECONDS = 1


class SqliteFile:
    """Every method but `intact` blocks."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._watched = (str(path), f"{path}-wal")
        self._identities: list[tuple[int, int] | None] | None = None
        # While this is open the data can be read, even if its files have been deleted.
        self._anchor: sqlite3.Connection | None = None
        self._claim: sqlite3.Connection | None = None

    @property
    def intact(self) -> bool:
        """Whether it is open, and its paths still lead to the files that were opened."""
        return self._identities == [_identity(path) for path in self._watched]

    def mend(self) -> None:
        """Opens it, or puts it back where it was. No other connection may be open."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._anchor:
            self._put_back(self._anchor)
        if not self.path.exists():
            self.path.touch(OWNER_ONLY)
        anchor = sqlite3.connect(self.path, check_same_thread=False)
        try:
            make_durable(anchor)
            anchor.execute("SELECT count(*) FROM sqlite_master").fetchall()  # opens the write-ahead log
        except sqlite3.Error:
            anchor.close()
            raise
        self._anchor, self._identities = anchor, [_identity(path) for path in self._watched]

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

    def close(self) -> None:
        for connection in (self._anchor, self._claim):
            if connection:
                connection.close()
        self._anchor = self._claim = self._identities = None

    def _put_back(self, anchor: sqlite3.Connection) -> None:
        """Clicks have been answered from the open data, so it wins over whatever took its place."""
        assert self._identities
        rescued = unused_name(self.path, "rescued")
        copy_database(anchor, rescued)
        log.error("%s was deleted or replaced under the running bot, which is writing it back", self.path)
        ours = {
            path for path, was in zip(self._watched, self._identities, strict=True) if _identity(path) == was
        }
        claimed = self._claim is not None
        self.close()
        for path in ours:
            Path(path).unlink(missing_ok=True)
        if aside := set_aside(self.path, "found"):
            log.error("What was in its place is now %s. To use that, stop the bot and restore it", aside)
        put_in_place(rescued, self.path)
        if claimed:
            self.claim()


def make_durable(connection: Any, _record: object = None) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode = WAL")
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA secure_delete = ON")
    cursor.close()


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    """Writes a new file that holds the database as of one moment, and needs no other file."""
    target.touch(OWNER_ONLY, exist_ok=False)
    try:
        with closing(sqlite3.connect(target)) as copy:
            source.backup(copy, progress=_give_up_if_locked)
            copy.execute("PRAGMA journal_mode = DELETE")
    except BaseException:
        for suffix in ("", *LOGS):
            beside(target, suffix).unlink(missing_ok=True)
        raise


def set_aside(path: Path, reason: str) -> Path | None:
    """Renames a database together with its logs. Returns the new name, if there was a database."""
    aside = unused_name(path, reason)
    beside(path, "-shm").unlink(missing_ok=True)  # only an index of the log
    for suffix in ("", *LOGS):
        if beside(path, suffix).exists():
            beside(path, suffix).rename(beside(aside, suffix))
    return aside if aside.exists() else None


def put_in_place(new: Path, path: Path) -> None:
    new.rename(path)
    if os.name == "posix":  # where a rename outlasts a power cut only once its folder is synced
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def unused_name(path: Path, reason: str) -> Path:
    stem = f"{path.stem}-{reason}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    name, count = path.with_stem(stem), 1
    while any(beside(name, suffix).exists() for suffix in ("", *LOGS)):
        count += 1
        name = path.with_stem(f"{stem}-{count}")
    return name


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _give_up_if_locked(status: int, _remaining: int, _total: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # sqlite3 would try again for ever
        raise StoreError("database is locked")


def _identity(path: str) -> tuple[int, int] | None:
    try:
        found = os.stat(path)  # noqa: PTH116 (on the path of every click)
    except OSError:
        return None
    return found.st_dev, found.st_ino
