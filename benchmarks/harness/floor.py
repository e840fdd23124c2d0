"""The least that a bot can do for a click that must not be lost: one durable commit, and one edit.

It has each of the bot's advantages: uvloop, one trip to a thread for a commit, and JSON in place of a View.
"""

import asyncio
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.runtime.event_loop import run_quickly

PROGRAM = __name__
DATABASE = "floor.sqlite3"
CONTROL = "push:1"
COMPONENTS = [{"type": 1, "components": [{"type": 2, "style": 2, "label": "Push", "custom_id": CONTROL}]}]
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"


class _Floor(discord.Client):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self._thread = ThreadPoolExecutor(1)
        self._database = sqlite3.connect(DATABASE, check_same_thread=False)
        self._database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS clicks (id INTEGER PRIMARY KEY)"
        )

    async def on_ready(self) -> None:
        print(f"Ready as {self.user}", flush=True)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, interaction.id)
        edit = {"content": f"{interaction.user.name} pushes.", "components": COMPONENTS}
        await async_context.get().request(
            Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token),
            interaction._session,
            payload={"type": discord.InteractionResponseType.message_update.value, "data": edit},
        )

    def _commit(self, click: int) -> None:
        with self._database:
            self._database.execute("INSERT INTO clicks VALUES (?)", (click,))


async def _serve() -> None:
    async with _Floor() as client:
        await client.start(os.environ["DISCORD_TOKEN"])


def main() -> None:
    run_quickly(_serve())
