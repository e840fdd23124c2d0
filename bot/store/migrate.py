"""Brings a database up to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.store.database import Database, StoreError


async def migrate(database: Database) -> str:
    """Creates or upgrades the schema, all or nothing, and returns its revision."""
    if database.file:
        try:
            database.file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"its folder cannot be made: {error.strerror}") from error
    async with database.transaction() as connection:
        if database.file:  # sqlite3 would not begin a transaction for a change of schema
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        return await connection.run_sync(_upgrade)


def _upgrade(connection: Connection) -> str:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    scripts = ScriptDirectory.from_config(config)
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in {script.revision for script in scripts.walk_revisions()}:
        raise StoreError(
            f"it was written by a newer release of Homestretch (schema {found}). "
            "Upgrade Homestretch, or restore a backup made by this release"
        )
    command.upgrade(config, "head")
    return str(scripts.get_current_head())
