"""One timer for all races, or all cups. Deadlines are rows in the store, so they outlive the process."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
SET_BACK_SECONDS = 5  # less is the clock being kept right
# The loop's timers stand still while a laptop sleeps, so the store is looked at this often regardless.
LONGEST_SLEEP = 15 * 60


class Timer(Protocol):
    def cancel(self) -> object: ...


class Clock(NamedTuple):
    now: Callable[[], float]  # Unix seconds
    call_later: Callable[[float, Callable[[], object]], Timer]


class Schedule(Protocol):
    """The stored times at which races, or cups, are to be woken."""

    async def last_played(self) -> float: ...
    async def due(self, now: float, /) -> list[int]: ...
    async def next_wake(self, after: float, /) -> float | None: ...


class RaceTimers:
    def __init__(
        self,
        store: Schedule,
        clock: Clock,
        wake: Callable[[int], Awaitable[None]],
        on_set_back: Callable[[], Awaitable[None]],
    ) -> None:
        self._store = store
        self._clock = clock
        self._wake = wake
        self._on_set_back = on_set_back
        self._timer: tuple[float, Timer] | None = None
        self._sweeps: set[asyncio.Task[None]] = set()
        self._waking: dict[int, asyncio.Task[None]] = {}
        self._again: set[int] = set()
        self._running = False
        self._latest: float | None = None  # what the clock showed last
        self._set_back = False

    def start(self) -> None:
        self._running = True
        if self._timer:
            self._timer[1].cancel()
        self._fire()

    async def stop(self) -> None:
        """Lets what is under way finish."""
        self._running = False
        if self._timer:
            self._timer[1].cancel()
        await asyncio.gather(*self._sweeps, *self._waking.values(), return_exceptions=True)

    def expect(self, race_id: int, wake_at: float) -> None:
        if wake_at <= self._clock.now():
            self._begin_waking(race_id)
        else:
            self._set(wake_at)

    async def settled(self, race_id: int) -> None:
        """Waits for the turns that the race is taking by itself, one straight after another."""
        while task := self._waking.get(race_id):
            await asyncio.shield(task)

    def _now(self) -> float:
        now = self._clock.now()
        if self._latest is not None:
            self._set_back |= now < self._latest - SET_BACK_SECONDS
            self._latest = now
        return now

    def _set(self, at: float) -> None:
        now = self._now()
        at = now if self._set_back else min(at, now + LONGEST_SLEEP)
        if not self._running or (self._timer and now <= self._timer[0] <= at):
            return
        if self._timer:
            if self._timer[0] < now:  # overdue: it must still fire, and will then find this wake too
                at = now
            self._timer[1].cancel()
        self._timer = at, self._clock.call_later(at - now, self._fire)

    def _fire(self) -> None:
        self._timer = None
        task = asyncio.create_task(self._sweep())
        self._sweeps.add(task)
        task.add_done_callback(self._sweeps.discard)

    async def _sweep(self) -> None:
        try:
            if self._latest is None:
                self._latest = await self._store.last_played()
            now = self._now()
            if self._set_back:
                log.warning("The clock has been set back. Races carry on from the new time")
                self._set_back = False
                await self._on_set_back()
            for race_id in await self._store.due(now):
                self._begin_waking(race_id)
            self._set(await self._store.next_wake(now) or now + LONGEST_SLEEP)
        except Exception:
            log.exception("Could not read the deadlines. Trying again in %s s", RETRY_SECONDS)
            self._set(self._clock.now() + RETRY_SECONDS)

    def _begin_waking(self, race_id: int) -> None:
        if race_id in self._waking:
            self._again.add(race_id)
        elif self._running:
            self._waking[race_id] = asyncio.create_task(self._wake_once(race_id))

    async def _wake_once(self, race_id: int) -> None:
        try:
            await self._wake(race_id)
        except Exception:
            log.exception("Race %s: its timer failed. Trying again in %s s", race_id, RETRY_SECONDS)
            self._again.discard(race_id)
            self._set(self._clock.now() + RETRY_SECONDS)
        finally:
            del self._waking[race_id]
        if race_id in self._again:
            self._again.discard(race_id)
            self._begin_waking(race_id)
