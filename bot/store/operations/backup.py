"""Backing up and restoring a SQLite database. Neither ever overwrites or deletes one."""

import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.runtime.settings import sqlite_url
from bot.store.database import Database
from bot.store.database.files import (
    LOGS,
    beside,
    copy_database,
    is_sound,
    put_in_place,
    set_aside,
    unused_name,
)
from bot.store.errors import StoreError, Unsuitable, cause_of
from bot.store.operations.migrate import migrate
from bot.store.operations.origin import ORIGIN


def back_up(source: Path, target: Path) -> int:
    """Copies the database as of one moment, whether or not a bot is writing to it. Returns its races."""
    with _unfinished_copy(target) as draft:
        races = _checked_copy(source, draft)
        if target.exists():
            raise Unsuitable(f"{target} already exists. Choose a new name")
        put_in_place(draft, target)
    return races


async def restore(
    backup: Path, path: Path, prepare: Callable[[Database], Awaitable[None]]
) -> tuple[int, Path | None]:
    """Puts a prepared copy of `backup` at `path`. Returns its races, and the new name of what was there."""
    with _unfinished_copy(path) as draft:
        races = _checked_copy(backup, draft)
        copy = Database(sqlite_url(draft))
        try:
            await migrate(copy)
            await prepare(copy)
        finally:
            await copy.close()
        aside = set_aside(path, "before-restore")
        put_in_place(draft, path)
    return races, aside


@contextmanager
def _unfinished_copy(path: Path) -> Iterator[Path]:
    """A name to work under, so that a copy that is cut short is never taken for a whole one."""
    draft = unused_name(path, "unfinished")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
        finally:
            for suffix in ("", ".lock", *LOGS):
                beside(draft, suffix).unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(cause_of(error)) from error


def _checked_copy(source: Path, target: Path) -> int:
    if not source.is_file():
        raise Unsuitable(f"there is no file at {source}")
    try:
        with closing(sqlite3.connect(source)) as original:
            copy_database(original, target)
        with closing(sqlite3.connect(target)) as copy:
            tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
            if not tables >= {"alembic_version", "races"}:
                raise Unsuitable(f"{source} is not a Homestretch database")
            if not is_sound(copy):
                raise Unsuitable(f"{source} is damaged")
            facts = "key_values" if "key_values" in tables else "marks"  # its name in schema 0001
            with copy:  # in case it is ever put to use without `restore`
                copy.execute(f"REPLACE INTO {facts} VALUES (?, 'a backup')", (ORIGIN,))
            return int(copy.execute("SELECT count(*) FROM races").fetchone()[0])
    except sqlite3.Error as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise Unsuitable(f"{source} is damaged, or is not a database") from None
        raise
