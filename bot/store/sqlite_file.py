"""An open SQLite database as files on a disk, where anyone may delete, replace or open them."""

import logging
import os
import secrets
import sqlite3
from io import FileIO
from pathlib import Path
from typing import Any

from bot.store.errors import Overwritten, Unsuitable
from bot.store.files import OWNER_ONLY, beside, copy_database, put_in_place, set_aside, unused_name

log = logging.getLogger(__name__)

CLAIM_SECONDS = 1
USER_VERSION_OFFSET = 60  # in the file's header


class SqliteFile:
    """Every method but `intact` blocks."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._watched = (str(path), f"{path}-wal")
        self._identities: list[tuple[int, int] | None] | None = None
        # While this is open the data can be read, even if its files have been deleted.
        self._anchor: sqlite3.Connection | None = None
        self._claim: sqlite3.Connection | None = None
        self._claiming = self._stamping = self._overwritten = False
        self._stamp: tuple[FileIO, bytes] | None = None

    @property
    def intact(self) -> bool:
        """Whether it is open, and its paths still lead to the data that was opened."""
        return self._identities == [_identity(path) for path in self._watched] and self._bears_stamp()

    def mend(self) -> None:
        """Opens it, or puts it back where it was. No other connection may be open."""
        if self._overwritten or not self._bears_stamp():
            self._give_way()
            raise Overwritten("a file was copied over it while the bot ran. Start again to use that file")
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
        if self._stamping:
            self.stamp()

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
        self._claim, self._claiming = lock, True

    def stamp(self) -> None:
        """Puts a random number in the header, as a file that is copied over keeps its identity."""
        if os.name != "posix":  # giving way means renaming an open file
            return
        assert self._anchor
        self._stamping, number = True, 1 + secrets.randbelow(2**31 - 1)
        self._anchor.execute(f"PRAGMA user_version = {number}")
        busy, *_ = self._anchor.execute("PRAGMA wal_checkpoint(FULL)").fetchone()
        if not busy:
            # It stays open, because closing any handle on the file would drop SQLite's locks.
            self._stamp = FileIO(self.path), number.to_bytes(4, "big")

    def close(self) -> None:
        self._close_data()
        self._drop_claim()

    def _close_data(self) -> None:
        self._identities = None
        if self._anchor:
            self._anchor.close()
        stamp, self._anchor, self._stamp = self._stamp, None, None
        if stamp:
            stamp[0].close()

    def _drop_claim(self) -> None:
        if self._claim:
            self._claim.close()
        self._claim = None

    def _bears_stamp(self) -> bool:
        if not (stamp := self._stamp):
            return True
        file, number = stamp
        return os.pread(file.fileno(), len(number), USER_VERSION_OFFSET) == number

    def _put_back(self, anchor: sqlite3.Connection) -> None:
        """Clicks have been answered from the open data, so it wins over whatever took its place."""
        assert self._identities
        if self._claiming:  # the lock's file may have gone too
            self._drop_claim()
            self.claim()
        rescued = unused_name(self.path, "rescued")
        copy_database(anchor, rescued)
        log.error("%s was deleted or replaced under the running bot, which is writing it back", self.path)
        for path, identity in zip(self._watched, self._identities, strict=True):
            if _identity(path) == identity:
                Path(path).unlink(missing_ok=True)
        if aside := set_aside(self.path, "found"):
            log.error("What was in its place is now %s. To use that, stop the bot and restore it", aside)
        put_in_place(rescued, self.path)
        self._close_data()

    def _give_way(self) -> None:
        """Closing a file that is still in place would write our log into it, and spoil it."""
        if not self._overwritten:
            aside = set_aside(self.path, "overwritten")
            self._overwritten = True
            self._close_data()
            if aside:
                put_in_place(aside, self.path)


def make_durable(connection: Any, _record: object = None) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode = WAL")
    cursor.execute("PRAGMA synchronous = FULL")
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
