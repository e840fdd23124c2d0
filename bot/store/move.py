"""Moves a SQLite database into PostgreSQL, whole or not at all."""

import hashlib
from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Row, Table, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.errors import StoreError, Unsuitable
from bot.store.migrate import migrate, upgrade
from bot.store.schema import marks, metadata

ROWS_IN_A_BATCH = 500


async def move(source: Database, target: Database) -> dict[str, int]:
    """Returns the number of rows in each table. The source keeps its data."""
    source.claim()  # a running bot would go on saving clicks that the copy lacks
    await migrate(source)
    async with source.transaction(long=True) as old, target.transaction(long=True) as new:
        await old.exec_driver_sql("BEGIN")
        await upgrade(target, new)
        await _require_empty(new)
        return {table.name: await _copy(table, old, new) for table in metadata.sorted_tables}


async def _require_empty(connection: AsyncConnection) -> None:
    await connection.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
    await connection.execute(delete(marks))  # all that a bot leaves if nobody has used it
    for table in metadata.sorted_tables:
        if (await connection.execute(select(table).limit(1))).first():
            raise Unsuitable(
                f"the PostgreSQL database already holds {table.name}. Create an empty one, and name that"
            )


async def _copy(table: Table, old: AsyncConnection, new: AsyncConnection) -> int:
    count = difference = 0
    async for rows in _batches(table, old):
        await new.execute(insert(table), [row._asdict() for row in rows])
        count += len(rows)
        difference += _fingerprint(rows)
    async for rows in _batches(table, new):
        difference -= _fingerprint(rows)
    if difference:
        raise StoreError(f"the copy of {table.name} differed from the original")
    return count


async def _batches(table: Table, connection: AsyncConnection) -> AsyncIterator[Sequence[Row[Any]]]:
    async with connection.stream(select(table)) as result:
        async for rows in result.partitions(ROWS_IN_A_BATCH):
            yield rows


def _fingerprint(rows: Sequence[Row[Any]]) -> int:
    """A sum, because the two databases order their rows differently."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)
