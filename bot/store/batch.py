"""One statement for many rows, by the shortest way that the database has."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import UpdateBase
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

Row = dict[str, Any]


async def execute_many(connection: AsyncConnection, statement: UpdateBase, rows: Sequence[Row]) -> int:
    """Returns how many rows changed. The statement is a constant, and the rows have the same keys."""
    if not rows:
        return 0
    if connection.dialect.name != "sqlite":
        return (await connection.execute(statement, rows)).rowcount
    # SQLAlchemy would cross to aiosqlite's thread three times, and each crossing costs more than the SQL.
    held: Any = connection.sync_connection
    if not held.in_transaction():
        held.begin()  # only so that SQLAlchemy commits: sqlite3 begins by itself, at the first write
    driver = held.connection.driver_connection
    return int((await driver.executemany(_sql(statement, tuple(rows[0])), rows)).rowcount)


@cache
def _sql(statement: UpdateBase, keys: tuple[str, ...]) -> str:
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=list(keys)))
