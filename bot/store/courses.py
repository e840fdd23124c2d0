"""The courses saved on a server."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select

from bot.records.race import Actor
from bot.store.codec import FORMAT, pack, unpack_state
from bot.store.database import Database
from bot.store.schema import courses
from engine import games, queries
from engine.state import RaceState


class Course(NamedTuple):
    name: str
    saver: int
    lobby: RaceState  # for anyone but its saver, without hidden obstacles and secret DCs

    @property
    def game(self) -> str:
        return games.rules_of(self.lobby).key


async def saved_courses(database: Database, viewer: Actor) -> list[Course]:
    """Those of the viewer's server, by name, as the viewer may know them."""
    query = select(courses).where(courses.c.guild_id == viewer.guild_id).order_by(courses.c.key)
    found = ((row, unpack_state(row.body)) for row in await database.rows(query))
    return [
        Course(row.name, row.user_id, lobby if row.user_id == viewer.id else queries.public(lobby))
        for row, lobby in found
    ]


async def save_course(database: Database, guild_id: int, course: Course) -> None:
    """In place of any of that name."""
    row = {
        "guild_id": guild_id,
        "key": course.name.casefold(),
        "name": course.name,
        "user_id": course.saver,
        "rules": course.game,
        "format": FORMAT,
        "body": pack(course.lobby),
    }
    async with database.transaction() as connection:
        await connection.execute(delete(courses).filter_by(guild_id=guild_id, key=row["key"]))
        await connection.execute(insert(courses), row)


async def delete_course(database: Database, guild_id: int, name: str) -> None:
    async with database.transaction() as connection:
        await connection.execute(delete(courses).filter_by(guild_id=guild_id, key=name.casefold()))
