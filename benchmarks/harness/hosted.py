"""python -m benchmarks.harness.hosted PORT MODULE: runs its `main` with discord.py aimed at the stub."""

import os
import sys
import threading
import time
from importlib import import_module

from benchmarks.harness import profile

LONGEST_LIFE = 30 * 60


def aim_at_stub(port: int) -> None:
    import discord
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.webhook import async_ as webhooks

    origin = f"http://127.0.0.1:{port}"
    discord.http.Route.BASE = f"{origin}/api"
    discord.Asset.BASE = f"{origin}/files"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    if not vars(webhooks)["Route"]("POST", "/webhooks").url.startswith(origin):
        raise SystemExit("This discord.py has a base of its own for webhooks, so the harness cannot run.")


def _end_with_harness(harness: int) -> None:
    for _ in range(LONGEST_LIFE):
        if os.getppid() != harness:
            break
        time.sleep(1)
    os._exit(1)


def main() -> None:
    port, program = sys.argv[1:]
    aim_at_stub(int(port))
    threading.Thread(target=_end_with_harness, args=(os.getppid(),), daemon=True).start()
    profile.start(worker=False)
    sys.argv = ["homestretch", "run"]
    import_module(program).main()


if __name__ == "__main__":
    main()
