"""Tells a database that was restored from a backup from the one that the bot has been running on."""

from sqlalchemy import Text, cast, delete, func, literal_column, select
from sqlalchemy.dialects import postgresql

from bot.store.database import Database
from bot.store.schema import key_values

# On SQLite, a backup has this row and the original does not. On PostgreSQL it holds the id of the transaction
# that wrote it, and a dump is restored by another.
ORIGIN = "origin"
_ROW = key_values.c.key == ORIGIN
_REWRITTEN = key_values.c.value != cast(literal_column("key_values.xmin"), Text)
_TRANSACTION_IDS = 2**32


async def is_copy(database: Database) -> bool:
    rewritten = () if database.file else (_REWRITTEN,)
    return bool(await database.rows(select(key_values).where(_ROW, *rewritten)))


async def mark_as_original(database: Database) -> None:
    async with database.transaction() as connection:
        if database.file:
            await connection.execute(delete(key_values).where(_ROW))
        else:
            this = cast(func.txid_current() % _TRANSACTION_IDS, Text)
            new = postgresql.insert(key_values).values(key=ORIGIN, value=this)
            await connection.execute(
                new.on_conflict_do_update(index_elements=["key"], set_={"value": this}, where=_REWRITTEN)
            )
