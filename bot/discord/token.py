"""An interaction's token: its one first response, and 15 minutes of follow-ups and edits."""

from collections import deque
from collections.abc import Callable
from typing import Any, cast

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.discord.payloads import Body, Json, multipart, opened

ORIGINAL = "@original"
LASTS_SECONDS = 14 * 60  # a minute short of Discord's 15
MOST_CALLS, IN_SECONDS = 5, 2
DEAD = (10015, 50027)
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"


class Token:
    """Its calls are outside the limit of 50 requests a second."""

    def __init__(self, interaction: discord.Interaction[Any], now: Callable[[], float]) -> None:
        self._interaction, self._application = interaction.id, interaction.application_id
        self._secret = interaction.token
        self._session, self._http = interaction._session, interaction.client.http
        self._now = now
        self._expires = now() + LASTS_SECONDS
        self._calls: deque[float] = deque(maxlen=MOST_CALLS)

    @property
    def expired(self) -> bool:
        return self._now() >= self._expires

    @property
    def ready(self) -> bool:
        """Whether Discord would take a call now."""
        spare = len(self._calls) < MOST_CALLS or self._now() - self._calls[0] > IN_SECONDS
        return spare and not self.expired

    async def respond(self, kind: discord.InteractionResponseType, body: Body) -> int | None:
        """Returns the id of the message, if the response is a new one."""
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=self._interaction, webhook_token=self._secret)
        new = kind is discord.InteractionResponseType.channel_message
        json: Json = {"type": kind.value} | ({"data": body.json} if body.json else {})
        answer = await self._request(route, Body(json, body.files), {"with_response": "1"} if new else None)
        return int(answer["interaction"]["response_message_id"]) if new else None

    async def follow_up(self, body: Body) -> Json:
        return await self._call("POST", _WEBHOOK, body, {"wait": "1"})

    async def edit(self, message: int | str, body: Body) -> Json:
        return await self._call("PATCH", f"{_WEBHOOK}/messages/{message}", body)

    async def delete(self, message: int | str) -> None:
        await self._call("DELETE", f"{_WEBHOOK}/messages/{message}", None)

    async def _call(self, method: str, path: str, body: Body | None, params: Json | None = None) -> Json:
        self._calls.append(self._now())
        route = Route(method, path, webhook_id=self._application, webhook_token=self._secret)
        try:
            return await self._request(route, body, params)
        except discord.HTTPException as error:
            if error.code in DEAD:
                self._expires = 0
            raise

    async def _request(self, route: Route, body: Body | None, params: Json | None) -> Json:
        answer = await async_context.get().request(
            route,
            self._session,
            payload=body.json if body and not body.files else None,
            multipart=multipart(body) if body and body.files else None,
            files=opened(body.files) if body else None,
            params=params,
            proxy=self._http.proxy,
            proxy_auth=self._http.proxy_auth,
        )
        return cast(Json, answer)
