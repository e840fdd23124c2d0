"""Writes to races. Those that arrive during one commit share the next, and its wait for the disk."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

from sqlalchemy import UpdateBase, bindparam, case, insert, update
from sqlalchemy.exc import IntegrityError

from bot.store.database import Database, StoreError
from bot.store.database.batcher import Batcher
from bot.store.database.statements import Row, Statement
from bot.store.schema import entries, races

POSTGRES_WRITERS = 4  # each has its own races, so none waits for another
CREATE = insert(races)
UPDATE = update(races).where(races.c.id == bindparam("race"))
# A version that has moved becomes NULL, which the table refuses, as asyncpg counts no rows in a group.
SAVE = UPDATE.values(
    version=case((races.c.version == bindparam("seen"), bindparam("next", type_=races.c.version.type))),
    log_bytes=races.c.log_bytes + bindparam("added"),
)
UNDO = update(entries).where(
    entries.c.race_id == bindparam("race"), entries.c.number >= bindparam("first"), entries.c.undoable
)
APPEND = insert(entries)


# The rows for each statement, to be written whole or not at all.
Write = Mapping[UpdateBase, Sequence[Row]]


def statements(group: Iterable[Write]) -> list[Statement]:
    """Each statement once, with all the group's rows. A race that ends frees its channel for a new one."""
    rows: dict[UpdateBase, list[Row]] = {sql: [] for sql in (SAVE, CREATE, UPDATE, UNDO, APPEND)}
    for write in group:
        for sql, own in write.items():
            rows.setdefault(sql, []).extend(own)
    return [Statement(sql, each, contested=sql in (SAVE, CREATE)) for sql, each in rows.items()]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        writers = 1 if database.file else POSTGRES_WRITERS
        self._groups: list[Batcher[Write, None]] = [Batcher(self._commit_together) for _ in range(writers)]

    async def write(self, race_id: int, write: Write) -> None:
        """Returns once it is committed."""
        await self._groups[crc32(b"%d" % race_id) % len(self._groups)].ask(write)

    async def _commit_together(self, group: list[Write]) -> list[Exception | None]:
        try:
            await self._database.write(statements(group))
        except Exception as error:
            if len(group) == 1 or not _is_of_one_write(error):
                return [error] * len(group)
            half = len(group) // 2
            return await self._commit_together(group[:half]) + await self._commit_together(group[half:])
        return [None] * len(group)


def _is_of_one_write(error: Exception) -> bool:
    """As against a fault of the database, which trying each write again would only wait for again."""
    return not isinstance(error, StoreError) or (
        type(error) is StoreError and isinstance(error.__cause__, sqlite3.IntegrityError | IntegrityError)
    )
