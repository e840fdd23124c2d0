"""Boards that went without their picture or odds under load, which get them once the workers have time."""

from collections.abc import Callable

from bot.runtime.workers import Workers
from bot.table.timers import Clock, Timer

LOOK_SECONDS = 0.1
AT_ONCE = 4
SPARE_WAIT_SECONDS = 0.1  # so that a new turn's odds go first


class LateExtras:
    def __init__(self, workers: Workers, clock: Clock, refresh: Callable[[int], None]) -> None:
        self._workers, self._clock, self._refresh = workers, clock, refresh
        self._races: dict[int, None] = {}  # the latest last
        self._timer: Timer | None = None

    def add(self, race_id: int) -> None:
        self._races[race_id] = None
        self._timer = self._timer or self._clock.call_later(LOOK_SECONDS, self._look)

    def discard(self, race_id: int) -> None:
        self._races.pop(race_id, None)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _look(self) -> None:
        """The latest go first, as they have the longest left to be looked at."""
        if self._workers.load() < SPARE_WAIT_SECONDS:
            for _ in range(min(AT_ONCE, len(self._races))):
                self._refresh(self._races.popitem()[0])
        self._timer = self._clock.call_later(LOOK_SECONDS, self._look) if self._races else None
