"""The way into one race's channel: an interaction's webhook while that lasts, and then the channel itself."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from time import monotonic
from typing import Any, NamedTuple, TypeVar

import discord

from bot.board.components import Component
from bot.board.text import listed
from bot.discord.payloads import Files, edited, missing_permissions, sent
from bot.discord.posting.allowance import Allowance

T = TypeVar("T")

TOKEN_SECONDS = 14 * 60  # a minute short of Discord's 15
DEFAULT_UPLOAD_LIMIT = 10 * 1024 * 1024
EDITORS_KEPT = 3
# discord.py sits out a 429 or a 5xx and tries again, so all that shows of one is a call this slow.
SLOW_CALL_SECONDS = 2
SLOWED_FOR_SECONDS = 10
UNKNOWN_MESSAGE = 10008
MISSING_PERMISSIONS = 50013
INVALID_FORM = 50035
ARCHIVED_THREAD = 50083
DEAD_TOKEN = (10015, 50027)


class _Editor(NamedTuple):
    edit: Callable[..., Awaitable[Any]]
    expires: float


class Channel:
    """Webhook calls come first because they are outside the limit of 50 requests a second."""

    def __init__(
        self, client: discord.Client, channel_id: int, now: Callable[[], float], allowance: Allowance
    ) -> None:
        self.upload_limit = DEFAULT_UPLOAD_LIMIT  # 0 without the Attach Files permission
        self.notice = ""
        self._channel = client.get_partial_messageable(channel_id)
        self._now = now
        self._webhook: tuple[discord.Webhook, float] | None = None
        self._editors: dict[int, _Editor] = {}
        self._allowance = allowance
        self._slowed_until = 0.0

    def held_up(self, message: int | None) -> bool:
        """Whether Discord is making calls wait that edit this message, or with None that post one."""
        way = self._editors.get(message) if message else self._webhook
        counted = not (way and self._now() < way[1])
        return self._now() < self._slowed_until or (counted and self._allowance.used_up)

    def learn(self, interaction: discord.Interaction[Any]) -> None:
        """Notes what the bot may do here."""
        can_attach = interaction.app_permissions.attach_files
        self.upload_limit = interaction.filesize_limit if can_attach else 0
        if missing := missing_permissions(interaction):
            self.notice = f"I lack the {listed(missing)} permission here, so I can't post by myself."
        else:
            self.notice = "" if can_attach else "No picture: I lack the Attach Files permission here."

    def borrow(self, interaction: discord.Interaction[Any], original: int | None = None) -> None:
        """Uses an answered interaction's token from now on. `original` is its answer's message."""
        expires = self._now() + TOKEN_SECONDS
        self._webhook = interaction.followup, expires
        if original:
            self._keep(original, _Editor(interaction.edit_original_response, expires))

    async def post(
        self, components: Sequence[Component], files: Files | None = None, ping: Sequence[int] = ()
    ) -> int:
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user) for user in ping]
        )
        if self._webhook and self._now() < self._webhook[1]:
            webhook, expires = self._webhook
            posting = webhook.send(**sent(components, files), allowed_mentions=mentions, wait=True)
            if message := await self._unless_dead(posting):
                self._keep(message.id, _Editor(partial(webhook.edit_message, message.id), expires))
                return int(message.id)
        await self._allowance.take()
        posted = await self._timed(self._channel.send(**sent(components, files), allowed_mentions=mentions))
        return int(posted.id)

    async def edit(self, message: int, components: Sequence[Component], files: Files | None) -> None:
        editor = self._editors.get(message)
        usable = editor and self._now() < editor.expires
        if not (editor and usable and await self._unless_dead(editor.edit(**edited(components, files)))):
            await self._allowance.take()
            await self._timed(self._channel.get_partial_message(message).edit(**edited(components, files)))

    def _keep(self, message: int, editor: _Editor) -> None:
        self._editors[message] = editor
        if len(self._editors) > EDITORS_KEPT:
            del self._editors[min(self._editors)]

    async def _timed(self, call: Awaitable[T]) -> T:
        began = monotonic()
        result = await call
        if monotonic() - began > SLOW_CALL_SECONDS:
            self._slowed_until = self._now() + SLOWED_FOR_SECONDS
        return result

    async def _unless_dead(self, call: Awaitable[T]) -> T | None:
        try:
            return await self._timed(call)
        except discord.HTTPException as error:
            if error.code not in DEAD_TOKEN:
                raise
            self._webhook, self._editors = None, {}
            return None
