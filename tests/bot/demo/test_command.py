"""How the practice table starts and stops. These need no browser."""

import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from tests.bot.demo.visitor import LAUNCH, running

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals and a shell")


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_listens_on_loopback_alone_and_leaves_nothing_behind_when_stopped(stop, tmp_path):
    hosts_database = f"sqlite:///{tmp_path / 'real.sqlite3'}"
    with running(tmp_path, "demo", "--no-browser", DATABASE_URL=hosts_database) as table:
        sockets = psutil.Process(table.pid).net_connections()
        assert [tuple(each.laddr) for each in sockets] == [("127.0.0.1", urlsplit(table.address).port)]
        assert [path.name for path in tmp_path.rglob("*.sqlite3")] == ["practice.sqlite3"]

        table.send_signal(stop)

        assert table.communicate(timeout=60)[0].strip() == "The practice table is closed."
        assert table.returncode == 0
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_with_no_command_and_no_token_it_says_so_and_opens_the_browser(tmp_path):
    with running(tmp_path, BROWSER="echo opened %s") as table:
        assert "DISCORD_TOKEN is not set" in table.said
        assert next(line for line in table.stdout if line.strip()).split() == ["opened", table.address]


def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-c", LAUNCH, "demo", "--no-browser", f"--port={port}"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 2
    assert done.stderr.startswith(f"Port {port} is taken")
