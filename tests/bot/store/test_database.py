import asyncio

import pytest
from sqlalchemy import delete, select, text

from bot.store.database import Database, place_of, postgres, read_url
from bot.store.errors import StoreError, Uncertain
from bot.store.operations.key_values import write_value
from bot.store.operations.shards import on_shards
from bot.store.races import RaceStore
from bot.store.schema import entries, races
from engine.errors import BadInput
from tests.support.proxy import proxied
from tests.support.stored import add_race, contents, opened, read_value


@pytest.mark.parametrize(
    "url",
    [
        "races.db",
        "sqlite://",
        "sqlite:///:memory:",
        "mysql://me:hunter2@127.0.0.1/races",
        "postgresql://me:hunter2@127.0.0.1:port/races",
        "postgresql://me:a@hunter2@127.0.0.1/races",
    ],
)
def test_an_unusable_url_is_refused_without_being_quoted(url):
    with pytest.raises(BadInput, match="DATABASE_URL") as refusal:
        read_url(url)
    assert "hunter2" not in str(refusal.value)


def test_a_place_holds_no_password():
    url = read_url("postgres://me:hunter2@127.0.0.1:5433/races?password=hunter2")
    assert place_of(url) == "postgresql://me@127.0.0.1:5433/races"


async def test_a_path_may_hold_what_a_url_may_not(tmp_path):
    path = tmp_path / "100%25 fun #1" / "races.db"
    async with opened(f"sqlite:///{path}"):
        assert path.exists()


def test_postgresql_without_its_driver_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(postgres, "find_spec", lambda name: None)
    with pytest.raises(BadInput, match=r"asyncpg.*pip install"):
        Database("postgresql://127.0.0.1/races")


async def test_a_transaction_that_fails_half_way_changes_nothing(database):
    await add_race(database, 1)
    before = await contents(database)
    with pytest.raises(StoreError):
        async with database.transaction() as connection:
            await connection.execute(delete(entries))
            await connection.execute(text("SELECT * FROM nowhere"))
    assert await contents(database) == before


async def test_each_race_belongs_to_the_shard_that_discord_gives_its_server(database):
    guilds = {number: 1_400_000_000_000_000_000 + number * 3_000_000 for number in range(1, 13)}
    for number, guild in guilds.items():
        await add_race(database, number, guild)
    for ids in ((0,), (1, 2), (3, 4)):
        owned = await RaceStore(database, on_shards(ids, 5)).unannounced()
        assert sorted(owned) == [number for number, guild in guilds.items() if (guild >> 22) % 5 in ids] != []


async def test_every_write_behind_a_lock_gives_up_and_the_next_after_it_works(database, database_url):
    await write_value(database, "key", "before")
    async with opened(database_url) as other, other.transaction(long=True) as holder:
        await holder.execute(text("UPDATE key_values SET value = value"))
        writes = (write_value(database, "key", "locked out") for _ in range(200))
        errors = await asyncio.wait_for(asyncio.gather(*writes, return_exceptions=True), 60)
    assert {type(error) for error in errors} == {StoreError}
    assert await read_value(database, "key") == "before"
    await write_value(database, "key", "after")
    assert await read_value(database, "key") == "after"


async def test_a_connection_that_has_died_is_replaced_without_a_failure(postgres_url):
    async with proxied(postgres_url) as proxy, opened(proxy.url) as database:
        proxy.cut()
        await asyncio.sleep(0.1)
        await write_value(database, "key", "value")
        assert await read_value(database, "key") == "value"


async def test_a_server_that_falls_silent_is_given_up_on_until_it_speaks_again(postgres_url):
    async with proxied(postgres_url) as proxy, opened(proxy.url) as database:
        proxy.silent = True
        work = write_value(database, "key", "value"), database.rows(select(races))
        errors = await asyncio.wait_for(asyncio.gather(*work, return_exceptions=True), 60)
        assert [type(error) for error in errors] == [StoreError, StoreError]
        assert [str(error) for error in errors] == ["it did not answer in time"] * 2
        proxy.silent = False
        assert await read_value(database, "key") is None


async def test_a_commit_whose_answer_is_lost_is_uncertain(postgres_url):
    async with proxied(postgres_url) as proxy, opened(proxy.url) as database:
        proxy.lose_answer_to_commit = True
        with pytest.raises(Uncertain):
            await write_value(database, "key", "value")
        assert await read_value(database, "key") == "value"
