"""The Discord client, and how the parts of the bot start and stop."""

import asyncio
import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.commands import routing
from bot.commands.posting.queue import Boards
from bot.commands.services import Services
from bot.settings import Settings
from bot.store.database import Database
from bot.store.marks import read_mark, write_mark
from bot.store.migrate import migrate
from bot.store.races import RaceStore
from bot.table.advisor import Advisor
from bot.table.alarm import Clock
from bot.table.service import Table
from bot.workers import Workers

log = logging.getLogger(__name__)

CONTROL_INTERACTIONS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def discord_clock() -> Clock:
    return Clock(
        lambda: discord.utils.utcnow().timestamp(),
        lambda delay, callback: asyncio.get_running_loop().call_later(delay, callback),
    )


class Homestretch(discord.AutoShardedClient):
    def __init__(self, settings: Settings, clock: Clock | None = None, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.tree = app_commands.CommandTree(self)
        for group in routing.GROUPS:
            self.tree.add_command(group)
        database, workers = Database(settings.database_url), Workers(settings.worker_processes)
        table = Table(RaceStore(database), Advisor(workers), clock or discord_clock(), settings)
        self.services = Services(table, Boards(self, table, workers), workers, database)
        table.on_change = self.services.boards.announce

    async def setup_hook(self) -> None:
        await migrate(self.services.database)
        await self._sync_commands()

    async def on_ready(self) -> None:
        log.info("Ready as %s in %s servers", self.user, len(self.guilds))
        self.services.table.start()
        await self.services.boards.catch_up()

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in CONTROL_INTERACTIONS:
            await routing.route(interaction)

    async def close(self) -> None:
        await self.services.table.alarm.stop()
        await self.services.boards.stop()
        await super().close()
        await self.release()

    async def release(self) -> None:
        """Lets go of the workers and the database."""
        self.services.workers.close()
        await self.services.database.close()

    async def _sync_commands(self) -> None:
        """Only when they have changed, as Discord limits how often commands are created."""
        definitions = json.dumps([group.to_dict(self.tree) for group in routing.GROUPS], sort_keys=True)
        key, digest = f"commands of {self.application_id}", hashlib.sha256(definitions.encode()).hexdigest()
        if await read_mark(self.services.database, key) != digest:
            await self.tree.sync()
            await write_mark(self.services.database, key, digest)
            log.info("Sent the slash commands to Discord")


async def serve(settings: Settings) -> None:
    assert settings.discord_token
    async with Homestretch(settings) as bot:
        await bot.start(settings.discord_token.get_secret_value())
