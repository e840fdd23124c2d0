"""Deleting what is held about a person or a server, while races carry on.

Either can be run again after a failure, and finishes what is left.
"""

from msgspec.structs import replace

from bot.records.anonymous import Runners, runners_in
from bot.records.race import Actor
from bot.runtime.workers import Workers
from bot.store import erasure
from bot.store.anonymous_log import Rewritten, rewritten_without
from bot.store.database import Database
from bot.store.races import Conflict
from bot.table import access
from bot.table.service import Change, Table


async def forget_person(table: Table, database: Database, workers: Workers, user: int) -> None:
    """On every server. A runner of theirs in a live race carries on as an NPC."""
    async with table.lock(user):
        await erasure.delete_belongings(database, user)
        for (guild_id, channel_id), theirs in (await erasure.races_of(database, user)).items():
            left_behind: Runners = frozenset()
            for race_id in await erasure.races_since(database, guild_id, channel_id, min(theirs)):
                if race_id in theirs or await _opens_with(database, race_id, left_behind):
                    left_behind |= await _take_out(table, database, workers, race_id, user, left_behind)
    await erasure.flush(database)


async def forget_server(table: Table, database: Database, actor: Actor) -> None:
    access.require_moderator(actor)
    await delete_server(table, database, actor.guild_id)


async def delete_server(table: Table, database: Database, guild_id: int) -> None:
    async with table.lock(guild_id):
        await erasure.delete_courses(database, guild_id)
        while deleted := await erasure.delete_some_races(database, guild_id):
            for race_id in deleted:
                async with table.lock(race_id):
                    table.evict(race_id)
    await erasure.flush(database)


async def _opens_with(database: Database, race_id: int, runners: Runners) -> bool:
    opening = await erasure.opening_entry(database, race_id) if runners else None
    return bool(opening and runners & runners_in(opening.game))


async def _take_out(
    table: Table, database: Database, workers: Workers, race_id: int, user: int, inherited: Runners
) -> Runners:
    async with table.lock(race_id):
        try:
            made = await _rewrite(table, database, workers, race_id, user, inherited)
        finally:
            table.evict(race_id)
    if made and not made.race.over:
        table.timers.expect(race_id, table.clock.now())
        table.on_change(Change(made.race, True, True, None))
    return made.left_behind if made else frozenset()


async def _rewrite(
    table: Table, database: Database, workers: Workers, race_id: int, user: int, inherited: Runners
) -> Rewritten | None:
    """None if the race has been deleted."""
    while (race := await table.store.load(race_id)) and (log := await table.store.log(race_id)):
        made = await workers.when_free(race, rewritten_without, race, log, user, inherited)
        # A live race is woken, as it may have been waiting for them.
        after = replace(made.race, version=race.version + 1, wake_at=None if race.over else table.clock.now())
        try:
            await erasure.rewrite_race(database, race, after, made.bodies)
        except Conflict:  # another process has had the race meanwhile
            continue
        return made._replace(race=after)
    return None
