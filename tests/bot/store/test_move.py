import pytest
from sqlalchemy import insert, inspect, text

from bot.runtime.settings import sqlite_url
from bot.store.database import Database
from bot.store.errors import StoreError, Unsuitable
from bot.store.operations import move as moving
from bot.store.operations.key_values import write_value
from bot.store.operations.move import move
from bot.store.races import RaceStore
from bot.store.schema import metadata
from tests.support.stored import add_race, contents, opened

SAMPLES = {int: 1, float: 0.1 + 0.2, str: "Ærø 🏁", bool: False, bytes: b"\0\xff"}


@pytest.fixture
async def source(tmp_path, monkeypatch):
    """It has a row in every table, and more races than one batch holds."""
    monkeypatch.setattr(moving, "ROWS_IN_A_BATCH", 2)
    async with opened(sqlite_url(tmp_path / "races.db")) as database:
        for number in range(5):
            await add_race(database, 2**62 + number)
        async with database.transaction() as connection:
            for table in metadata.sorted_tables:
                await connection.execute(
                    insert(table), {c.name: SAMPLES[c.type.python_type] for c in table.c}
                )
        yield database


@pytest.fixture
async def target(postgres_url):
    database = Database(postgres_url)
    yield database
    await database.close()


async def test_every_row_moves_and_the_source_keeps_its_own(source, target):
    before = await contents(source)
    assert await move(source, target) == {name: len(rows) for name, rows in before.items()}
    assert await contents(target) == await contents(source) == before
    assert await RaceStore(target).load(2**62) == await RaceStore(source).load(2**62)


async def test_a_target_on_which_a_bot_has_only_started_counts_as_empty(source, target, postgres_url):
    async with opened(postgres_url) as started:
        await write_value(started, "commands", "digest")
    await move(source, target)
    assert await contents(target) == await contents(source)


async def test_a_source_that_nobody_has_used_is_taken_for_the_wrong_file(tmp_path, target):
    async with opened(sqlite_url(tmp_path / "new.db")) as unused:
        await write_value(unused, "commands", "digest")
        with pytest.raises(Unsuitable, match="SQLite file is empty"):
            await move(unused, target)


async def test_a_target_that_holds_anything_is_refused(source, target, postgres_url):
    async with opened(postgres_url) as used:
        await add_race(used, 99)
        await write_value(used, "commands", "digest")
    before = await contents(target)
    with pytest.raises(Unsuitable, match="already holds"):
        await move(source, target)
    assert await contents(target) == before


async def test_a_row_that_postgresql_refuses_leaves_the_target_untouched(source, target):
    async with source.transaction() as connection:
        await connection.execute(text("UPDATE results SET name = 'a' || char(0)"))
    with pytest.raises(StoreError):
        await move(source, target)
    async with target.transaction() as connection:
        assert await connection.run_sync(lambda c: inspect(c).get_table_names()) == []


async def test_a_copy_that_differs_is_not_kept(source, target, postgres_url):
    async with opened(postgres_url) as lossy, lossy.transaction() as connection:
        await connection.execute(text("ALTER TABLE races ALTER active_at TYPE real"))
    with pytest.raises(StoreError, match="copy of races differed"):
        await move(source, target)
    assert not any((await contents(target)).values())


async def test_nothing_moves_from_under_a_running_bot(source, target):
    source.claim()
    with pytest.raises(Unsuitable, match="is running"):
        await move(Database(sqlite_url(source.file)), target)
