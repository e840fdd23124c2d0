"""Writes to races. Those that arrive during one SQLite commit share the next, and its wait for the disk."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, insert, update

from bot.store.batcher import Batcher
from bot.store.database import Database, StoreError
from bot.store.derived import Derived, replacing
from bot.store.schema import entries, races
from bot.store.statements import Row, Statement

_CREATE = insert(races)
_UPDATE = update(races).where(races.c.id == bindparam("race"))
_SAVE = _UPDATE.where(races.c.version == bindparam("seen")).values(
    log_bytes=races.c.log_bytes + bindparam("added")
)
_UNDO = update(entries).where(
    entries.c.race_id == bindparam("race"), entries.c.number >= bindparam("first"), entries.c.undoable
)
_APPEND = insert(entries)


class Write(NamedTuple):
    """Rows for each of the statements above, to be written whole or not at all."""

    created: Sequence[Row] = ()
    saved: Sequence[Row] = ()
    marked: Sequence[Row] = ()
    undone: Sequence[Row] = ()
    appended: Sequence[Row] = ()
    derived: Sequence[Derived] = ()


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._together: Batcher[Write, None] = Batcher(self._commit_together)

    async def write(self, write: Write) -> None:
        """Returns once it is committed."""
        # PostgreSQL runs transactions side by side, and groups their commits by itself.
        await (self._together.ask(write) if self._database.file else self._commit(write))

    async def _commit_together(self, group: list[Write]) -> list[Exception | None]:
        columns = zip(*group, strict=True)
        try:
            await self._commit(Write(*([row for rows in column for row in rows] for column in columns)))
        except Exception as error:
            if len(group) == 1 or not _is_of_one_write(error):
                return [error] * len(group)
            half = len(group) // 2
            return await self._commit_together(group[:half]) + await self._commit_together(group[half:])
        return [None] * len(group)

    async def _commit(self, write: Write) -> None:
        await self._database.write(
            [
                Statement(_SAVE, write.saved, contested=True),
                Statement(_CREATE, write.created, contested=True),
                Statement(_UPDATE, write.marked),
                Statement(_UNDO, write.undone),
                Statement(_APPEND, write.appended),
                *replacing(write.derived),
            ]
        )


def _is_of_one_write(error: Exception) -> bool:
    """As against a fault of the database, which trying each write again would only wait for again."""
    return not isinstance(error, StoreError) or (
        type(error) is StoreError and isinstance(error.__cause__, sqlite3.IntegrityError)
    )
