"""python -m benchmarks.harness.hosted SCHEME PORT MODULE: runs its `main`, aimed at the stub."""

import gc
import os
import signal
import sqlite3
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from benchmarks.harness import profile

LONGEST_LIFE = 30 * 60
SYNC_LEVELS = "sync-levels"  # a file in its folder


def aim_at_stub(port: int, scheme: str = "http") -> None:
    import discord
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.webhook import async_ as webhooks

    origin = f"{scheme}://127.0.0.1:{port}"
    discord.http.Route.BASE = f"{origin}/api"
    discord.Asset.BASE = f"{origin}/files"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{origin.replace('http', 'ws')}/gateway")
    if not vars(webhooks)["Route"]("POST", "/webhooks").url.startswith(origin):
        raise SystemExit("This discord.py has a base of its own for webhooks, so the harness cannot run.")


def _end_with_harness(harness: int) -> None:
    for _ in range(LONGEST_LIFE):
        if os.getppid() != harness:
            break
        time.sleep(1)
    os._exit(1)


def _report_sync_levels(*_: object) -> None:
    """Writes `PRAGMA synchronous` for each open connection. Finding them only now costs a click nothing."""
    levels = []
    for each in gc.get_objects():
        if isinstance(each, sqlite3.Connection):
            with suppress(sqlite3.ProgrammingError):  # it has been closed
                levels.append(str(each.execute("PRAGMA synchronous").fetchone()[0]))
    unfinished = Path(f"{SYNC_LEVELS}.new")
    unfinished.write_text(" ".join(levels))
    unfinished.rename(SYNC_LEVELS)


def main() -> None:
    scheme, port, program = sys.argv[1:]
    aim_at_stub(int(port), scheme)
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, _report_sync_levels)
    threading.Thread(target=_end_with_harness, args=(os.getppid(),), daemon=True).start()
    profile.start(worker=False)
    sys.argv = ["homestretch", "run"]
    import_module(program).main()


if __name__ == "__main__":
    main()
