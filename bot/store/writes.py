"""Writes to races. Those that arrive during one commit share the next, and its wait for the disk."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import bindparam, case, insert, update
from sqlalchemy.exc import IntegrityError

from bot.store.database import Database, StoreError
from bot.store.database.batcher import Batcher
from bot.store.database.statements import Row, Statement
from bot.store.derived import Derived, replacing
from bot.store.schema import entries, races

POSTGRES_WRITERS = 4  # each has its own races, so none waits for another
_CREATE = insert(races)
_UPDATE = update(races).where(races.c.id == bindparam("race"))
# A version that has moved becomes NULL, which the table refuses, as asyncpg counts no rows in a group.
_SAVE = _UPDATE.values(
    version=case((races.c.version == bindparam("seen"), bindparam("next", type_=races.c.version.type))),
    log_bytes=races.c.log_bytes + bindparam("added"),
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
        writers = 1 if database.file else POSTGRES_WRITERS
        self._groups: list[Batcher[Write, None]] = [Batcher(self._commit_together) for _ in range(writers)]

    async def write(self, race_id: int, write: Write) -> None:
        """Returns once it is committed."""
        await self._groups[crc32(b"%d" % race_id) % len(self._groups)].ask(write)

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
        type(error) is StoreError and isinstance(error.__cause__, sqlite3.IntegrityError | IntegrityError)
    )
