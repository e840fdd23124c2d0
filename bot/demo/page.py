"""Makes simcord's preview, a developer's still of the channel, look and follow the bot as Discord would.

simcord has no public hooks for this, so pyproject.toml holds it to one minor version.
"""

import asyncio
import json
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import simcord
from simcord.components import walk_components
from simcord.preview import Preview

from bot.demo.channel import PracticeChannel
from bot.demo.party import CHARACTERS, GM
from engine import games

LOOK_SECONDS = 0.1
TURN_CONTROLS = ("start:", "choose:")
PICTURES = ("image/png", "image/gif")


async def catch_up_clock(env: simcord.Env) -> None:
    """simcord's clock, which dates messages and counts down to deadlines, moves only when told to."""
    await env.advance_time(max(time.time() - env.now().timestamp(), 0))


class LivePage:
    """Make it before the preview is entered, which is when the preview's routes are fixed."""

    def __init__(self, preview: Preview, channel: PracticeChannel) -> None:
        self._preview, self._channel = preview, channel
        self._env: simcord.Env = preview.env
        self._calls_shown = len(self._env.http_requests)
        # A click that overlaps a refresh would leave the page dead until it is reloaded.
        self._turn = asyncio.Lock()
        self._playing: Any = None  # the page that has taken a turn, until its team's next one comes up
        self._act, self._serve, self._convert = (
            preview._action,
            preview._server._static,
            preview._prepare_asset,
        )
        preview._action = self._act_in_turn  # type: ignore[method-assign]
        preview._server._static = self._serve_with_additions  # type: ignore[method-assign]
        preview._prepare_asset = self._picture_as_sent  # type: ignore[method-assign]
        # A picture that the bot has replaced stays on the page until the page has the new one.
        preview._authorize_attachment_source = lambda *_: None  # type: ignore[method-assign]
        # A page with no message in focus keeps to the foot of the channel.
        preview._initial_target = lambda *_: None  # type: ignore[method-assign]

    @property
    def url(self) -> str:
        return self._preview.url

    async def follow(self) -> None:
        """Shows what the bot posts by itself, until the preview is closed."""
        while True:
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._preview.wait_closed(), LOOK_SECONDS)
            async with self._turn:
                await self._show_news()

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            await catch_up_clock(self._env)
            if not isinstance(body, Mapping):
                return await self._act(context_id, body)  # which turns it down
            await self._show_news()
            page = self._preview._get_page(context_id)
            body = await self._do_own(_brought_up_to_date(body, page), page)
            before = await self._channel.race()
            receipt = await self._act(context_id, body)
            await self._channel.set_up_others(page.viewer)
            if body.get("kind") in ("click", "select", "viewer"):
                # After a refusal the viewer stays, so that they can read it.
                counted = (await self._channel.race()).requests != before.requests
                is_turn = str(body.get("custom_id")).startswith(TURN_CONTROLS)
                self._playing = page if counted and is_turn else None
            await self._show_news()
            return receipt

    async def _do_own(self, body: Mapping[str, Any], page: Any) -> Mapping[str, Any]:
        """Carries out an action that page.js adds, which the preview then takes for a refresh."""
        match body:
            case {"kind": "open_lobby", "game": game} if game in games.GAMES:
                await self._channel.open_lobby(game)
                self._playing = None
                self._view_as(page, self._channel.people[GM])  # only the GM can start it
            case {"kind": "dismiss", "message": str(message)} if message.isdecimal():
                self._channel.dismiss(int(message))
            case {"kind": "close_form"}:
                page.modal = page.modal_handle = None
            case _:
                return body
        return {**body, "kind": "refresh"}

    async def _serve_with_additions(self, request: Any) -> Any:
        response = await self._serve(request)
        if request.path == "/app.js":
            names = {key: games.rules_for(key).name for key in games.GAMES}
            facts = {"games": names, "gm": GM, "character": CHARACTERS[GM].name}
            response.text += f"\nconst PRACTICE = {json.dumps(facts)};\n{_read('page.js')}"
        elif request.path == "/preview.css":
            response.text += f"\n{_read('page.css')}"
        return response

    async def _picture_as_sent(self, context_id: str | None, asset_id: str, **how: Any) -> Any:
        """The bot drew them all. The preview would leave a gap while it ran a process to convert each."""
        _, asset, data = self._preview._authorized_asset(context_id, asset_id)
        if asset.contentType in PICTURES:
            return asset.contentType, data, asset.filename
        return await self._convert(context_id, asset_id, **how)

    async def _show_news(self) -> None:
        if (calls := len(self._env.http_requests)) != self._calls_shown:
            self._calls_shown = calls
            await catch_up_clock(self._env)
            await self._pass_to_teammate()
            with suppress(simcord.SetupError):  # the session is just ending
                await self._preview.refresh()

    async def _pass_to_teammate(self) -> None:
        if (page := self._playing) and (person := await self._channel.awaited_teammate(page.viewer)):
            self._playing = None
            self._view_as(page, person)

    def _view_as(self, page: Any, person: simcord.MemberActor) -> None:
        if person is not page.viewer:
            self._preview._clear_page_assets(page)
            page.viewer, page.generation = person, page.generation + 1


def _brought_up_to_date(body: Mapping[str, Any], page: Any) -> Mapping[str, Any]:
    """An action as the page would send it had it seen the bot's latest post.

    The preview finds controls by position, so it turns down a page that is behind. page.js names a control
    by its id, as Discord does. One that has since gone is still turned down.
    """
    current = {**body, "published_revision": page.revision}
    if body.get("kind") not in ("click", "select"):
        return current
    message = page.snapshot["messages"].get(str(body.get("target_id")), {})
    for control in walk_components(message.get("components", [])):
        if "control_key" in control and control.get("custom_id") == body.get("custom_id"):
            return current | {"control_key": control["control_key"]}
    return body


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
