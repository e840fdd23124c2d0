import asyncio
import itertools
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.runtime.settings import sqlite_url
from bot.store.errors import Unsuitable
from bot.store.operations.backup import back_up, restore
from bot.table.restoring import reseed
from tests.support.hosted import add_rival, answer_to, open_lobby, runners_in
from tests.support.postgres import new_database
from tests.support.stored import add_race, contents, opened, race_ids


async def fill(file, *numbers):
    async with opened(sqlite_url(file)) as database:
        for number in numbers:
            await add_race(database, number)


async def test_a_backup_of_a_running_bot_is_restored_once_it_has_gone_and_play_goes_on(homestretch, host):
    await host.start()
    url = sqlite_url(host.database)
    race_id = await open_lobby(host.stub)
    await answer_to(await add_rival(host.stub))
    assert (await homestretch("backup", DATABASE_URL=url)).status == 0
    [backup] = (host.folder / "backups").iterdir()
    await answer_to(await add_rival(host.stub))

    status, output = await homestretch("restore", backup, DATABASE_URL=url)
    assert status == 2
    assert "another Homestretch is running" in output

    host.kill()  # which leaves the last click in the write-ahead log
    status, output = await homestretch("restore", backup.name, DATABASE_URL=url)
    assert status == 0
    [replaced] = host.folder.glob("*before-restore*.sqlite3")
    assert str(replaced) in output
    assert await runners_in(sqlite_url(replaced), race_id) == 2
    assert await runners_in(url, race_id) == await runners_in(sqlite_url(backup), race_id) == 1
    await host.start()
    assert await answer_to(await add_rival(host.stub)) == "counted"
    assert await runners_in(url, race_id) == 2


async def test_a_backup_made_amid_writes_holds_whole_races_only(file, tmp_path):
    async with opened(sqlite_url(file)) as database:
        numbers = itertools.count(1)
        for attempt in range(5):
            await add_race(database, saved := next(numbers), saved)
            copying = asyncio.create_task(asyncio.to_thread(back_up, file, tmp_path / f"{attempt}.db"))
            while not copying.done():
                await add_race(database, number := next(numbers), number)
            async with opened(sqlite_url(tmp_path / f"{attempt}.db")) as copy:
                held = await contents(copy)
            assert len(held["races"]) == len(held["entries"]) == len(held["people"]) == await copying >= saved


async def test_a_backup_overwrites_nothing(file, tmp_path):
    await fill(file, 1)
    (tmp_path / "notes.txt").write_text("mine")
    for target in (tmp_path / "notes.txt", file):
        with pytest.raises(Unsuitable, match="already exists"):
            back_up(file, target)
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert await race_ids(sqlite_url(file)) == [1]


async def test_a_backup_of_nothing_is_refused(homestretch, file):
    status, output = await homestretch("backup")
    assert status == 2
    assert f"there is no file at {file}" in output
    assert not file.exists()


@pytest.mark.parametrize("place", ["usb", "usb.2027/", "usb/today.sqlite3"])
async def test_a_backup_goes_only_into_a_folder_that_is_there(homestretch, file, tmp_path, place):
    await fill(file, 1)
    folder = tmp_path / place.partition("/")[0]
    status, output = await homestretch("backup", place)
    assert status == 2
    assert f"There is no folder {folder.name}." in output
    folder.mkdir()
    assert (await homestretch("backup", place)).status == 0
    assert [await race_ids(sqlite_url(each)) for each in list(folder.iterdir())] == [[1]]


def from_the_future(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")


SPOILED = {
    "there is no file": lambda path: path.unlink(),
    "not a Homestretch database": lambda path: path.write_bytes(b""),
    "is not a database": lambda path: path.write_text("Dear diary, " * 100),
    "damaged": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "is damaged$": lambda path: path.write_bytes(
        path.read_bytes().replace(b"ON people (user_id)", b"ON people (race_id)")
    ),
    "newer release": from_the_future,
}


@pytest.mark.parametrize("cause", SPOILED)
async def test_a_spoiled_backup_restores_nothing(file, tmp_path, cause):
    await fill(file, 1)
    back_up(file, backup := tmp_path / "backup.db")
    await fill(file, 2)
    SPOILED[cause](backup)
    with pytest.raises(Unsuitable, match=cause):
        await restore(backup, file, reseed)
    assert list(file.parent.iterdir()) == [file]
    assert await race_ids(sqlite_url(file)) == [1, 2]


async def test_restoring_twice_over_a_damaged_database_keeps_everything_that_was_there(file, tmp_path):
    await fill(backup := tmp_path / "backup.db", 1)
    file.parent.mkdir()
    file.write_text("damaged")
    _, first = await restore(backup, file, reseed)
    await fill(file, 2)
    _, second = await restore(backup, file, reseed)
    assert first.read_text() == "damaged"
    assert await race_ids(sqlite_url(second)) == [1, 2]
    assert await race_ids(sqlite_url(file)) == [1]


@pytest.fixture
def second_postgres_url():
    with new_database() as url:
        yield url


async def test_after_a_move_to_postgresql_its_own_tools_back_up_and_restore(
    homestretch, file, postgres_url, second_postgres_url, tmp_path
):
    await fill(file, 1, 2)
    status, output = await homestretch("move-to-postgres", file, DATABASE_URL=postgres_url)
    assert status == 0
    assert "Copied and verified 2 races" in output
    status, output = await homestretch("backup", DATABASE_URL=postgres_url)
    assert status == 2
    assert "Use pg_dump and pg_restore, as docs/scaling.md shows" in output

    for tool in (
        ["pg_dump", "--format=custom", "--file=dump", postgres_url],
        ["pg_restore", "--single-transaction", f"--dbname={second_postgres_url}", "dump"],
    ):
        await asyncio.to_thread(subprocess.run, tool, cwd=tmp_path, check=True)
    assert await race_ids(second_postgres_url) == [1, 2]
