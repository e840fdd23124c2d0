"""One lock for each person, server and race.

Whoever needs several takes them in that order, and never two of a kind, so none can wait for another in a
circle.
"""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._held: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    def person(self, user: int) -> asyncio.Lock:
        """Guards their saved characters and their points."""
        return self._lock("person", user)

    def server(self, guild_id: int) -> asyncio.Lock:
        """Guards its saved courses, and its limit on races."""
        return self._lock("server", guild_id)

    def race(self, race_id: int) -> asyncio.Lock:
        """Guards the race and its log."""
        return self._lock("race", race_id)

    def _lock(self, kind: str, key: int) -> asyncio.Lock:
        return self._held.setdefault((kind, key), asyncio.Lock())
