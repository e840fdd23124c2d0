"""How much one server, and one race, may store. Both are far above real use."""

from collections.abc import Sequence

from sqlalchemy import bindparam, func, select

from bot.records.log import Entry
from bot.records.race import NOBODY, Race
from bot.store.database import Database
from bot.store.schema import races
from engine.errors import Refusal

MEGABYTES_A_SERVER = 500
ENTRIES_A_RACE = 10_000
_USED = select(func.sum(races.c.log_bytes + func.length(races.c.snapshot))).where(
    races.c.guild_id == bindparam("server")
)


async def require_room(database: Database, guild_id: int) -> None:
    """For a new race. Those under way always have room to finish."""
    [(used,)] = await database.rows(_USED, server=guild_id)
    if (used or 0) >= MEGABYTES_A_SERVER * 1_000_000:
        raise Refusal(
            f"This server's races take up {MEGABYTES_A_SERVER} MB, which is the most that I store for one. "
            "A server manager can clear them, with the standings, by /data delete-server."
        )


def require_room_in_log(race: Race, new: Sequence[Entry]) -> None:
    """Turns are not counted against it, as the rules limit those, and nor is ending the race."""
    if race.logged > ENTRIES_A_RACE and not race.over and any(entry.actor != NOBODY for entry in new):
        raise Refusal(
            f"This race's log has reached {ENTRIES_A_RACE:,} entries, so it takes no more changes. "
            "Play it out, or end it with /gm end."
        )
