"""What a cup does by itself: its draws, its races and its end.

Each look at a cup works out what is due from the cup and its races alone, so a restart loses nothing.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from msgspec.structs import replace

from bot.records.cup import CupAndRaces, HostedCup
from bot.records.race import Race
from bot.table.backend import Backend
from bot.table.cups.late_changes import follow_entries
from bot.table.cups.opener import CHANNEL_BUSY, Channels, Opener
from bot.table.cups.service import NoSuchCup
from bot.table.cups.watchdog import Watchdog
from bot.table.timers import RETRY_SECONDS, RaceTimers
from engine.cups import progress

log = logging.getLogger(__name__)

HELD_BACK_SECONDS = 60  # before another try at a race for which there was no place


class CupScheduler:
    def __init__(self, backend: Backend, channels: Channels) -> None:
        # Hears of every cup that has been looked at, whose message may be out of date.
        self.on_look: Callable[[int], None] = lambda cup_id: None
        self._backend = backend
        self._cups, self._locks, self._clock = backend.cups, backend.locks, backend.clock
        self._opener, self._watchdog = Opener(backend, channels), Watchdog(backend, channels)
        self._timers = RaceTimers(backend.cups.store, backend.clock, self._wake, self.look_at_all)
        self._waiting_for_channel: dict[int, int] = {}  # cups, by the channel that another race holds
        backend.cups.on_change = self.look_at
        backend.table.on_over = self._race_ended_or_reopened

    def start(self) -> None:
        """Call it again whenever players may have been unable to reach the bot, to give them their time."""
        self._watchdog.up_since = self._clock.now()
        self._timers.start()

    async def stop(self) -> None:
        await self._timers.stop()

    async def look_at_all(self) -> None:
        """Finds what a crash left undone, such as a race that ended without its cup being told."""
        for cup_id in await self._cups.store.live():
            self.look_at(cup_id)

    def look_at(self, cup_id: int) -> None:
        self._timers.expect(cup_id, self._clock.now())

    def _race_ended_or_reopened(self, race: Race) -> None:
        if cup_id := race.cup or self._waiting_for_channel.pop(race.channel_id, 0):
            self.look_at(cup_id)

    async def _wake(self, cup_id: int) -> None:
        try:
            with suppress(NoSuchCup):
                await self._look(cup_id)
        except Exception:
            log.exception("Cup %s could not be moved on. Trying again in %s s", cup_id, RETRY_SECONDS)
            self._clock.call_later(RETRY_SECONDS, lambda: self.look_at(cup_id))
        self.on_look(cup_id)

    async def _look(self, cup_id: int) -> None:
        await follow_entries(self._backend, cup_id)
        now = await self._draw_if_due(cup_id)
        delay, live_before = None, set(now.live)
        if self._may_open(now):
            self.on_look(cup_id)  # the draw shows at once, though its threads take a while
            await self._watchdog.clear_channel(now.hosted)
            delay = await self._opener.open_heats(now)
            if delay == CHANNEL_BUSY:
                self._waiting_for_channel[now.hosted.channel_id] = cup_id
            now = await self._cups.read(cup_id)
        wake_times = await self._watch_races(now)
        in_new_threads = any(
            race.channel_id != now.hosted.channel_id
            for heat, race in now.live.items()
            if heat not in live_before
        )
        async with self._cups.holding(cup_id) as now:
            after = self._timed(now, wake_times)
            after = replace(
                after,
                delay=after.delay if delay is None else delay,
                page=after.page + (in_new_threads or _races_have_stopped(now.hosted, after)),
            )
            await self._cups.save(now.hosted, after)
        if after.wake_at is not None:
            self._timers.expect(cup_id, after.wake_at)

    async def _draw_if_due(self, cup_id: int) -> CupAndRaces:
        async with self._cups.holding(cup_id) as now, AsyncExitStack() as held:
            if not self._may_draw(now):
                return now
            # An undo that gets in first is seen here, and a later one sees the draw.
            for heat in now.races.keys() & progress.changeable(now.cup):
                await held.enter_async_context(self._locks.race(now.races[heat].id))
            now = await self._cups.with_races(now.hosted)
            if not self._may_draw(now):
                return now
            drawn = replace(now.hosted, cup=progress.draw_next(now.cup, now.results, now.hosted.seed))
            return await self._cups.with_races(await self._cups.save(now.hosted, drawn))

    def _break_is_over(self, now: CupAndRaces) -> bool:
        return now.hosted.next_at is not None and now.hosted.next_at <= self._clock.now()

    def _may_draw(self, now: CupAndRaces) -> bool:
        return self._break_is_over(now) and not (now.live or now.unopened) and now.champions is None

    def _may_open(self, now: CupAndRaces) -> bool:
        """Beside heats that are running, another need not wait. A series runs one race at a time."""
        its_time = now.cup.kind == "knockout" if now.live else self._break_is_over(now)
        return its_time and bool(now.unopened) and now.champions is None

    async def _watch_races(self, now: CupAndRaces) -> list[float]:
        """Returns when each live race is to be looked at again."""
        if now.cup.ended_early:
            await asyncio.gather(*(self._watchdog.abandon(race.id) for race in now.live.values()))
            return []
        live = (each for each in now.hosted.bookings if each.heat in now.live)
        return await asyncio.gather(
            *(self._watchdog.watch(now.hosted, each, now.live[each.heat]) for each in live)
        )

    def _timed(self, now: CupAndRaces, wake_times: list[float]) -> HostedCup:
        """The cup with its champions if it has them, and otherwise with its next deadlines."""
        hosted, at = now.hosted, self._clock.now()
        if now.champions is not None:
            return replace(hosted, champions=now.champions, next_at=None, wake_at=None)
        next_at = None if now.live else hosted.next_at or at + hosted.break_seconds
        times = [*wake_times, *filter(None, [next_at])]
        if not times or (now.live and now.unopened):
            times.append(at + HELD_BACK_SECONDS)
        wake_at = min(each if each > at else at + HELD_BACK_SECONDS for each in times)
        return replace(hosted, champions=None, next_at=next_at, wake_at=wake_at)


def _races_have_stopped(before: HostedCup, after: HostedCup) -> bool:
    """Whether a break or the result has just begun, which people should find at the foot of the channel."""
    was_racing = before.next_at is None and not before.over
    return was_racing and (after.next_at is not None or after.over)
