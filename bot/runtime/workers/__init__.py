"""Runs slow work, such as odds, pictures and imports, away from the event loop.

A job is a pure function and its arguments, all of which can be pickled.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import ParamSpec, Protocol, TypeVar

from bot.runtime.event_loop import LoopLag
from bot.runtime.workers.limits import PersonLimits
from bot.runtime.workers.pool import Pool
from bot.runtime.workers.worker import ProcessWorker, ThreadWorker
from engine.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

# A board whose jobs would wait this long goes without them for now.
BOARD_WAIT_SECONDS = 1
# What a person asks for is refused when boards, or other such requests, would wait this long.
REFUSING_LOAD, REFUSING_WAIT_SECONDS = 4, 20
# What nobody waits for lets requests go first for this long.
GIVE_WAY_SECONDS = 60
# Before that it sits out a rush of boards, such as follows a restart, but not a load that lasts.
CALM_WAIT_SECONDS, PAUSE_SECONDS, MOST_PAUSES = 0.1, 0.5, 12
BOARD_NICENESS, BACKGROUND_NICENESS = 10, 12
BOARD_TURNS_AT_ONCE = 16  # more work than fits in the time that a busy event loop takes to send more
# One server holds one worker of a pool at most, so a second is always there for the rest.
FEWEST = 2


class OnServer(Protocol):
    """A race or an actor."""

    @property
    def id(self) -> int: ...
    @property
    def guild_id(self) -> int: ...


class Workers:
    """One pool for boards and one for the background, of processes or, if `processes` is 0, of threads."""

    def __init__(self, processes: int, preload: Sequence[str] = ()) -> None:
        """The boards' workers import `preload` as they start. The others import only what their jobs need."""

        def pool(size: int, niceness: int, preload: Sequence[str] = (), turns_at_once: int = 1) -> Pool:
            if not processes:
                return Pool([ThreadWorker() for _ in range(FEWEST)])
            return Pool([ProcessWorker(niceness, preload) for _ in range(size)], turns_at_once)

        self._boards = pool(processes, BOARD_NICENESS, preload, BOARD_TURNS_AT_ONCE)
        self._background = pool(max(processes // 2, min(processes, FEWEST)), BACKGROUND_NICENESS)
        # Threads hold up the loop by themselves, which says nothing of how many are clicking.
        self._lag = LoopLag() if processes else None
        self._limits = PersonLimits()

    async def start(self) -> None:
        """Starts one worker, so that the first board need not wait for it. The rest start when needed."""
        await self._boards.workers[0].start()

    async def close(self) -> None:
        await asyncio.gather(self._boards.close(), self._background.close())

    def load(self, guild_id: int = 0) -> float:
        """The seconds that a server's board would wait for a worker, or for an event loop that is behind."""
        lag = self._lag.level() if self._lag else 0
        return max(self._boards.wait(guild_id), lag * BOARD_WAIT_SECONDS if lag >= 1 else 0)

    def busy(self, guild_id: int) -> bool:
        return self.load(guild_id) >= BOARD_WAIT_SECONDS

    def require_time(self, actor: OnServer) -> None:
        """Counts a costly request against whoever made it, and refuses it if there is no time for it."""
        server = actor.guild_id
        if self.load(server) >= REFUSING_LOAD or self._background.wait(server) >= REFUSING_WAIT_SECONDS:
            raise Refusal("I'm too busy for that right now. Races carry on as usual: try again in a minute.")
        self._limits.admit(actor.id)

    async def for_board(self, race: OnServer, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Short work that a race waits for: its odds and picture. A race's jobs keep to one worker."""
        return await self._on_board_pool(race, partial(work, *args, **kwargs), urgent=False)

    async def for_answer(self, race: OnServer, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The same, where the answer to a tap may be waiting for it."""
        return await self._on_board_pool(race, partial(work, *args, **kwargs), urgent=True)

    async def for_person(self, actor: OnServer, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Work of any length that a person has asked for. It is refused if they ask for too much."""
        self.require_time(actor)
        with self._limits.under_way(actor.id):
            result, seconds = await self._background.run(partial(work, *args, **kwargs), actor.guild_id)
        self._limits.charge(actor.id, seconds)
        return result

    async def when_free(self, race: OnServer, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Work that can wait, such as a replay. Under load it is late, and never refused."""
        for _ in range(MOST_PAUSES):
            if self.load() < CALM_WAIT_SECONDS:
                break
            await asyncio.sleep(PAUSE_SECONDS)
        job = partial(work, *args, **kwargs)
        return (await self._background.run(job, race.guild_id, give_way=GIVE_WAY_SECONDS))[0]

    async def _on_board_pool(self, race: OnServer, job: Callable[[], T], *, urgent: bool) -> T:
        return (await self._boards.run(job, race.guild_id, race.id, urgent=urgent))[0]
