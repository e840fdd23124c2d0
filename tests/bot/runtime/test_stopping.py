import os
import signal
import sqlite3
from contextlib import closing

import psutil
import pytest

from benchmarks.harness import reading
from bot.runtime.settings import sqlite_url
from bot.store.races import RaceStore
from tests.support.hosted import CHANNEL, GM, add_rival, answer_to, exit_status, open_lobby, runners_in, until
from tests.support.stored import opened

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_finishes_the_clicks_under_way_and_turns_later_ones_away(host, stop):
    host.settings["LOG_LEVEL"] = "DEBUG"
    await host.start()
    stub, url = host.stub, sqlite_url(host.database)
    race_id = await open_lobby(stub)
    assert await answer_to(await add_rival(stub)) == "counted"
    await until(host.process.children)
    workers = host.process.children()

    with closing(sqlite3.connect(host.database)) as holding_up_the_commit:
        holding_up_the_commit.execute("BEGIN IMMEDIATE")
        click, command = await add_rival(stub), await stub.slash(GM, CHANNEL, "gm obstacle", yard=30)
        await stub.ping()
        host.process.send_signal(stop)
        await until(lambda: "Stopping" in host.log)
        late = await add_rival(stub), await stub.slash(GM, CHANNEL, "gm obstacle", yard=7)
        for tap in late:
            assert "shutting down, so that did not count" in await answer_to(tap)
        assert click.answer is command.answer is None
    assert await answer_to(click) == "counted"
    await answer_to(command)

    assert await exit_status(host) == 0
    assert await runners_in(url, race_id) == 2
    board = reading.read(stub.channels.board(CHANNEL).components).text
    assert "30" in board
    await until(lambda: not any(map(_alive, workers)))
    assert not host.database.with_name(f"{host.database.name}-wal").exists()
    assert host.log.endswith("Stopped\n")
    async with opened(url) as database:
        race = await RaceStore(database).load(race_id)
    assert {hurdle.yard for hurdle in race.game.hurdles} & {7, 30} == {30}
    for unwanted in ("ERROR", "Traceback", "made-up", f"token{click.id}", race.seeds[0].secret):
        assert unwanted not in host.log


async def test_a_stop_does_not_wait_for_a_gateway_that_never_says_hello(host):
    unsent = []

    async def never(frame):
        unsent.append(frame)

    host.stub._send = never
    host.launch()
    await until(lambda: unsent)
    host.process.terminate()
    assert await exit_status(host) == 0
    assert "Traceback" not in host.log


@pytest.mark.parametrize("step", ["discord.Client.login", "discord.gateway.DiscordWebSocket.from_client"])
async def test_a_stop_is_heeded_just_as_a_step_of_starting_ends(host, step):
    host.settings["STOP_AFTER"] = step
    host.launch("tests.support.stopped_while_starting")
    assert await exit_status(host) == 0
    assert host.log.endswith("Stopped\n")
    assert "Traceback" not in host.log


def _alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
