"""The event loop: a quick one, and how far behind it is running."""

import asyncio
import math
import sys
from time import perf_counter

if sys.platform == "win32":  # which uvloop does not run on
    from asyncio import run as run_quickly
else:
    from uvloop import run as run_quickly

__all__ = ["LoopLag", "run_quickly"]

# A click waits its turn about ten times, so a wait of this length each time is felt.
FELT_WAIT = 0.025
LONGEST_COUNTED = 3 * FELT_WAIT  # so that one pause is not taken for a crowd
WEIGHT = 0.05
FADE_SECONDS = 2


class LoopLag:
    """Measures only while it is being asked, so an idle bot stays asleep."""

    def __init__(self) -> None:
        self._wait = 0.0
        self._measured_at = 0.0
        self._measuring = False

    def level(self) -> float:
        """The recent wait for a turn on the loop, where 1 is as much as optional work may add to."""
        now = perf_counter()
        if not self._measuring:
            self._measuring = True
            asyncio.get_running_loop().call_soon(self._measure, now)
        return self._faded(now) / FELT_WAIT

    def _measure(self, since: float) -> None:
        now = perf_counter()
        self._wait = self._faded(now) * (1 - WEIGHT) + min(now - since, LONGEST_COUNTED) * WEIGHT
        self._measured_at, self._measuring = now, False

    def _faded(self, now: float) -> float:
        return self._wait * math.exp((self._measured_at - now) / FADE_SECONDS)
