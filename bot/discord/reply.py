"""Answers one interaction, deferring first if the work might outlast Discord's 3 seconds."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

import discord

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Component, Form
from bot.discord.payloads import Files, Modal, edited, sent
from engine.errors import Refusal

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
ALREADY_ANSWERED = 40060


class Reply:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self._deferral: asyncio.Task[bool] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    async def tell(self, text: str) -> None:
        """Plain text, privately."""
        await self.show([ui.text(md.shortened(text, ui.MESSAGE_TEXT))])

    async def confirm(self, text: str) -> None:
        """Plain text, privately, in place of the private menu that was used if there is one."""
        await self.replace([ui.text(md.shortened(text, ui.MESSAGE_TEXT))])

    async def show(self, components: Sequence[Component], files: Files | None = None) -> None:
        """A new private message."""
        if await self._begun():
            await self.interaction.followup.send(**sent(components, files), ephemeral=True)
        else:
            await self.interaction.response.send_message(**sent(components, files), ephemeral=True)

    async def replace(self, components: Sequence[Component]) -> None:
        """A private message, in place of the one that was used if there is one."""
        await (self.edit(components, {}) if self.on_private_message else self.show(components))

    async def edit(self, components: Sequence[Component], files: Files | None) -> None:
        """Edits the message whose control was used."""
        if await self._begun():
            await self.interaction.edit_original_response(**edited(components, files))
        else:
            await self.interaction.response.edit_message(**edited(components, files))

    async def publish(self, components: Sequence[Component]) -> int | None:
        """Answers with a message for the whole channel, or returns None if it is too late for that."""
        if await self._begun():
            return None
        response = await self.interaction.response.send_message(**sent(components))
        return response.message_id

    async def ask(self, form: Form) -> None:
        if await self._begun():
            raise Refusal("I was too slow to open the form. Please try again.")
        await self.interaction.response.send_modal(Modal(form))

    def close(self) -> None:
        self._timer.cancel()
        # The interaction lives on for its token. Its copy of the board is most of its size.
        self.interaction.message = None

    async def _begun(self) -> bool:
        self._timer.cancel()
        return bool(self._deferral and await self._deferral) or self.interaction.response.is_done()

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(self._send_deferral())

    async def _send_deferral(self) -> bool:
        """Returns whether Discord has a first response."""
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=self.interaction.message is None)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:  # as when a try that got a 5xx took effect after all
                log.warning("Could not defer an answer: %s", error)
                return False
        return True
