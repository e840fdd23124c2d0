"""Keeps deadlines fair in a channel that is locked, archived or closed to the bot."""

import logging
from contextlib import suppress

import aiohttp
import discord

from bot.discord.posting.allowance import Allowance
from bot.discord.posting.queue import Boards
from bot.records.race import Race
from bot.runtime.recent import Recent
from bot.table.backend import Backend
from engine.errors import Refusal

log = logging.getLogger(__name__)

# Longer than `pace.LATE_SECONDS`, so that a deadline that was held up starts afresh.
LOOK_AGAIN_SECONDS = 60


class Reach:
    def __init__(
        self, client: discord.Client, backend: Backend, boards: Boards, allowance: Allowance
    ) -> None:
        self._client, self._boards, self._allowance = client, boards, allowance
        self._table, self._store, self._now = backend.table, backend.store, backend.clock.now
        self._next_look: Recent[float] = Recent()  # by race, after finding it out of reach
        self._locked: set[int] = set()  # threads in which a deadline was running when they were locked

    async def can_reach(self, race: Race) -> bool:
        """Whether the race's players have had their board and pings, and can tap now."""
        if self._now() < (self._next_look.get(race.id) or 0):
            return False
        if await self._boards.is_behind(race):
            self._boards.refresh(race.id)
        elif await self._is_open(race):
            return True
        self._next_look.put(race.id, self._now() + LOOK_AGAIN_SECONDS)
        return False

    async def thread_changed(self, change: discord.RawThreadUpdateEvent) -> None:
        """Reopens a forum post in which a deadline is running, and restarts the clock after a lock."""
        was_locked = change.thread_id in self._locked
        self._locked.discard(change.thread_id)
        state = change.data["thread_metadata"]
        if not (was_locked or state.get("locked") or state["archived"]):
            return
        if not (race := await self._timed_race(change.guild_id, change.thread_id)):
            return
        if state.get("locked"):
            self._locked.add(change.thread_id)
        elif was_locked:
            await self._boards.restart_clock(race.id)
        elif change.thread and _is_closed_post(change.thread):
            await self._allowance.take()
            with suppress(discord.HTTPException):  # `can_reach` then holds the deadline
                await change.thread.edit(archived=False)

    async def _is_open(self, race: Race) -> bool:
        await self._allowance.take()
        try:
            channel = await self._client.fetch_channel(race.channel_id)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.debug(
                "Race %s: nobody runs out of time while its channel is out of reach: %s", race.id, error
            )
            return False
        return not (isinstance(channel, discord.Thread) and (channel.locked or _is_closed_post(channel)))

    async def _timed_race(self, guild_id: int, channel_id: int) -> Race | None:
        """The channel's race, if a deadline is running in it."""
        with suppress(Refusal):  # it has just been deleted
            if race_id := await self._store.latest_in_channel(guild_id, channel_id):
                race = await self._table.race(race_id)
                return race if race.wait else None
        return None


def _is_closed_post(thread: discord.Thread) -> bool:
    """Whether this is an archived forum post, where buttons fail. A tap reopens any other thread."""
    return thread.archived and isinstance(thread.parent, discord.ForumChannel)
