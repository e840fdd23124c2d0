"""The least that a bot can do for a click that must not be lost: one durable commit, and one edit."""

import asyncio
import os
import re
from typing import Any

import aiosqlite
import discord

PROGRAM = __name__
CONTROL = "push:1"


class Push(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"push:(?P<race>\d+)"):
    database: aiosqlite.Connection

    def __init__(self, race: int) -> None:
        super().__init__(discord.ui.Button(label="Push", custom_id=f"push:{race}"))
        self.race = race

    @classmethod
    async def from_custom_id(cls, _: discord.Interaction, item: Any, match: re.Match[str], /) -> "Push":
        return cls(int(match["race"]))

    async def callback(self, interaction: discord.Interaction) -> None:
        await self.database.execute("INSERT INTO clicks VALUES (?, ?)", (interaction.id, self.race))
        await self.database.commit()
        view = discord.ui.View(timeout=None).add_item(Push(self.race))
        await interaction.response.edit_message(content=f"{interaction.user.name} pushes.", view=view)


async def _serve() -> None:
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    async with aiosqlite.connect("floor.sqlite3") as Push.database, client:
        await Push.database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE clicks (id INTEGER PRIMARY KEY, race INTEGER)"
        )
        client.add_dynamic_items(Push)
        await client.start(os.environ["DISCORD_TOKEN"])


def main() -> None:
    asyncio.run(_serve())
