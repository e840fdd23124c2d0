"""Fresh seeds for a database from a backup, as its live races and cups may have shown theirs."""

import logging
import time
from contextlib import suppress

from msgspec.structs import replace

from bot.records.notes import Restored
from bot.store.cups import CupStore
from bot.store.database import Database
from bot.store.errors import Conflict
from bot.store.operations.origin import is_copy, mark_as_original
from bot.store.races import RaceStore
from bot.table.draft import Draft
from bot.table.undo import new_seed, reseeded

log = logging.getLogger(__name__)


async def reseed_if_restored(database: Database) -> None:
    if await is_copy(database):
        log.info("The database comes from a backup, so its live races get fresh dice")
        await reseed(database)
    else:
        await mark_as_original(database)


async def reseed(database: Database) -> None:
    """Rolls that were already made keep their values, as when an undo reopens a race."""
    store = RaceStore(database)
    for guild_id in await store.servers_with_live_races():
        for live in await store.live_in_guild(guild_id):
            while race := await store.load(live.id):
                draft = Draft(race, None, time.time())
                draft.set(seeds=reseeded(race, await store.log(race.id)))
                draft.note(Restored())
                with suppress(Conflict):  # with another process that is starting
                    await store.save(race, replace(draft.race, version=race.version + 1), draft.entries)
                    break
    await _reseed_cups(CupStore(database))
    await mark_as_original(database)


async def _reseed_cups(store: CupStore) -> None:
    """Draws that were already made stand, and the seed that made them is kept for checking."""
    for cup_id in await store.live():
        while hosted := await store.load(cup_id):
            retired = (*hosted.retired_seeds, hosted.seed)
            fresh = replace(hosted, seed=new_seed(), retired_seeds=retired, version=hosted.version + 1)
            with suppress(Conflict):
                await store.save(hosted, fresh)
                break
