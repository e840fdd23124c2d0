"""Moves a SQLite database into PostgreSQL, whole or not at all."""

import hashlib
from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Row, Table, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.errors import StoreError, Unsuitable
from bot.store.operations.migrate import migrate, upgrade
from bot.store.schema import key_values, metadata

ROWS_IN_A_BATCH = 500


async def move(source: Database, target: Database) -> dict[str, int]:
    """Returns the number of rows in each table. The source keeps its data."""
    source.claim()  # a running bot would go on saving clicks that the copy lacks
    try:
        await migrate(source)
    except Unsuitable as error:
        raise Unsuitable(f"the SQLite file cannot be used, as {error}") from None
    async with source.transaction(long=True) as old, target.transaction(long=True) as new:
        await old.exec_driver_sql("BEGIN")
        if not await _has_been_used(old):
            raise Unsuitable("the SQLite file is empty. Name the one that holds your races")
        await upgrade(target, new)
        await new.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
        if await _has_been_used(new):
            raise Unsuitable("the PostgreSQL database already holds data. Create an empty one, and name that")
        await new.execute(delete(key_values))
        return {table.name: await _copy(table, old, new) for table in metadata.sorted_tables}


async def _has_been_used(connection: AsyncConnection) -> bool:
    """A bot that has only started leaves nothing but key_values."""
    for table in metadata.sorted_tables:
        if table is not key_values and (await connection.execute(select(table).limit(1))).first():
            return True
    return False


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
