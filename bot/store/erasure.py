"""The reads and writes that delete a person's data, or a server's."""

from collections.abc import Mapping

from sqlalchemy import bindparam, delete, select, update

from bot.records.log import Entry
from bot.records.race import NOBODY, Race
from bot.store.codec import FORMAT, pack, unpack
from bot.store.database import Database
from bot.store.database.statements import execute
from bot.store.derived import derived
from bot.store.packed import unpack_log
from bot.store.races import Conflict, race_row
from bot.store.schema import characters, courses, entries, people, races, results, stakes
from bot.store.writes import statements
from engine import queries
from engine.state import RaceState

# Other servers' turns are saved between one batch and the next.
RACES_IN_A_BATCH = 50


async def races_of(database: Database, user: int) -> dict[tuple[int, int], set[int]]:
    """The races that hold a person's id, by server and channel."""
    query = select(races.c.id, races.c.guild_id, races.c.channel_id).join(
        people, people.c.race_id == races.c.id
    )
    found: dict[tuple[int, int], set[int]] = {}
    for race_id, guild_id, channel_id in await database.rows(query.where(people.c.user_id == user)):
        found.setdefault((guild_id, channel_id), set()).add(race_id)
    return found


async def races_since(database: Database, guild_id: int, channel_id: int, first: int) -> list[int]:
    query = select(races.c.id).filter_by(guild_id=guild_id, channel_id=channel_id).where(races.c.id >= first)
    return [row.id for row in await database.rows(query.order_by(races.c.id))]


async def opening_entry(database: Database, race_id: int) -> Entry | None:
    rows = await database.rows(select(entries.c.body).filter_by(race_id=race_id, number=1))
    return unpack_log(rows[0])[0] if rows else None


async def rewrite_race(database: Database, before: Race, after: Race, changed: Mapping[int, bytes]) -> None:
    """Replaces a snapshot and these bodies of its log, on condition that the stored race is `before`."""
    bodies = [{"entry": number, "format": FORMAT, "body": body} for number, body in changed.items()]
    async with database.transaction() as connection:
        unmoved = update(races).filter_by(id=before.id, version=before.version)
        if not (await connection.execute(unmoved, race_row(after))).rowcount:
            raise Conflict
        if bodies:
            await connection.execute(
                update(entries).filter_by(race_id=before.id, number=bindparam("entry")), bodies
            )
        await execute(connection, statements([derived(None, after)]))


async def delete_belongings(database: Database, user: int) -> None:
    """Their characters and private courses go. Shared courses stay, as everyone else knew them."""
    async with database.transaction() as connection:
        await connection.execute(delete(characters).filter_by(user_id=user))
        await connection.execute(delete(courses).filter_by(user_id=user, private=True))
        for row in (await connection.execute(select(courses).filter_by(user_id=user))).all():
            orphaned = {"user_id": NOBODY, "body": pack(queries.public(unpack(RaceState, row.body)))}
            await connection.execute(update(courses).filter_by(guild_id=row.guild_id, key=row.key), orphaned)


async def delete_some_races(database: Database, guild_id: int) -> list[int]:
    """Deletes one batch of a server's races, and returns their ids."""
    batch = select(races.c.id).filter_by(guild_id=guild_id).limit(RACES_IN_A_BATCH).with_for_update()
    async with database.transaction() as connection:
        ids = list(await connection.scalars(batch))
        await connection.execute(delete(races).where(races.c.id.in_(ids)))
        for table in (entries, people, results, stakes):
            await connection.execute(delete(table).where(table.c.race_id.in_(ids)))
    return ids


async def delete_courses(database: Database, guild_id: int) -> None:
    async with database.transaction() as connection:
        await connection.execute(delete(courses).filter_by(guild_id=guild_id))


async def flush(database: Database) -> None:
    """Empties SQLite's write-ahead log, which holds earlier copies of the rows."""
    if database.file:
        async with database.transaction() as connection:
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
