"""The disk fails under the bot's own process."""

import shutil
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from bot.runtime.settings import sqlite_url
from bot.store.operations.backup import back_up
from tests.support.hosted import add_rival, answer_to, exit_status, open_lobby, runners_in, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")


@pytest.fixture
async def race_id(host):
    await host.start()
    race_id = await open_lobby(host.stub)
    assert await answer_to(await add_rival(host.stub)) == "counted"
    await host.rest()
    return race_id


async def test_when_no_file_can_grow_clicks_are_refused_truly_until_one_can(host, race_id):
    limits = host.process.rlimit(psutil.RLIMIT_FSIZE)
    with closing(sqlite3.connect(host.database)) as connection:  # or it would write over old pages
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    host.process.rlimit(psutil.RLIMIT_FSIZE, (4000, limits[1]))  # part of a page fits, and the bot's log
    for _ in range(3):
        assert "that did not count" in await answer_to(await add_rival(host.stub))
    await until(lambda: "Races wait until it is back" in host.log)
    host.process.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert await answer_to(await add_rival(host.stub)) == "counted"
    await until(lambda: "The database is back" in host.log)
    host.kill()
    assert await runners_in(sqlite_url(host.database), race_id) == 2
    assert "Traceback" not in host.log


async def test_once_its_file_is_deleted_the_bot_acknowledges_nothing_and_stops(host, race_id):
    host.database.unlink()
    assert "that did not count" in await answer_to(await add_rival(host.stub))
    assert await exit_status(host) == 1
    assert "its file was deleted, moved or swapped" in host.log.splitlines()[-1]


async def test_a_backup_copied_over_the_open_file_stops_the_bot_and_is_not_spoiled(host, race_id):
    back_up(host.database, backup := host.folder / "backup")
    assert await answer_to(await add_rival(host.stub)) == "counted"
    await host.rest()
    shutil.copyfile(backup, host.database)
    assert "that did not count" in await answer_to(await add_rival(host.stub))
    assert await exit_status(host) == 1
    assert "a file was copied over it" in host.log.splitlines()[-1]
    assert host.database.read_bytes() == backup.read_bytes()
    host.kill()
    await host.start()
    assert await answer_to(await add_rival(host.stub)) == "counted"
    assert await runners_in(sqlite_url(host.database), race_id) == 2
