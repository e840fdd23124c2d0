import asyncio
import os
import socket
import sys
from typing import NamedTuple

import pytest

from benchmarks.harness.host import hosting
from bot.runtime.settings import Settings, sqlite_url

# Whatever a command makes of its token, it can reach only the port that a test gives it.
LAUNCH = """
import os
if "DISCORD_TOKEN" in os.environ:
    from benchmarks.harness.hosted import aim_at_stub
    aim_at_stub(int(os.environ["STUB_PORT"]))
from bot.cli import main
main()
"""


class Outcome(NamedTuple):
    status: int
    output: str


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "homestretch.sqlite3"


@pytest.fixture
def dead_port():
    """Held, so that it stays ours, and not listened on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def homestretch(tmp_path, file, dead_port, pytestconfig):
    """Runs the command in a process of its own, and checks that it ends without a traceback."""

    async def run(*arguments, port=dead_port, **settings):
        inherited = {key: v for key, v in os.environ.items() if key.lower() not in Settings.model_fields}
        own = {"DATABASE_URL": sqlite_url(file), "STUB_PORT": str(port)}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", LAUNCH, *map(str, arguments)),
            cwd=tmp_path,
            env=inherited | own | settings | {"PYTHONPATH": str(pytestconfig.rootpath)},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            output = (await asyncio.wait_for(process.communicate(), 120))[0].decode()
        finally:
            if process.returncode is None:
                process.kill()
        assert "Traceback" not in output
        return Outcome(process.returncode, output)

    return run


@pytest.fixture
async def host():
    """The bot's process, not yet started, and a stand-in for Discord on loopback."""
    async with hosting() as host:
        yield host
