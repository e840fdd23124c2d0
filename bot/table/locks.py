"""One lock for each person, cup, server and race.

Whoever needs several takes them in that order, so none can wait for another in a circle. Only a cup's draw
takes two of a kind: those of its own races, under the cup's.
"""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._held: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    def person(self, user: int) -> asyncio.Lock:
        """Guards their saved characters and their points."""
        return self._lock("person", user)

    def cup(self, cup_id: int) -> asyncio.Lock:
        """Guards the cup, but not its races."""
        return self._lock("cup", cup_id)

    def server(self, guild_id: int) -> asyncio.Lock:
        """Guards its saved courses, and its limit on races."""
        return self._lock("server", guild_id)

    def race(self, race_id: int) -> asyncio.Lock:
        """Guards the race and its log."""
        return self._lock("race", race_id)

    def _lock(self, kind: str, key: int) -> asyncio.Lock:
        return self._held.setdefault((kind, key), asyncio.Lock())
