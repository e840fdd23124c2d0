"""The courses saved on a server: shared ones, and those that a GM has prepared in private."""

from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from bot.records.race import Actor
from bot.store.codec import FORMAT, pack, unpack
from bot.store.database import Database
from bot.store.schema import courses
from engine import games, queries
from engine.state import RaceState


class SavedCourse(NamedTuple):
    key: str  # unique on its server, and kept when it is renamed
    saver: int
    lobby: RaceState  # for anyone but its saver, without hidden obstacles and secret DCs
    private: bool

    @property
    def id(self) -> int:
        """Stands for it in controls. It is negative, so it is no race's."""
        return -1 - int(sha256(self.key.encode()).hexdigest()[:14], 16)

    @property
    def name(self) -> str:
        return self.lobby.title

    @property
    def game(self) -> str:
        return games.rules_of(self.lobby).key


async def saved_courses(database: Database, viewer: Actor) -> list[SavedCourse]:
    """Those that the viewer may know of, as they may know them. Their own come first, and then by name."""
    mine = courses.c.user_id == viewer.id
    query = select(courses).where(courses.c.guild_id == viewer.guild_id, mine | ~courses.c.private)
    found = ((row, unpack(RaceState, row.body)) for row in await database.rows(query))
    known = (
        SavedCourse(
            row.key, row.user_id, lobby if row.user_id == viewer.id else queries.public(lobby), row.private
        )
        for row, lobby in found
    )
    return sorted(known, key=lambda course: (course.saver != viewer.id, course.name.casefold()))


async def save_course(database: Database, guild_id: int, course: SavedCourse) -> None:
    """Stores it in place of any with its key."""
    row = {
        "guild_id": guild_id,
        "key": course.key,
        "name": course.name,
        "user_id": course.saver,
        "rules": course.game,
        "private": course.private,
        "format": FORMAT,
        "body": pack(course.lobby),
    }
    async with database.transaction() as connection:
        await connection.execute(delete(courses).filter_by(guild_id=guild_id, key=course.key))
        await connection.execute(insert(courses), row)


async def delete_course(database: Database, guild_id: int, course: SavedCourse) -> None:
    async with database.transaction() as connection:
        await connection.execute(delete(courses).filter_by(guild_id=guild_id, key=course.key))
