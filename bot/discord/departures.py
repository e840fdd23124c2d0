"""Clears up after a channel is deleted or the bot is removed from a server, even if it was offline then."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

import aiohttp
import discord

from bot.discord.services import Services
from bot.store.errors import StoreError
from bot.store.operations import removals
from bot.store.races import RESULT_PAGE, Posted
from bot.table import hosting
from bot.table.timers import Timer
from engine.errors import Refusal

log = logging.getLogger(__name__)

KEPT_DAYS = 30
LOOK_AGAIN_SECONDS = 6 * 60 * 60
UNKNOWN_CHANNEL = 10003


class Departures:
    def __init__(self, client: discord.AutoShardedClient, services: Services) -> None:
        self._client = client
        self._services = services
        self._ready: set[int] = set()  # the shards that have been told which servers they have
        # A new session replaces the servers that it lists, but discord.py keeps those that it does not.
        self._before_reconnecting: dict[int, dict[int, discord.Guild]] = {}
        self._unlisted: dict[int, discord.Guild] = {}
        self._counting_down: set[int] = set()
        self._looking = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer: Timer | None = None

    def shard_ready(self, shard_id: int) -> None:
        before = self._before_reconnecting.pop(shard_id, {})
        self._unlisted |= {key: old for key, old in before.items() if self._client.get_guild(key) is old}
        self._ready.add(shard_id)
        self._look_at_everything()

    def shard_down(self, shard_id: int) -> None:
        own = (guild for guild in self._client.guilds if guild.shard_id == shard_id)
        self._before_reconnecting[shard_id] = {guild.id: guild for guild in own}

    def server_listed(self, guild_id: int) -> None:
        self._unlisted.pop(guild_id, None)
        if guild_id in self._counting_down:
            self._begin(partial(self._count_down, [guild_id]))

    def server_removed(self, guild_id: int) -> None:
        self._counting_down.add(guild_id)
        self._begin(partial(self._count_down, [guild_id]))

    def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        """Its archived threads go with it, unannounced, so all of the server's races are looked at."""
        self._begin(partial(self._end_homeless_races, guild_id, channel_id))

    async def stop(self) -> None:
        self._ready.clear()
        for pending in (self._timer, *self._tasks):
            if pending:
                pending.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _look_at_everything(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._services.clock.call_later(LOOK_AGAIN_SECONDS, self._look_at_everything)
        self._begin(self._sweep)

    def _begin(self, look: Callable[[], Awaitable[None]]) -> None:
        async def carry_out() -> None:
            try:
                await look()
            except StoreError as error:
                log.warning("Could not clear up after deleted channels and servers for now: %s", error)

        task = asyncio.create_task(carry_out())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _sweep(self) -> None:
        await self._count_down(await removals.stored_servers(self._services.database))
        for guild_id in await self._services.store.servers_with_live_races():
            await self._end_homeless_races(guild_id)

    def _removed(self, guild_id: int) -> bool | None:
        """None if this process cannot tell. A server in an outage is still listed, as unavailable."""
        guild = self._client.get_guild(guild_id)
        if guild and guild is not self._unlisted.get(guild_id):
            return False
        return (guild_id >> 22) % (self._client.shard_count or 1) in self._ready or None

    async def _count_down(self, guild_ids: Iterable[int]) -> None:
        database = self._services.database
        async with self._looking:
            noticed, now = await removals.removed_servers(database), self._services.clock.now()
            for guild_id in guild_ids:
                removed, since = self._removed(guild_id), noticed.get(guild_id)
                (self._counting_down.add if removed else self._counting_down.discard)(guild_id)
                if removed is False and since:
                    await removals.set_removed(database, guild_id, None)
                elif not removed:
                    continue
                # A server that added only the commands has no bot, but may be playing.
                elif not since or since < await removals.last_played(database, guild_id):
                    await removals.set_removed(database, guild_id, now)
                elif now >= since + KEPT_DAYS * 24 * 60 * 60:
                    await self._services.eraser.delete_server(guild_id)
                    await removals.set_removed(database, guild_id, None)
                    log.info("Deleted the data of server %s, which removed the bot", guild_id)

    async def _end_homeless_races(self, guild_id: int, deleted: int | None = None) -> None:
        guild, table, store = self._client.get_guild(guild_id), self._services.table, self._services.store
        if not guild or guild.unavailable:
            return
        for race in await store.live_in_guild(guild_id):
            if race.channel_id == deleted or await self._is_gone(guild, race.channel_id):
                with suppress(Refusal):  # it has just ended
                    await table.change(race.id, None, hosting.abandon)
                    await store.mark_posted(race.id, Posted(None, RESULT_PAGE))  # there is nowhere to
                    log.info("Race %s ended, as its channel was deleted", race.id)

    async def _is_gone(self, guild: discord.Guild, channel_id: int) -> bool:
        """Archived threads are not listed, so only Discord's own word counts."""
        if not guild.get_channel_or_thread(channel_id):
            try:
                await self._client.http.get_channel(channel_id)
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                return isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL
        return False
