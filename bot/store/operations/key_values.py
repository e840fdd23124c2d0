"""Small facts that the bot keeps about itself, such as whether its database is a backup."""

from sqlalchemy.dialects import postgresql, sqlite

from bot.store.database import Database
from bot.store.schema import key_values


async def write_value(database: Database, key: str, value: str) -> None:
    new = (sqlite.insert(key_values) if database.file else postgresql.insert(key_values)).values(
        key=key, value=value
    )
    async with database.transaction() as connection:
        await connection.execute(new.on_conflict_do_update(index_elements=["key"], set_={"value": value}))
