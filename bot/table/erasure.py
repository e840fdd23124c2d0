"""Deleting what is held about a person or a server, while races carry on.

Either can be run again after a failure, and finishes what is left.
"""

from contextlib import suppress

from msgspec.structs import replace

from bot.records.anonymous import Runners, runners_in
from bot.records.race import Actor
from bot.runtime.workers import Workers
from bot.store import erasure
from bot.store.anonymous_log import Rewritten, rewritten_without
from bot.store.database import Database
from bot.store.races import Conflict, RaceStore
from bot.table import access
from bot.table.cups.edits import without_person
from bot.table.cups.service import Cups, NoSuchCup
from bot.table.locks import Locks
from bot.table.service import Table
from bot.table.timers import Clock


class Eraser:
    def __init__(
        self,
        table: Table,
        cups: Cups,
        store: RaceStore,
        locks: Locks,
        database: Database,
        workers: Workers,
        clock: Clock,
    ) -> None:
        self._table = table
        self._cups = cups
        self._store = store
        self._locks = locks
        self._database = database
        self._workers = workers
        self._clock = clock

    async def forget_person(self, user: int) -> None:
        """On every server. A runner of theirs in a live race or cup carries on as an NPC."""
        database = self._database
        async with self._locks.person(user):
            await erasure.delete_belongings(database, user)
            for cup_id in await self._cups.store.of_person(user):  # first, as a cup enters them in more races
                with suppress(NoSuchCup):
                    await self._cups.change(cup_id, None, lambda now: without_person(now.hosted, user))
            for (guild_id, channel_id), theirs in (await erasure.races_of(database, user)).items():
                left_behind: Runners = frozenset()
                for race_id in await erasure.races_since(database, guild_id, channel_id, min(theirs)):
                    if race_id in theirs or await self._opens_with(race_id, left_behind):
                        left_behind |= await self._take_out(race_id, user, left_behind)
        await erasure.flush(database)

    async def forget_server(self, actor: Actor) -> None:
        access.require_moderator(actor)
        await self.delete_server(actor.guild_id)

    async def delete_server(self, guild_id: int) -> None:
        for cup_id in await self._cups.store.in_server(guild_id):  # first, or they would open races again
            await self._cups.delete(cup_id)
        async with self._locks.server(guild_id):
            await erasure.delete_courses(self._database, guild_id)
            while deleted := await erasure.delete_some_races(self._database, guild_id):
                for race_id in deleted:
                    async with self._locks.race(race_id):
                        self._table.evict(race_id)
        await erasure.flush(self._database)

    async def _opens_with(self, race_id: int, runners: Runners) -> bool:
        opening = await erasure.opening_entry(self._database, race_id) if runners else None
        return bool(opening and runners & runners_in(opening.game))

    async def _take_out(self, race_id: int, user: int, inherited: Runners) -> Runners:
        async with self._locks.race(race_id):
            try:
                made = await self._rewrite(race_id, user, inherited)
            finally:
                self._table.evict(race_id)
        if made and not made.race.over:
            self._table.rewritten(made.race)
        return made.left_behind if made else frozenset()

    async def _rewrite(self, race_id: int, user: int, inherited: Runners) -> Rewritten | None:
        """None if the race has been deleted."""
        while (race := await self._store.load(race_id)) and (log := await self._store.log(race_id)):
            made = await self._workers.when_free(race, rewritten_without, race, log, user, inherited)
            # A live race is woken, as it may have been waiting for them.
            wake_at = None if race.over else self._clock.now()
            after = replace(made.race, version=race.version + 1, wake_at=wake_at)
            try:
                await erasure.rewrite_race(self._database, race, after, made.bodies)
            except Conflict:  # another process has had the race meanwhile
                continue
            return made._replace(race=after)
        return None
