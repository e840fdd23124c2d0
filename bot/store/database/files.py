"""Copying and renaming SQLite databases, without ever writing over one."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bot.store.errors import StoreError, cause_of

LOGS = ("-wal", "-shm", "-journal")
OWNER_ONLY = 0o600  # the seeds of running races are in there


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    """Writes a new file that holds the database as of one moment, and needs no other file."""
    target.touch(OWNER_ONLY, exist_ok=False)
    try:
        with closing(sqlite3.connect(target)) as copy:
            source.backup(copy, progress=_give_up_if_locked)
            copy.execute("PRAGMA journal_mode = DELETE")
            copy.execute("PRAGMA user_version = 0")  # see SqliteFile.stamp
    except BaseException:
        for suffix in ("", *LOGS):
            beside(target, suffix).unlink(missing_ok=True)
        raise


def is_sound(database: sqlite3.Connection) -> bool:
    """Reads every page, so it takes as long as a copy."""
    try:
        return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
            return False
        raise


def require_sound(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as database:
            if not is_sound(database):
                raise StoreError("it is damaged. Restore your latest backup")
    except sqlite3.Error as error:
        raise StoreError(cause_of(error)) from error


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
