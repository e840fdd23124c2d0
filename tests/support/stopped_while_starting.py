"""The bot, sent SIGTERM so that it begins to stop just as the step named in STOP_AFTER ends."""

import asyncio
import os
import pkgutil
import signal

from bot import cli


def main():
    owner_name, _, name = os.environ["STOP_AFTER"].rpartition(".")
    owner = pkgutil.resolve_name(owner_name)
    step = getattr(owner, name)

    async def step_then_stop(*args, **kwargs):
        result = await step(*args, **kwargs)
        os.kill(os.getpid(), signal.SIGTERM)
        while not any(task.cancelling() for task in asyncio.all_tasks()):  # noqa: ASYNC110
            await asyncio.sleep(0)
        return result

    setattr(owner, name, step_then_stop)
    cli.main()
