"""The Discord client, and how the parts of the bot start and stop."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from importlib.metadata import version
from typing import Any

import discord
from discord import app_commands

from bot.commands.tree import all_commands
from bot.discord import command_sync, connecting, routing
from bot.discord.admission import Admission
from bot.discord.departures import Departures
from bot.discord.invite import invite_link
from bot.discord.outages import Outages, WatchedStore
from bot.discord.services import Services
from bot.runtime.settings import Settings
from bot.runtime.stopping import cancel_and_wait, stop_signals
from bot.runtime.workers import Workers
from bot.store.database import Database
from bot.store.operations.migrate import migrate
from bot.store.operations.shards import on_shards
from bot.table.restoring import reseed_if_restored
from bot.table.timers import Clock
from engine.games import GAMES

log = logging.getLogger(__name__)

CONTROL_INTERACTIONS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
LOGIN_SECONDS = 60
# By each worker, as it starts.
PRELOADED = [
    "bot.board.odds_and_picture",
    *(f"bot.games.{key}.{part}" for key in GAMES for part in ("scene", "view")),
    *(f"engine.{key}.{part}" for key in GAMES for part in ("rules", "odds.oddsmaker")),
]
# Together these stay under the 30 seconds that the systemd unit and the docs allow for a stop.
FINISH_CLICKS_SECONDS = 15
FINISH_BOARDS_SECONDS = 8


def discord_clock() -> Clock:
    return Clock(
        lambda: discord.utils.utcnow().timestamp(),
        lambda delay, callback: asyncio.get_running_loop().call_later(delay, callback),
    )


class _Tree(app_commands.CommandTree["Homestretch"]):
    async def interaction_check(self, interaction: discord.Interaction["Homestretch"]) -> bool:
        return await self.client.admission.admit(interaction)


class Homestretch(discord.AutoShardedClient):
    def __init__(self, settings: Settings, clock: Clock | None = None, **options: Any) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),  # neither is privileged
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards | options,
        )
        self.admission = Admission()
        self.tree = _Tree(self)
        for group in all_commands():
            self.tree.add_command(group)
        database, workers = Database(settings.database_url), Workers(settings.worker_processes, PRELOADED)
        owned = on_shards(self.shard_ids, self.shard_count) if self.shard_ids and self.shard_count else None
        store = WatchedStore(database, owned)
        self.services = Services(self, settings, database, store, workers, clock or discord_clock())
        self._outages = Outages(self.services, store, self._give_up)
        self._departures = Departures(self, self.services)
        self.fatal: Exception | None = None
        self._migrated = False
        self._stopping: asyncio.Task[None] | None = None

    async def prepare_database(self) -> None:
        if not self._migrated:
            database = self.services.database
            log.info("Database: %s (schema %s)", database.place, await migrate(database))
            await reseed_if_restored(database)
            self._migrated = True

    async def setup_hook(self) -> None:
        await self.prepare_database()
        await command_sync.sync(self.tree)
        await self.services.workers.start()
        self.services.database.on_failure = self._outages.database_failed

    async def on_ready(self) -> None:
        shards = self._own_shards()
        log.info(
            "Ready as %s in %s servers, running %s of %s shards",
            *(self.user, len(self.guilds), len(shards), self.shard_count),
        )
        log.info("To add it to a server, open %s", invite_link(self.application_id or 0))

    async def on_shard_connect(self, shard_id: int) -> None:
        await self._outages.shard_up(shard_id, self._own_shards())

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._departures.shard_down(shard_id)
        await self._outages.shard_down(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self._departures.shard_ready(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._departures.server_listed(guild.id)

    on_guild_available = on_guild_join

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._departures.server_removed(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._departures.channel_deleted(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, deletion: discord.RawThreadDeleteEvent) -> None:
        self._departures.channel_deleted(deletion.guild_id, deletion.thread_id)

    async def on_raw_thread_update(self, change: discord.RawThreadUpdateEvent) -> None:
        await self.services.reach.thread_changed(change)

    async def on_message(self, message: discord.Message) -> None:
        self.services.chat.heard(message)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in CONTROL_INTERACTIONS and await self.admission.admit(interaction):
            await routing.route(interaction)

    async def close(self) -> None:
        await asyncio.shield(self._begin_stopping())

    async def release(self) -> None:
        """Lets go of the workers and the database."""
        await self._departures.stop()
        await self.services.workers.close()
        await self.services.database.close()

    def _give_up(self, error: Exception) -> None:
        self.fatal = error
        self._begin_stopping()

    def _begin_stopping(self) -> asyncio.Task[None]:
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        return self._stopping

    async def _stop(self) -> None:
        """The gateway stays open to the last, so that a late click is told to try again."""
        clicks = asyncio.gather(self.admission.shut(), self._outages.stop())
        await _finish("clicks", clicks, FINISH_CLICKS_SECONDS)
        messages = asyncio.gather(self.services.boards.stop(), self.services.cup_messages.stop())
        await _finish("boards", messages, FINISH_BOARDS_SECONDS)
        await _finish("answers", self.admission.shut(), 1)
        await super().close()
        await self.release()

    def _own_shards(self) -> Sequence[int]:
        return self.shard_ids or range(self.shard_count or 1)


async def _finish(what: str, work: Awaitable[object], seconds: float) -> None:
    try:
        await asyncio.wait_for(work, seconds)
    except TimeoutError:
        log.warning("Gave up on some %s after %s s. Whatever was saved is safe", what, seconds)


async def serve(settings: Settings) -> None:
    """Runs the bot until it is told to stop, or cannot go on."""
    log.info("Starting Homestretch %s", version("homestretch"))
    with stop_signals() as stop:
        async with Homestretch(settings, connector=connecting.connector()) as bot:
            running = asyncio.create_task(_connect(bot, settings.token))
            told = asyncio.create_task(stop.wait())
            try:
                await asyncio.wait((running, told), return_when=asyncio.FIRST_COMPLETED)
                if running.done():
                    running.result()
                log.info("Stopping, once the clicks under way are answered")
            finally:
                told.cancel()
                # Cancelling leaves connected shards reading, and keeps any more from being started.
                await cancel_and_wait(running)
                await bot.close()
    log.info("Stopped")


async def _connect(bot: Homestretch, token: str) -> None:
    bot.services.database.claim()
    await bot.prepare_database()
    await bot.services.database.guard()
    async with asyncio.timeout(LOGIN_SECONDS):
        await bot.login(token)
    await connecting.back_off(bot)
    await bot.connect()
    if bot.fatal:
        raise bot.fatal
