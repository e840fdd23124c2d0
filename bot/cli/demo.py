"""homestretch demo"""

import asyncio
import logging
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from engine.errors import BadInput

EXTRA_MODULES = ("simcord", "linkify_it", "regex")
NO_EXTRA = """\
The practice table is not installed. In Homestretch's folder, run `make demo`, or:
  python -m pip install -c constraints.txt ".[demo]\""""


def demo(
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Serve it on this port. The default is any free one.")
    ] = None,
) -> None:
    """Open the practice table: the real bot on an offline Discord, in your browser."""
    if not all(map(find_spec, EXTRA_MODULES)):
        raise BadInput(NO_EXTRA)
    print("Setting up the practice table…")
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord").setLevel(logging.ERROR)  # it warns that voice is not installed
    with suppress(asyncio.CancelledError):
        asyncio.run(_host(browser, port))
    print("The practice table is closed.")


async def _host(browser: bool, port: int | None) -> None:
    from bot.demo.server import practice_table
    from bot.runtime.settings import load_settings

    _cancel_on_signal()
    async with practice_table(load_settings(), port) as page:
        print(f"Open this address in a browser on this computer. Ctrl+C stops it.\n\n  {page.url}\n")
        if browser and _has_desktop():
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        await page.follow()


def _cancel_on_signal() -> None:
    """The first Ctrl+C or SIGTERM winds the current task up, and a second one ends the process."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task

    def cancel(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        if not task.done():
            loop.call_soon_threadsafe(task.cancel)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, cancel)


def _has_desktop() -> bool:
    """Without one, a text browser that cannot show the page would take over the terminal."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return named or sys.platform in ("win32", "darwin")
