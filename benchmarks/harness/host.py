"""Starts, watches and kills the bot's process."""

import asyncio
import contextlib
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path

import psutil

from benchmarks.harness.certificates import certify
from benchmarks.harness.conditions import INSTANT, Conditions
from benchmarks.harness.stored import Stored, StoredInPostgres
from benchmarks.harness.stub import LOOPBACK, Stub, listening
from bot.runtime.settings import Settings, sqlite_url

CHECKOUT = Path(__file__).parents[2]
BOT = "bot.cli"
TRUSTED = "trusted.pem"
START_SECONDS = 60
QUIET_LOOKS, LOOK_SECONDS, MOST_LOOKS = 4, 0.003, 10_000
_ERROR = re.compile(r" (?:ERROR|CRITICAL) (.*)(?:\nTraceback.*(?:\n .*)+\n(.*))?")


class Host:
    """The bot runs in an empty folder, with no setting but a made-up token, its database and `settings`."""

    def __init__(self, stub: Stub, folder: Path, postgres: str = "") -> None:
        self.stub = stub
        self.folder = folder
        self.database = folder / "homestretch.sqlite3"
        self.database_url = postgres or sqlite_url(self.database)
        self.stored = StoredInPostgres(postgres) if postgres else Stored(self.database)
        self.settings: dict[str, str] = {}
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def process(self) -> psutil.Process:
        assert self._child
        return psutil.Process(self._child.pid)

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def errors(self) -> dict[str, int]:
        """How often each error was logged, with its exception and without its numbers."""
        return dict(
            Counter(re.sub(r"\d+", "N", " ".join(found).strip()) for found in _ERROR.findall(self.log))
        )

    def launch(self, program: str = BOT) -> None:
        inherited = {key: v for key, v in os.environ.items() if key.lower() not in Settings.model_fields}
        own = {"DISCORD_TOKEN": "made-up", "DATABASE_URL": self.database_url}
        scheme, _, port = self.stub.api.origin.split(":")
        if scheme == "https":
            own["SSL_CERT_FILE"] = str(self.folder / TRUSTED)
        with (self.folder / "log").open("ab") as log:
            self._child = subprocess.Popen(
                [sys.executable, "-m", "benchmarks.harness.hosted", scheme, port, program],
                cwd=self.folder,
                env=inherited | own | self.settings | {"PYTHONPATH": str(CHECKOUT)},
                stdout=log,
                stderr=log,
            )

    async def start(self, program: str = BOT) -> None:
        self.launch(program)
        for _ in range(START_SECONDS * 50):
            if self.stub.connected.is_set():
                return
            if self._child is None or self._child.poll() is not None:
                break
            await asyncio.sleep(0.02)
        raise RuntimeError(f"{program} did not connect:\n{self.log}")

    def kill(self) -> None:
        """SIGKILL, to the bot alone: its workers have to notice by themselves."""
        if self._child:
            self._child.kill()
            self._child.wait()
            self._child = None
        self.stub.connected.clear()
        self.stored.close()  # so that the next start recovers the database as if nobody had it open

    def faults(self) -> dict[str, dict[str, int]]:
        return {"errors_logged": self.errors(), "discord_violations": dict(self.stub.channels.violations)}

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self) -> tuple[float, float]:
        """Of the bot's own process, and of its workers, those that have ended included."""
        own, *workers = (each.cpu_times() for each in self.family())
        return sum(own[:2]), sum(own[2:4]) + sum(sum(each[:4]) for each in workers)

    async def rest(self) -> None:
        """Waits until the bot and its workers have nothing left to do."""
        family, quiet, seen = self.family(), 0, -1
        for _ in range(MOST_LOOKS):
            await asyncio.sleep(LOOK_SECONDS)
            requests = self.stub.api.requests.total()
            idle = requests == seen and not any(map(_at_work, family))
            quiet, seen = quiet + 1 if idle else 0, requests
            if quiet == QUIET_LOOKS:
                if (now := self.family()) == family:
                    return
                family, quiet = now, 0  # a worker has started meanwhile


def _at_work(process: psutil.Process) -> bool:
    try:
        return process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    except psutil.NoSuchProcess:
        return False


@contextlib.asynccontextmanager
async def hosting(
    conditions: Conditions = INSTANT, seed: int = 1, postgres: str = "", *, tls: bool = False
) -> AsyncIterator[Host]:
    """A stub and a folder for a bot that has yet to be started. TMPDIR should be on a real disk."""
    with tempfile.TemporaryDirectory(prefix="homestretch-") as folder:
        context = certify(LOOPBACK, Path(folder) / TRUSTED) if tls else None
        async with listening(conditions, seed, context) as stub:
            host = Host(stub, Path(folder), postgres)
            try:
                yield host
            finally:
                host.kill()
