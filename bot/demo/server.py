"""The offline server: its bot, its channel and its people, with a lobby already open."""

import asyncio
import contextvars
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app import Homestretch
from bot.demo.page import LivePage, catch_up_clock
from bot.runtime.settings import Settings, sqlite_url
from bot.table.timers import Clock
from engine.errors import BadInput

GM, PLAYERS = "Ash", ("Wren", "Moss", "Tarn")
TOPIC = "A practice table. Nothing here reaches Discord, and nothing is kept."
WELCOME = f"""\
You are **{GM}**, the GM. Tap **Join**, **Add rival** and **Start**, and then **Push** or **Pass** each round.
-# Type `/` for commands: `/race help` lists them, and `/relay new` opens a relay after this race or \
`/gm end`. **Viewing as**, at the top, lets you be another player."""
# simcord gives up on a click after this long. It counts drawing the replay, on however slow a machine.
PATIENCE_SECONDS = 120


@asynccontextmanager
async def practice_table(settings: Settings, port: int | None = None) -> AsyncIterator[LivePage]:
    """Serves the page on loopback. The token and the database in `settings` are left alone."""
    with TemporaryDirectory(prefix="homestretch-", ignore_cleanup_errors=True) as folder:
        throwaway = {
            "discord_token": None,
            "database_url": sqlite_url(Path(folder, "practice.sqlite3")),
            "worker_processes": 0,  # one person's races do not repay starting processes
        }
        async with _offline_discord(settings.model_copy(update=throwaway)) as env:
            guild = env.create_guild("Practice table")
            channel = guild.create_text_channel("races", topic=TOPIC)
            people = [guild.add_member(env.create_user(name)) for name in (GM, *PLAYERS)]
            await guild.create_webhook(channel, "Welcome").send(WELCOME)
            await people[0].slash(channel, "race new")
            preview = env.preview(channel, viewers=people, layout="channel", port=port)
            page = LivePage(preview)
            try:
                async with preview:
                    yield page
            except simcord.SetupError as error:
                if not isinstance(error.__cause__, OSError):
                    raise
                raise BadInput(
                    f"Port {port} is taken or not allowed. Leave out --port for a free one."
                ) from None


@asynccontextmanager
async def _offline_discord(settings: Settings) -> AsyncIterator[simcord.Env]:
    def call_later(delay: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        """Set outside the bot's context. simcord would hold a click until a timer that it knows has rung."""
        return contextvars.Context().run(asyncio.get_running_loop().call_later, delay, ring, callback)

    def ring(callback: Callable[[], object]) -> None:
        with env.time_context():  # which also keeps webhook calls on the offline Discord
            callback()

    bot = Homestretch(settings, Clock(time.time, call_later), shard_count=1)
    env = simcord.Env(bot, settle_timeout=PATIENCE_SECONDS)
    try:
        await env.start()
        await catch_up_clock(env)
        assert bot.user
        await bot.user.edit(username="Homestretch")
        yield env
    finally:
        await bot.services.table.timers.stop()
        await bot.services.boards.stop()
        await env.shutdown()
        await bot.release()
