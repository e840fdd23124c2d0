import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text, update

from bot.runtime.settings import sqlite_url
from bot.store.codec import FORMAT
from bot.store.database import Database
from bot.store.errors import StoreError, Unsuitable
from bot.store.operations.migrate import migrate
from bot.store.schema import metadata, races
from tests.support.stored import add_race, contents, opened, race_ids


def describe(connection):
    """Also what Alembic does not compare: keys, and the conditions of partial indexes."""
    found = inspect(connection)
    return {
        name: (
            [(column["name"], str(column["type"]), column["nullable"]) for column in found.get_columns(name)],
            found.get_pk_constraint(name)["constrained_columns"],
            [
                index | {"dialect_options": {k: str(v) for k, v in index.get("dialect_options", {}).items()}}
                for index in found.get_indexes(name)
            ],
        )
        for name in metadata.tables
    }


async def test_the_migrations_build_the_schema_that_the_store_declares(database):
    def check(connection):
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        migrated = describe(connection)
        metadata.drop_all(connection)
        metadata.create_all(connection)
        assert migrated == describe(connection)

    async with database.transaction() as connection:
        await connection.run_sync(check)


async def test_starts_at_the_same_moment_do_not_collide(postgres_url):
    assert await asyncio.gather(*(race_ids(postgres_url) for _ in range(4))) == [[]] * 4


async def test_a_migration_that_fails_leaves_nothing_behind(database_url, monkeypatch):
    upgrade = command.upgrade

    def fail_at_the_end(config, revision):
        upgrade(config, revision)
        raise OSError("No space left on device")

    monkeypatch.setattr(command, "upgrade", fail_at_the_end)
    database = Database(database_url)
    with pytest.raises(StoreError, match="No space"):
        await migrate(database)
    async with database.transaction() as connection:
        assert await connection.run_sync(lambda c: inspect(c).get_table_names()) == []
    await database.close()


@pytest.mark.parametrize(
    "newer",
    [text("UPDATE alembic_version SET version_num = '9999'"), update(races).values(format=FORMAT + 1)],
)
async def test_a_database_from_a_newer_release_is_refused_and_left_alone(database, newer):
    await add_race(database, 1)
    async with database.transaction() as connection:
        await connection.execute(newer)
    before = await contents(database)
    with pytest.raises(Unsuitable, match="newer release"):
        await migrate(database)
    assert await contents(database) == before


async def test_another_programs_file_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    with pytest.raises(Unsuitable, match="another program"):
        async with opened(sqlite_url(tmp_path / "other")):
            pass
