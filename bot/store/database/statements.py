"""Writes that are known in full before their transaction begins, as every save of a race is."""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import UpdateBase
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.errors import Conflict

Row = dict[str, Any]
_NOT_COUNTED = -1


class Statement(NamedTuple):
    sql: UpdateBase  # a constant
    rows: Sequence[Row]  # with the same keys
    contested: bool = False  # it is a `Conflict` unless each row takes effect


async def execute(connection: AsyncConnection, statements: Iterable[Statement]) -> None:
    for sql, rows, contested in statements:
        try:
            changed = (await connection.execute(sql, rows)).rowcount if rows else 0
            if contested and changed not in (len(rows), _NOT_COUNTED):
                raise Conflict
        except IntegrityError as error:
            raise Conflict if contested else error from None


def execute_in_thread(connection: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    """The same on SQLite's own driver, where crossing to a thread for each would triple a save's cost."""
    for sql, rows, contested in statements:
        try:
            changed = connection.executemany(_text(sql, *rows[0]), rows).rowcount if rows else 0
            if contested and changed != len(rows):
                raise Conflict
        except sqlite3.IntegrityError as error:
            raise Conflict if contested else error from None


@cache
def _text(sql: UpdateBase, *keys: str) -> str:
    return str(sql.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=list(keys)))
