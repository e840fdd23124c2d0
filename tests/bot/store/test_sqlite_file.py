import asyncio
import os
import shutil

import pytest
from sqlalchemy import Pool, event, text

from bot.runtime.settings import sqlite_url
from bot.store.database import Database
from bot.store.errors import Replaced, StoreError, Unsuitable
from bot.store.operations.backup import back_up
from bot.store.operations.key_values import write_value
from tests.support.stored import add_race, race_ids, read_value

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows does not let an open file be deleted")


@pytest.fixture
def database_url(tmp_path):
    return sqlite_url(tmp_path / "data" / "races.db")


LOSSES = {
    "the file": lambda file: file.unlink(),
    "its log": lambda file: file.with_name("races.db-wal").unlink(),
    "its folder": lambda file: shutil.rmtree(file.parent),
    "renamed": lambda file: file.rename(file.with_name("elsewhere.db")),
}


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
async def test_nothing_is_accepted_into_a_file_that_was_lost_while_open(database, lose):
    await add_race(database, 1)
    lose(database.file)
    for use in (add_race(database, 2), write_value(database, "key", "value")):
        with pytest.raises(Replaced):
            await use


async def test_a_commit_into_a_file_that_has_just_been_deleted_is_not_acknowledged(database):
    with pytest.raises(Replaced):
        async with database.transaction() as connection:
            await connection.execute(text("INSERT INTO key_values VALUES ('key', 'value')"))
            database.file.unlink()


async def test_a_file_that_is_moved_is_whole_and_one_put_in_its_place_is_unharmed(database, tmp_path):
    await add_race(database, 1)
    back_up(database.file, tmp_path / "old.db")
    await add_race(database, 2)
    database.file.rename(tmp_path / "moved.db")
    (tmp_path / "old.db").rename(database.file)
    await database.close()
    assert await race_ids(sqlite_url(tmp_path / "moved.db")) == [1, 2]
    assert await race_ids(sqlite_url(database.file)) == [1]


async def test_a_log_that_is_deleted_while_open_still_reaches_the_file(database, database_url):
    await add_race(database, 1)
    LOSSES["its log"](database.file)
    await database.close()
    assert await race_ids(database_url) == [1]


async def test_connections_opened_while_the_file_was_read_only_do_not_keep_it_so(database):
    def read_only(connection, _):
        connection.cursor().execute("PRAGMA query_only = ON")  # root, who may run this, ignores a file's mode

    await database.close()
    event.listen(Pool, "connect", read_only)
    try:
        await asyncio.gather(*(read_value(database, "key") for _ in range(5)))
        with pytest.raises(StoreError, match="readonly"):
            await write_value(database, "key", "value")
    finally:
        event.remove(Pool, "connect", read_only)
    await write_value(database, "key", "value")
    await asyncio.gather(*(add_race(database, number) for number in range(1, 6)))


async def test_commits_reach_the_platter_on_a_mac(database):
    assert await database.rows(text("PRAGMA fullfsync")) == [(1,)]


async def test_one_file_has_one_bot_under_whatever_name(database, tmp_path):
    database.claim()
    (tmp_path / "link.db").symlink_to(database.file)
    second = Database(sqlite_url(tmp_path / "link.db"))
    with pytest.raises(Unsuitable, match="another Homestretch is running"):
        second.claim()
    await database.close()
    second.claim()
    await second.close()


async def test_only_its_owner_can_read_it_and_what_is_deleted_is_gone(database):
    async with database.transaction() as connection:
        await connection.execute(text("INSERT INTO key_values VALUES ('key', 'a thing to forget')"))
    async with database.transaction() as connection:
        await connection.execute(text("DELETE FROM key_values WHERE key = 'key'"))
    await database.close()
    assert database.file.stat().st_mode & 0o077 == 0
    assert b"a thing to forget" not in database.file.read_bytes()
