"""Small facts that the bot keeps about itself, such as which commands Discord already has."""

from sqlalchemy import select
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.database import Database
from bot.store.schema import marks


async def read_value(database: Database, key: str) -> str | None:
    rows = await database.rows(select(marks.c.value).where(marks.c.key == key))
    return rows[0].value if rows else None


async def write_value(database: Database, key: str, value: str) -> None:
    new = (sqlite.insert(marks) if database.file else postgresql.insert(marks)).values(key=key, value=value)
    async with database.transaction() as connection:
        await connection.execute(new.on_conflict_do_update(index_elements=["key"], set_={"value": value}))
