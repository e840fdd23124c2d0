"""The one way to change a cup: under its lock, beside its races as they stand, and saved."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from msgspec.structs import replace

from bot.records.cup import CupAndRaces, HostedCup
from bot.records.race import Actor, Race
from bot.runtime.recent import Recent
from bot.store.cups import CupStore
from bot.store.errors import Conflict
from bot.store.races import RaceStore
from bot.table.cups import edits
from bot.table.draft import Draft
from bot.table.locks import Locks
from bot.table.service import Overtaken, Repeated
from engine.cups import progress
from engine.cups.naming import heat_name
from engine.errors import Refusal

log = logging.getLogger(__name__)

MOST_CUPS = 10  # going at once on a server


class NoSuchCup(Refusal):
    def __init__(self) -> None:
        super().__init__("That cup is no longer here. /cup new starts another.")


class ChannelHasCup(Refusal):
    def __init__(self, cup_id: int) -> None:
        super().__init__(
            "This channel already has a cup, whose message I have moved here. "
            "Its GM or a moderator can end it from there. Or start yours in another channel."
        )
        self.cup_id = cup_id


class Cups:
    def __init__(self, store: CupStore, races: RaceStore, locks: Locks) -> None:
        # Hears of every change that a person makes, which the scheduler and the cup's message must follow.
        self.on_change: Callable[[int], None] = lambda cup_id: None
        self.store = store
        self._races = races
        self._locks = locks
        self._live: Recent[HostedCup] = Recent()

    async def create(self, hosted: HostedCup) -> None:
        async with self._locks.server(hosted.guild_id):
            live = await self.store.live_by_channel(hosted.guild_id)
            if hosted.id in live.values():
                raise Repeated("That cup has already been opened.")
            if hosted.channel_id in live:
                raise ChannelHasCup(live[hosted.channel_id])
            latest = await self._races.latest_in_channel(hosted.guild_id, hosted.channel_id)
            if latest and (race := await self._races.load(latest)) and race.cup in live.values():
                raise Refusal("This thread is for a heat of another cup. Start yours in another channel.")
            if len(live) >= MOST_CUPS:
                raise Refusal(
                    f"This server already has {MOST_CUPS} cups going, which is the limit. "
                    "A cup's GM or a moderator can end it from its message."
                )
            await self.store.create(hosted)
        log.info("Cup %s opened in server %s", hosted.id, hosted.guild_id)

    async def read(self, cup_id: int, actor: Actor | None = None) -> CupAndRaces:
        async with self._locks.cup(cup_id):
            hosted = await self._load(cup_id, actor)
        return await self.with_races(hosted)

    async def change(
        self, cup_id: int, actor: Actor | None, edit: Callable[[CupAndRaces], HostedCup]
    ) -> HostedCup:
        """Saves what `edit` returns, in one transaction. If it raises, nothing has changed."""
        async with self.holding(cup_id, actor) as now:
            saved = await self.save(now.hosted, edit(now))
        self.on_change(cup_id)
        return saved

    @asynccontextmanager
    async def holding(self, cup_id: int, actor: Actor | None = None) -> AsyncIterator[CupAndRaces]:
        """Holds the cup's lock, for `save`."""
        async with self._locks.cup(cup_id):
            yield await self.with_races(await self._load(cup_id, actor))

    async def with_races(self, hosted: HostedCup) -> CupAndRaces:
        races = await asyncio.gather(*(self._races.load(each.race_id) for each in hosted.bookings))
        return CupAndRaces(hosted, {race.id: race for race in races if race and race.cup == hosted.id})

    async def save(self, before: HostedCup, after: HostedCup) -> HostedCup:
        """Call it while `holding` the cup."""
        if after == before:
            return before
        after = replace(after, version=before.version + 1)
        self._live.drop(after.id)  # after a failure, only the store knows what was saved
        try:
            await self.store.save(before, after)
        except Conflict:  # with another process
            raise Overtaken("Something else changed this cup just then. Try again.") from None
        self._remember(after)
        return after

    async def delete(self, cup_id: int) -> None:
        """Its races stay."""
        async with self._locks.cup(cup_id):
            self._live.drop(cup_id)
            await self.store.delete(cup_id)

    async def follow_character(self, before: Race, after: Race, user: int) -> None:
        """Keeps for the rest of a cup the character that a player has changed in one of its lobbies."""
        if not (after.cup and after.game.phase == "lobby"):
            return
        for old, new in zip(before.own_runners(user), after.own_runners(user), strict=False):
            if new.character != old.character:
                with suppress(NoSuchCup):
                    await self.change(after.cup, None, partial(edits.run_as, user, new.character))

    async def require_one_heat(self, draft: Draft) -> None:
        """Refuses a seat to someone who is running in another heat of the race's cup, or has yet to."""
        race = draft.race
        newcomers = set(race.seats.values()) - set(draft.before.seats.values())
        if not (race.cup and newcomers and (hosted := await self.store.load(race.cup))):
            return
        now = await self.with_races(hosted)
        others = {heat: set(each.seats.values()) for heat, each in now.live.items() if each.id != race.id}
        for heat in now.unopened if now.cup.kind == "knockout" else ():
            others[heat] = {
                hosted.seats[each] for each in progress.field(now.cup, heat) if each in hosted.seats
            }
        for heat, users in others.items():
            if users & newcomers:
                raise Refusal(
                    f"That player is in {heat_name(now.cup, heat)}, and nobody can be in two heats at once."
                )

    async def require_reopenable(self, race: Race) -> None:
        """Refuses to undo the end of a race that its cup has moved on from. Hold the race's lock."""
        if not (race.over and race.cup and (hosted := await self.store.load(race.cup))):
            return
        heat = next((each.heat for each in hosted.bookings if each.race_id == race.id), None)
        if hosted.cup.ended_early:
            raise Refusal("This race's cup has been ended, so the race cannot be reopened.")
        if heat is None or race.abandoned:
            raise Refusal("This race is run again in its cup, so it cannot be reopened.")
        if heat not in progress.changeable(hosted.cup):
            raise Refusal("The cup's next round has been drawn, so this heat can no longer be reopened.")

    async def _load(self, cup_id: int, actor: Actor | None) -> HostedCup:
        hosted = self._live.get(cup_id) or await self.store.load(cup_id)
        if hosted is None or (actor and actor.guild_id != hosted.guild_id):
            raise NoSuchCup
        self._remember(hosted)
        return hosted

    def _remember(self, hosted: HostedCup) -> None:
        if not hosted.over:
            self._live.put(hosted.id, hosted)
