"""What a clean stop needs: the signal to stop, and a count of the clicks under way."""

import asyncio
import contextlib
import signal
from collections.abc import Iterator
from typing import Any

import discord

from bot.commands.reply import Reply

RESTARTING = "I'm shutting down, so that did not count. Your race is saved: try again when I'm back."
# SIGBREAK is Ctrl+Break on Windows, which service wrappers also send.
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


class Door:
    """Every command and control comes in through it."""

    def __init__(self) -> None:
        self._open = True
        self._inside: set[asyncio.Task[Any]] = set()

    async def admit(self, interaction: discord.Interaction[Any]) -> bool:
        """Call it from the task that will handle the interaction. Once shut, it answers by itself."""
        if task := asyncio.current_task():
            self._inside.add(task)
            task.add_done_callback(self._inside.discard)
        if not self._open and interaction.type is not discord.InteractionType.autocomplete:
            with contextlib.suppress(discord.HTTPException):
                await Reply(interaction).tell(RESTARTING)
            return False
        return True

    async def shut(self) -> None:
        """Waits for those who are inside."""
        self._open = False
        await asyncio.gather(*self._inside, return_exceptions=True)


@contextlib.contextmanager
def stop_signals() -> Iterator[asyncio.Event]:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    with contextlib.ExitStack() as undo:
        for number in STOP_SIGNALS:
            try:
                loop.add_signal_handler(number, stop.set)
                undo.callback(loop.remove_signal_handler, number)
            except NotImplementedError:  # on Windows
                earlier = signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
                undo.callback(signal.signal, number, earlier)
        yield stop
