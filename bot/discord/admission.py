"""Counts the interactions under way, and turns new ones away during a stop."""

import asyncio
import contextlib
from typing import Any

import discord

from bot.discord.reply import Reply

RESTARTING = "I'm shutting down, so that did not count. Your race is saved: try again when I'm back."


class Admission:
    """Every command and control is counted here before it is handled."""

    def __init__(self) -> None:
        self._open = True
        self._under_way: dict[int, asyncio.Task[Any]] = {}  # by interaction

    async def admit(self, interaction: discord.Interaction[Any]) -> bool:
        """Call it from the task that will handle the interaction. Once shut, it answers by itself."""
        key = interaction.id
        if key in self._under_way:
            return False  # delivered twice: a private refusal could take the place of the real answer
        if task := asyncio.current_task():
            self._under_way[key] = task
            task.add_done_callback(lambda _: self._under_way.pop(key))
        if not self._open and interaction.type is not discord.InteractionType.autocomplete:
            with contextlib.suppress(discord.HTTPException):
                await Reply(interaction).tell(RESTARTING)
            return False
        return True

    async def shut(self) -> None:
        """Refuses new interactions, and waits for those under way."""
        self._open = False
        await asyncio.gather(*self._under_way.values(), return_exceptions=True)
