"""Says which part of the bot its processor time goes to, by sampling the stack in each of its processes."""

import os
import signal
import sys
from collections import Counter
from pathlib import Path
from types import FrameType

SAMPLE_SECONDS = 0.005
FILE = "samples"
_PLUMBING = ("bot.runtime.", "bot.cli", "bot.app", "bot.board.odds_and_picture")
_LIBRARIES = {"discord": "discord.py", "aiohttp": "aiohttp", "sqlalchemy": "SQLAlchemy"}


def start(*, worker: bool) -> None:
    """Samples this process and its workers, if the harness has made a file for that in its folder."""
    if not Path(FILE).exists():
        return
    sys.path.insert(0, str(Path(__file__).with_name("sampling")))
    file = os.open(FILE, os.O_WRONLY | os.O_APPEND)
    name = _job if worker else _layer
    signal.signal(signal.SIGPROF, lambda _, frame: os.write(file, f"{name(frame)}\n".encode()))
    signal.setitimer(signal.ITIMER_PROF, SAMPLE_SECONDS, SAMPLE_SECONDS)


def turn_on(folder: Path) -> None:
    """For the next bot to start in this folder."""
    (folder / FILE).touch()


def take(folder: Path) -> Counter[str]:
    """The samples since the last call, by part."""
    if not (folder / FILE).exists():
        return Counter()
    with (folder / FILE).open("r+") as file:
        samples = Counter(file.read().splitlines())
        file.truncate(0)
    return samples


def _stack(frame: FrameType | None) -> list[tuple[str, str]]:
    """Each call's module and function, innermost first."""
    calls = []
    while frame:
        calls.append((frame.f_globals.get("__name__", ""), frame.f_code.co_name))
        frame = frame.f_back
    return calls


def _ours(module: str) -> bool:
    return module.startswith(("bot.", "engine.")) and not module.startswith(_PLUMBING)


def _job(frame: FrameType | None) -> str:
    jobs = (f"{module}.{function}" for module, function in reversed(_stack(frame)) if _ours(module))
    return f"workers: {next(jobs, 'taking jobs and handing them back')}"


def _layer(frame: FrameType | None) -> str:
    """Only the main thread is sampled, so the time of the others shows as the loop's waiting."""
    for module, _ in _stack(frame):
        if module == "selectors":
            return "bot: other threads (SQLite) and polling"
        if library := _LIBRARIES.get(module.partition(".")[0]):
            return f"bot: {library}"
        if _ours(module):
            return f"bot: {'.'.join(module.split('.')[:2])}"
        if module == "asyncio.base_events":
            break
    return "bot: asyncio"
