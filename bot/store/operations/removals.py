"""The servers that the bot is no longer in, and since when."""

from sqlalchemy import delete, func, insert, select, union

from bot.store.database import Database
from bot.store.schema import courses, cups, races, removals


async def stored_servers(database: Database) -> list[int]:
    """Every server of which anything is stored."""
    query = union(*(select(table.c.guild_id).distinct() for table in (races, cups, courses, removals)))
    return [guild_id for (guild_id,) in await database.rows(query)]


async def removed_servers(database: Database) -> dict[int, float]:
    return {row.guild_id: row.noticed_at for row in await database.rows(select(removals))}


async def last_played(database: Database, guild_id: int) -> float:
    return (await database.rows(select(func.max(races.c.active_at)).filter_by(guild_id=guild_id)))[0][0] or 0


async def set_removed(database: Database, guild_id: int, at: float | None) -> None:
    """With None, it no longer counts as removed."""
    async with database.transaction() as connection:
        await connection.execute(delete(removals).filter_by(guild_id=guild_id))
        if at is not None:
            await connection.execute(insert(removals).values(guild_id=guild_id, noticed_at=at))
