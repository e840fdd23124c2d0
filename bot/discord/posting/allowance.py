"""Spaces out the requests that count towards Discord's limit of 50 a second.

discord.py waits only once it has been refused, and 10,000 refusals in ten minutes get the host banned.
"""

import asyncio
from time import monotonic

A_SECOND = 35
AT_ONCE = 10


class Allowance:
    def __init__(self, share: float = 1) -> None:
        """`share` is this process's part of the bot's shards, as the limit is on the whole bot."""
        self._gap = 1 / (A_SECOND * share)
        self._saved_up = max(AT_ONCE * share - 1, 0) * self._gap
        self._next = 0.0

    @property
    def used_up(self) -> bool:
        return self._next > monotonic()

    async def take(self) -> None:
        now = monotonic()
        turn = max(self._next, now - self._saved_up)
        self._next = turn + self._gap
        if turn > now:
            await asyncio.sleep(turn - now)

    async def leave_room(self) -> None:
        """Between one request that can wait and the next, so that those never build up a queue."""
        await asyncio.sleep(max(self._next - monotonic(), 0) + self._gap)
