"""What a race does by itself when its time comes: a fit, an NPC's turn, a reminder or a deadline."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.records.race import Race
from bot.store.races import RaceStore
from bot.table import pace
from bot.table.advisor import Advisor
from bot.table.draft import Draft
from bot.table.service import Overtaken, Table
from bot.table.timers import RETRY_SECONDS, Clock, RaceTimers
from engine.errors import Refusal


async def _always(race: Race) -> bool:
    return True


class Timekeeper:
    def __init__(
        self, table: Table, store: RaceStore, advisor: Advisor, clock: Clock, round_seconds: float
    ) -> None:
        # Asked before anyone runs out of time: whether they could be told, and can tap.
        self.can_reach: Callable[[Race], Awaitable[bool]] = _always
        self._table = table
        self._store = store
        self._advisor = advisor
        self._clock = clock
        self._round_seconds = round_seconds
        self._timers = RaceTimers(store, clock, self._wake, self._restart_clocks)
        self._up_since = clock.now()
        table.on_wake_time = self._timers.expect

    def start(self) -> None:
        """Call it again whenever players may have been unable to reach the bot, to give them their time."""
        self._up_since = self._clock.now()
        self._timers.start()

    def look_again(self) -> None:
        """Finds the deadlines in the store afresh."""
        self._timers.start()

    async def stop(self) -> None:
        await self._timers.stop()

    async def caught_up(self, race_id: int) -> None:
        """Waits for anything that the race is doing by itself."""
        await self._timers.settled(race_id)

    async def _wake(self, race_id: int) -> None:
        race = await self._table.race(race_id)
        if race.wake_at is None or race.wake_at > self._clock.now():
            return

        expiring = race.wait and race.wait.reminded and race.wait.deadline <= self._clock.now()
        if expiring and not await self.can_reach(race):
            return  # it stays due, so a later sweep asks again, and a deadline met so late starts afresh

        def check_clock(draft: Draft) -> None:
            pace.check_clock(draft, self._up_since)

        try:
            if race.unfitted:
                await self._table.fitted(race, urgent=False)
            else:
                if pace.would_move(race):
                    await self._advisor.prepare(race)
                self._table.on_change(await self._table.change(race_id, None, check_clock))
        except Overtaken:  # no fault: that process is moving the race on, and we look again in case it stops
            self._timers.expect(race_id, self._clock.now() + RETRY_SECONDS)

    async def _restart_clocks(self) -> None:
        """After the clock is set back, whoever is awaited since the future gets their time again."""

        def is_ahead(race: Race) -> bool:
            now = self._clock.now()
            due = race.hold_until if race.wait else race.wake_at or 0
            return due > now + self._round_seconds or bool(race.wait and race.wait.since > now)

        def restart(draft: Draft) -> None:
            draft.set(wait=None, hold_until=0, active_at=min(draft.race.active_at, draft.now))

        self.start()
        for race_id in await self._store.due(float("inf")):
            with suppress(Refusal):  # it has just been deleted
                if is_ahead(await self._table.race(race_id)):
                    self._table.on_change(await self._table.change(race_id, None, restart))
