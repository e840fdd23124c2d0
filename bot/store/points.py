"""What members' bets have won and lost. The bank holds the opposite."""

from sqlalchemy import func, select

from bot.store.database import Database
from bot.store.schema import stakes

_NET = func.coalesce(func.sum(stakes.c.net), 0)


async def net_of(database: Database, guild_id: int, user: int) -> int:
    """An open bet counts as its stake lost."""
    rows = await database.rows(select(_NET).where(stakes.c.guild_id == guild_id, stakes.c.user_id == user))
    return int(rows[0][0])


async def best_nets(database: Database, guild_id: int, most: int) -> dict[int, int]:
    query = select(stakes.c.user_id, _NET).where(stakes.c.guild_id == guild_id).group_by(stakes.c.user_id)
    rows = await database.rows(query.order_by(_NET.desc(), stakes.c.user_id).limit(most))
    return {user: int(net) for user, net in rows}
