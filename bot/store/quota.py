"""How much one server may store. It is far above real use."""

from sqlalchemy import bindparam, func, select

from bot.store.database import Database
from bot.store.schema import cups, races
from engine.errors import Refusal

MEGABYTES_A_SERVER = 500
_USED = select(
    *(
        select(func.coalesce(func.sum(size), 0))
        .where(table.c.guild_id == bindparam("server"))
        .scalar_subquery()
        for table, size in (
            (races, races.c.log_bytes + func.length(races.c.snapshot)),
            (cups, func.length(cups.c.body)),
        )
    )
)


async def require_room(database: Database, guild_id: int) -> None:
    """For a new race or cup. Races under way always have room to finish."""
    [used] = await database.rows(_USED, server=guild_id)
    if sum(used) >= MEGABYTES_A_SERVER * 1_000_000:
        raise Refusal(
            f"This server's races take up {MEGABYTES_A_SERVER} MB, which is the most that I store for one. "
            "A server manager can clear them, with the standings, by /data delete-server."
        )
