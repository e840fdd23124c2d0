"""How much of the workers' time one person may ask for."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from bot.runtime.recent import Recent
from engine.errors import Refusal

AT_ONCE = 2
# In seconds of processor time.
BURST = 5
A_SECOND = 0.1
LEAST_CHARGE = 0.1


class PersonLimits:
    def __init__(self) -> None:
        self._paid_off: Recent[float] = Recent()  # when each person's charges will have drained away
        self._under_way: Counter[int] = Counter()

    def admit(self, user: int) -> None:
        if self._under_way[user] >= AT_ONCE:
            raise Refusal("I'm still working on what you last asked for. Try again when that has arrived.")
        if (wait := (self._paid_off.get(user) or 0) - BURST / A_SECOND - monotonic()) > 0:
            raise Refusal(
                f"You have asked for a lot in a short time. Try again in {math.ceil(wait) + 1} seconds. "
                "Your turns still count as usual."
            )
        self.charge(user, LEAST_CHARGE)

    def charge(self, user: int, seconds: float) -> None:
        self._paid_off.put(user, max(self._paid_off.get(user) or 0, monotonic()) + seconds / A_SECOND)

    @contextmanager
    def under_way(self, user: int) -> Iterator[None]:
        self._under_way[user] += 1
        try:
            yield
        finally:
            self._under_way -= Counter([user])  # which drops a count of 0
