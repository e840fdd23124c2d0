"""Small facts that the bot keeps about itself, such as which commands Discord already has."""

from sqlalchemy import delete, insert, select

from bot.store.database import Database
from bot.store.schema import marks


async def read_mark(database: Database, key: str) -> str | None:
    rows = await database.rows(select(marks.c.value).where(marks.c.key == key))
    return rows[0].value if rows else None


async def write_mark(database: Database, key: str, value: str) -> None:
    async with database.transaction() as connection:
        await connection.execute(delete(marks).where(marks.c.key == key))
        await connection.execute(insert(marks), {"key": key, "value": value})
