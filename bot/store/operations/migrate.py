"""Brings a database up to this release's schema, and refuses one that is ahead of it."""

import logging

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.codec import FORMAT
from bot.store.database import Database
from bot.store.database.statements import execute
from bot.store.derived import derived
from bot.store.errors import Unsuitable
from bot.store.races import stored_races
from bot.store.schema import entries, metadata
from bot.store.writes import statements

log = logging.getLogger(__name__)

MIGRATION_LOCK = int.from_bytes(b"homestr", "big")


async def migrate(database: Database) -> str:
    """Creates or upgrades the schema, all or nothing, and returns its revision."""
    async with database.transaction(long=True) as connection:
        revision = await upgrade(database, connection)
    await _require_known_formats(database)
    return revision


async def upgrade(database: Database, connection: AsyncConnection) -> str:
    """Begins a transaction with the migrations. Of two processes, the second waits and finds them done."""
    if database.file:  # sqlite3 would not begin a transaction for a change of schema
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        if (encoding := await connection.scalar(select(func.current_setting("server_encoding")))) != "UTF8":
            raise Unsuitable(
                f"its encoding, {encoding}, cannot hold every name. "
                "Create one with: createdb --encoding UTF8 --locale C --template template0"
            )
        await connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    found, head = await connection.run_sync(_upgrade, database)
    if found != head:
        await _rederive(connection)
    return head


def _upgrade(connection: Connection, database: Database) -> tuple[str | None, str]:
    """Returns the revision that it found, and the one that it left."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    scripts = ScriptDirectory.from_config(config)
    head = str(scripts.get_current_head())
    found = MigrationContext.configure(connection).get_current_revision()
    if found == head:
        return found, head
    if found is None:
        if database.file and inspect(connection).get_table_names():
            raise Unsuitable("it holds another program's data")
    elif found in {script.revision for script in scripts.walk_revisions()}:
        database.claim()  # an older release may be running on it
        log.info("Upgrading the database from schema %s. A large one takes a few minutes", found)
    else:
        raise _too_new(f"schema {found}")
    command.upgrade(config, "head")
    return found, head


async def _rederive(connection: AsyncConnection) -> None:
    """Works out the derived rows afresh. No migration can, as only the last leaves rows that we can read."""
    async for batch in stored_races(connection):
        await execute(connection, statements(derived(None, race) for race in batch))


async def _require_known_formats(database: Database) -> None:
    # The log is most of the database, and an entry is never newer than its race.
    packed = [table for table in metadata.sorted_tables if "format" in table.c and table is not entries]
    async with database.transaction(long=True) as connection:
        for table in packed:
            if (newest := await connection.scalar(select(func.max(table.c.format))) or 0) > FORMAT:
                raise _too_new(f"row format {newest}")


def _too_new(evidence: str) -> Unsuitable:
    return Unsuitable(
        f"it was written by a newer release of Homestretch ({evidence}). "
        "Upgrade Homestretch, or restore a backup made by this release"
    )
