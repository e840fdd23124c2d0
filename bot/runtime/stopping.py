"""What a clean stop needs: the signal to stop, and a cancellation that cannot be lost."""

import asyncio
import contextlib
import signal
from collections.abc import Iterator

# SIGBREAK is Ctrl+Break on Windows, which service wrappers also send.
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
CANCEL_AGAIN_SECONDS = 2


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


async def cancel_and_wait(task: asyncio.Task[None]) -> None:
    """Once is not enough: discord.py uses `wait_for`, which in Python 3.11 can swallow a cancellation."""
    while task.cancel():
        await asyncio.wait((task,), timeout=CANCEL_AGAIN_SECONDS)
