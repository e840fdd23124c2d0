import asyncio
import os
import shutil

import pytest
from sqlalchemy import text

from bot.runtime.settings import sqlite_url
from bot.store.backup import back_up
from bot.store.database import Database
from bot.store.errors import StoreError, Unsuitable
from bot.store.key_values import read_value
from tests.support.stored import add_race, opened, race_ids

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
async def test_a_file_that_is_lost_while_open_is_written_back_whole(database, tmp_path, lose):
    database.claim()
    await add_race(database, 1)
    lose(database.file)
    await asyncio.gather(*(add_race(database, number) for number in range(2, 9)), read_value(database, "key"))
    crashed = shutil.copytree(database.file.parent, tmp_path / "crashed", ignore=lambda *_: ["races.db.lock"])
    assert await race_ids(sqlite_url(crashed / "races.db")) == list(range(1, 9))
    with pytest.raises(Unsuitable):
        Database(sqlite_url(database.file)).claim()


async def test_a_commit_into_a_file_that_has_just_been_deleted_is_kept(database, database_url):
    async with database.transaction() as connection:
        await connection.execute(text("INSERT INTO marks VALUES ('key', 'value')"))
        database.file.unlink()
    await database.close()
    async with opened(database_url) as reopened:
        assert await read_value(reopened, "key") == "value"


async def test_a_file_put_in_its_place_is_set_aside_unharmed(database, database_url, tmp_path):
    await add_race(database, 1)
    back_up(database.file, tmp_path / "old.db")
    await add_race(database, 2)
    (tmp_path / "old.db").replace(database.file)
    await add_race(database, 3)
    await database.close()
    assert await race_ids(database_url) == [1, 2, 3]
    [found] = database.file.parent.glob("*found*.db")
    assert await race_ids(sqlite_url(found)) == [1]


async def test_while_it_cannot_be_written_back_nothing_is_accepted(database, database_url):
    await add_race(database, 1)
    folder = database.file.parent
    shutil.rmtree(folder)
    folder.touch()
    with pytest.raises(StoreError):
        await add_race(database, 2)
    folder.unlink()
    await add_race(database, 3)
    await database.close()
    assert await race_ids(database_url) == [1, 3]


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
        await connection.execute(text("INSERT INTO marks VALUES ('key', 'a thing to forget')"))
    async with database.transaction() as connection:
        await connection.execute(text("DELETE FROM marks WHERE key = 'key'"))
    await database.close()
    assert database.file.stat().st_mode & 0o077 == 0
    assert b"a thing to forget" not in database.file.read_bytes()
