"""The way into one channel: an interaction's token while that lasts, and then the channel itself."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar, cast

import discord
from discord.http import Route

from bot.board.text import clip, listed
from bot.discord.chat import Chat
from bot.discord.payloads import Body, Json, multipart, opened
from bot.discord.permissions import missing_permissions
from bot.discord.posting.allowance import Allowance
from bot.discord.token import DEAD, ORIGINAL, Token
from bot.discord.uploads import send_text_regardless

T = TypeVar("T")
log = logging.getLogger(__name__)

DEFAULT_UPLOAD_LIMIT = 10 * 1024 * 1024
EDITORS_KEPT = 4
# discord.py sits out a 429 or a 5xx and tries again, so all that shows of one is a call this slow.
SLOW_CALL_SECONDS = 2
SLOWED_FOR_SECONDS = 10
UNKNOWN_MESSAGE = 10008
ARCHIVED_THREAD = 50083
PUBLIC_THREAD = 11
THREAD_NAME_LENGTH = 100
_THREADS = "/channels/{channel_id}/threads"
_MESSAGES = "/channels/{channel_id}/messages"
_MESSAGE = _MESSAGES + "/{message_id}"


def is_refusal(error: Exception) -> bool:
    """Whether Discord would give the same answer to another try."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)


class Channel:
    """A post or an edit whose files Discord refuses goes without them."""

    def __init__(
        self,
        client: discord.Client,
        channel_id: int,
        now: Callable[[], float],
        allowance: Allowance,
        chat: Chat,
    ) -> None:
        self.upload_limit = DEFAULT_UPLOAD_LIMIT  # 0 without the Attach Files permission
        self.notice = ""
        self._http = client.http
        self._id = channel_id
        self._now = now
        self._allowance = allowance
        self._chat = chat
        self._answered: int | None = None  # the latest message that was a public answer
        self._editors: dict[int, tuple[Token, int | str]] = {}  # with each token's name for the message
        self._slowed_until = 0.0
        self._heard_all = False  # all chat since the latest board

    def held_up(self, message: int | None) -> bool:
        """Whether Discord is making calls wait that edit this message, or with None that post one."""
        counted = not self._editor(message or self._answered)
        return self._now() < self._slowed_until or (counted and self._allowance.used_up)

    async def buries(self, message: int) -> bool:
        """Whether anyone else has written here since this message."""
        if not self._heard_all and self._chat.may_have_missed(self._id, message):
            await self._allowance.take()
            with suppress(discord.Forbidden):  # without Read Message History, only new chat counts
                await self._chat.look_back(self._id)
        self._heard_all = True
        return self._chat.buries(self._id, message)

    def note_new_board(self) -> None:
        self._heard_all = True

    def note_permissions(self, interaction: discord.Interaction[Any]) -> None:
        can_attach = interaction.app_permissions.attach_files
        self.upload_limit = interaction.filesize_limit if can_attach else 0
        if missing := missing_permissions(interaction):
            self.notice = f"I lack the {listed(missing)} permission here, so I can't post by myself."
        else:
            self.notice = "" if can_attach else "No picture: I lack the Attach Files permission here."

    def use_token(self, token: Token, answer: int) -> None:
        """Takes the token of an interaction that was answered in public, with the message `answer`.

        No other will do: a post names its token's user and command, and is drawn as a reply to the answer.
        """
        self._answered = answer
        self._keep(answer, token, ORIGINAL)

    async def post(self, body: Body) -> Json:
        return (await send_text_regardless(self._post, body))[0]

    async def edit(self, message: int, body: Body) -> Json:
        return (await send_text_regardless(partial(self._edit, message), body))[0]

    async def open_thread(self, name: str) -> int:
        """Makes a public thread in this channel, and returns its id."""
        thread = Body({"name": clip(name, THREAD_NAME_LENGTH), "type": PUBLIC_THREAD})
        return int((await self._request(Route("POST", _THREADS, channel_id=self._id), thread))["id"])

    async def delete(self, message: int) -> None:
        """A message that Discord will not let go of stays."""
        editor = self._editor(message)
        self._editors.pop(message, None)
        try:
            if editor:
                await self._unless_dead(editor[0].delete(editor[1]))
            if not editor or editor[0].expired:
                await self._request(Route("DELETE", _MESSAGE, channel_id=self._id, message_id=message))
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            log.info("Could not delete a message in channel %s: %s", self._id, error)

    async def _post(self, body: Body) -> Json:
        editor = self._editor(self._answered)
        if editor and (posted := await self._unless_dead(editor[0].follow_up(body))):
            self._keep(int(posted["id"]), editor[0], int(posted["id"]))
        else:
            posted = await self._request(Route("POST", _MESSAGES, channel_id=self._id), body)
        return posted

    async def _edit(self, message: int, body: Body) -> Json:
        try:
            editor = self._editor(message)
            if editor and (edited := await self._unless_dead(editor[0].edit(editor[1], body))):
                return edited
            return await self._request(
                Route("PATCH", _MESSAGE, channel_id=self._id, message_id=message), body
            )
        except discord.NotFound:
            self._editors.pop(message, None)
            raise

    def _editor(self, message: int | None) -> tuple[Token, int | str] | None:
        editor = self._editors.get(message or 0)
        return editor if editor and editor[0].ready else None

    def _keep(self, message: int, token: Token, address: int | str) -> None:
        self._editors.pop(message, None)
        self._editors[message] = token, address
        if len(self._editors) > EDITORS_KEPT:
            del self._editors[next(iter(self._editors))]

    async def _request(self, route: Route, body: Body | None = None) -> Json:
        await self._allowance.take()
        if body and body.files:
            request = self._http.request(route, form=multipart(body), files=opened(body.files))
        else:
            request = self._http.request(route, json=body.json) if body else self._http.request(route)
        return cast(Json, await self._timed(request))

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
            if error.code not in DEAD:
                raise
            return None
