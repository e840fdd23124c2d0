"""Makes simcord's preview, which shows a still of the channel, follow the bot as Discord would.

simcord has no public hooks for this, so pyproject.toml holds it to one minor version.
"""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import simcord
from simcord.preview import Preview

SCRIPT = Path(__file__).with_name("page.js").read_text(encoding="utf-8")
LOOK_SECONDS = 0.1
# The preview turns down whatever comes from a page that is a post behind. That is right for a button, which
# it finds by position, but these name what they mean.
SAFE_WHEN_BEHIND = ("run_command", "autocomplete_command", "modal_submit", "send_message")


async def catch_up_clock(env: simcord.Env) -> None:
    """simcord's clock, which dates messages and counts down to deadlines, moves only when told to."""
    await env.advance_time(max(time.time() - env.now().timestamp(), 0))


class LivePage:
    """Make it before the preview is entered, which is when the preview's routes are fixed."""

    def __init__(self, preview: Preview) -> None:
        self._preview = preview
        self._env: simcord.Env = preview.env
        self._calls_shown = len(self._env.http_requests)
        # A click that overlaps a refresh would leave the page dead until it is reloaded.
        self._turn = asyncio.Lock()
        self._act, self._serve = preview._action, preview._server._static
        preview._action = self._act_in_turn  # type: ignore[method-assign]
        preview._server._static = self._serve_with_script  # type: ignore[method-assign]

    @property
    def url(self) -> str:
        return self._preview.url

    async def follow(self) -> None:
        """Shows what the bot posts by itself, until someone ends the session from the page."""
        while True:
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._preview.wait_closed(), LOOK_SECONDS)
            async with self._turn:
                await self._show_news()

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            if isinstance(body, Mapping) and body.get("kind") in SAFE_WHEN_BEHIND:
                body = {**body, "published_revision": self._preview._get_page(context_id).revision}
            await catch_up_clock(self._env)
            receipt = await self._act(context_id, body)
            await self._show_news()
            return receipt

    async def _serve_with_script(self, request: Any) -> Any:
        response = await self._serve(request)
        if request.path == "/app.js":
            response.text += f"\n{SCRIPT}"
        return response

    async def _show_news(self) -> None:
        if (calls := len(self._env.http_requests)) != self._calls_shown:
            self._calls_shown = calls
            await catch_up_clock(self._env)
            with suppress(simcord.SetupError):  # the session is just ending
                await self._preview.refresh()
