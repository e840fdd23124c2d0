"""Answers one interaction, deferring first if the work might outlast Discord's 3 seconds."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord
from discord import InteractionResponseType as Response

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Component, Form
from bot.discord import payloads
from bot.discord.forms import opening_id
from bot.discord.payloads import MENU_TYPES, PRIVATE, Body, Files, Json
from bot.discord.services import Services
from bot.discord.token import ORIGINAL, Token
from bot.discord.uploads import send_text_regardless
from engine import queries
from engine.errors import Refusal
from engine.state import RaceState

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
ALREADY_ANSWERED = 40060
FILES_LEFT_OUT = (
    "Discord would not take the picture or file that goes with that. A server's filter can do this."
)


class Reply:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._services: Services = interaction.client.services
        self._user, self._interaction = interaction.user.id, interaction.id
        self.token = Token(interaction, self._services.clock.now)
        self._source = interaction.message  # whose control was used, or that a form was opened from
        self.source_id = self._source.id if self._source else None
        self.on_private_message = bool(self._source and self._source.flags.ephemeral)
        data: Any = interaction.data or {}
        # Picking what a menu already shows sends nothing, so one that has been used must be drawn again.
        self.menu_is_stuck = data.get("component_type") in MENU_TYPES
        self.about: RaceState | None = None  # the race whose names an answer may hold
        self._shown: str | None = None  # the token's name for the private message that it last sent
        self._responded = False
        self._thinking = False  # a deferral's message is waiting to be edited into the answer
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def linked(self, text: str, budget: int = ui.MESSAGE_TEXT) -> md.Text:
        """Plain text, with the commands that it names made tappable."""
        return md.with_commands(text, budget, queries.names(self.about).values() if self.about else ())

    async def tell(self, text: str) -> None:
        """Plain text, privately."""
        await self.show([ui.text(self.linked(text))])

    async def confirm(self, text: str) -> None:
        """Plain text, privately, in place of the private menu that was used if there is one."""
        await self.replace([ui.text(self.linked(text))])

    async def show(self, components: Sequence[Component], files: Files | None = None) -> None:
        """A new private message."""
        if self.menu_is_stuck and self.on_private_message and not self._private_editor():
            await self.edit(self._source_as_it_was())  # only this interaction can still reach it
        if files:
            await self._defer_for_upload(thinking=True)
        _, whole = await send_text_regardless(self._show, payloads.message(components, files))
        if not whole:
            await self.tell(FILES_LEFT_OUT)

    async def replace(self, components: Sequence[Component]) -> None:
        """A private message, in place of the one that was used if there is one."""
        await (self.edit(payloads.message(components)) if self.on_private_message else self.show(components))

    async def edit(self, body: Body) -> bool:
        """Edits the message whose control was used. Returns False if its files had to be left out."""
        if body.files:
            await self._defer_for_upload(thinking=False)
        _, whole = await send_text_regardless(self._edit, body)
        self.menu_is_stuck = False
        if self.source_id and self.on_private_message:
            self._note_menus(self.source_id, ORIGINAL, body)
        return whole

    async def publish(self, components: Sequence[Component]) -> int | None:
        """Answers with a message for the whole channel, or returns None if it is too late for that."""
        if await self._begun():
            return None
        return await self._respond(Response.channel_message, payloads.message(components))

    async def ask(self, form: Form) -> None:
        if await self._begun():
            raise Refusal("I was too slow to open the form. Please try again.")
        self._services.forms.shown(self._user, form)
        opened = form._replace(control=opening_id(form.control, self._interaction))
        await self._respond(Response.modal, Body(opened.payload()))

    async def reset_private_menu(self) -> None:
        """Draws the private menu that was used again, if the answer has left it showing the pick."""
        if self.menu_is_stuck and (editor := self._private_editor()):
            token, address = editor
            self.menu_is_stuck = False
            await token.edit(address, self._source_as_it_was())

    async def replace_choice_note(self) -> None:
        """Has the note just sent stand for this person's last. A pile would push the board off a phone."""
        notes = self._services.choice_notes
        if not self._shown:
            return
        earlier = notes.get(self._user)
        notes.put(self._user, (self.token, self._shown))
        if earlier and earlier[0].ready:
            with suppress(discord.HTTPException):  # they may have dismissed it
                await earlier[0].delete(earlier[1])

    def close(self) -> None:
        self._timer.cancel()

    async def _show(self, body: Body) -> None:
        if not await self._begun():
            message, address = await self._respond(Response.channel_message, body.private()), ORIGINAL
        elif self._thinking:
            message, address = int((await self.token.edit(ORIGINAL, body))["id"]), ORIGINAL
            self._thinking = False
        else:
            address = (await self.token.follow_up(body.private()))["id"]
            message = int(address)
        assert message
        self._shown = address
        self._note_menus(message, address, body)

    async def _edit(self, body: Body) -> None:
        if await self._begun():
            await self.token.edit(ORIGINAL, body)
        else:
            await self._respond(Response.message_update, body)

    def _private_editor(self) -> tuple[Token, str] | None:
        editor = self._services.private_menus.get(self.source_id or 0)
        return editor if editor and editor[0].ready else None

    def _note_menus(self, message: int, address: str, body: Body) -> None:
        if any(each["type"] in MENU_TYPES for each in payloads.walk(body.json["components"])):
            self._services.private_menus.put(message, (self.token, address))

    def _source_as_it_was(self) -> Body:
        assert self._source
        return payloads.message([dict(each.to_dict()) for each in self._source.components])

    async def _respond(self, kind: Response, body: Body) -> int | None:
        message = await self.token.respond(kind, body)
        self._responded = True
        return message

    async def _begun(self) -> bool:
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        return self._responded

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(self._send_deferral(thinking=self._source is None))

    async def _defer_for_upload(self, *, thinking: bool) -> None:
        """Defers at once, as Discord's 3 seconds run until the last byte of an answer has arrived."""
        if not await self._begun():
            await self._send_deferral(thinking=thinking)

    async def _send_deferral(self, *, thinking: bool) -> None:
        """With `thinking` the answer will be a new private message, and otherwise an edit."""
        kind = Response.deferred_channel_message if thinking else Response.deferred_message_update
        flags: Json = {"flags": PRIVATE} if thinking else {}
        try:
            await self._respond(kind, Body(flags))
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:  # as when a try that got a 5xx took effect after all
                log.warning("Could not defer an answer: %s", error)
                return
        self._responded, self._thinking = True, thinking
