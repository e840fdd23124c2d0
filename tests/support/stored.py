"""Races put straight into a database, and what a database holds."""

from contextlib import asynccontextmanager

from sqlalchemy import event, select

from bot.records.race import Actor, Options
from bot.runtime.workers import Workers
from bot.store.database import Database
from bot.store.operations.migrate import migrate
from bot.store.races import RaceStore
from bot.store.schema import key_values, metadata
from bot.table.backend import Backend
from bot.table.timers import Clock
from engine.racefile import read_race
from tests.support.room import settings_for

COURSE = b'rules = "footrace"\ngoal = 100\n[[runners]]\nname = "Wren"\nlevel = 1\n'
COURSE += b"athletics = 5\nendurance = 5\nacrobatics = 5\n"


@asynccontextmanager
async def opened(url):
    database = Database(url)
    try:
        await migrate(database)
        yield database
    finally:
        await database.close()


async def add_race(database, number, guild_id=1):
    """A lobby whose id, and whose channel's, is `number`."""
    clock = Clock(lambda: 1_800_000_000.25, None)
    table = Backend(settings_for("sqlite:///unused"), database, RaceStore(database), Workers(0), clock).table
    return await table.create(Actor(7, guild_id, request=number), number, read_race(COURSE), Options())


async def contents(database):
    return {
        name: sorted(map(tuple, await database.rows(select(table))), key=repr)
        for name, table in metadata.tables.items()
    }


async def race_ids(url):
    async with opened(url) as database:
        return sorted(row[0] for row in (await contents(database))["races"])


def transactions_of(database):
    """A list that grows by one for each transaction from now on."""
    seen, write = [], database.write

    async def counted(statements):
        seen.extend(["write"] * bool(database.file))  # on PostgreSQL it is one of the engine's
        await write(statements)

    database.write = counted
    event.listen(database.engine.sync_engine, "begin", lambda _: seen.append("transaction"))
    return seen


async def read_value(database, key):
    rows = await database.rows(select(key_values.c.value).where(key_values.c.key == key))
    return rows[0].value if rows else None
