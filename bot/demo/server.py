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
from bot.demo.channel import PracticeChannel
from bot.demo.page import LivePage, catch_up_clock
from bot.runtime.settings import Settings, sqlite_url
from bot.table.timers import Clock
from engine.errors import BadInput
from engine.games import GAMES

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
        async with _offline_discord(settings.model_copy(update=throwaway)) as (env, bot):
            channel = PracticeChannel(env, bot.services)
            await channel.save_characters()
            await channel.open_lobby(GAMES[0])
            viewers = list(channel.people.values())
            preview = env.preview(channel.handle, viewers=viewers, layout="channel", port=port)
            page = LivePage(preview, channel)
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
async def _offline_discord(settings: Settings) -> AsyncIterator[tuple[simcord.Env, Homestretch]]:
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
        yield env, bot
    finally:
        await bot.services.timekeeper.stop()
        await bot.services.cup_scheduler.stop()
        await bot.services.boards.stop()
        await bot.services.cup_messages.stop()
        await env.shutdown()
        await bot.release()
