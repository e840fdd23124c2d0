"""Saved courses, which their savers can work on as if each were a lobby that nobody else can see."""

import inspect
from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

from msgspec.structs import replace

from bot.records.race import NOBODY, Actor, Race
from bot.store.courses import SavedCourse, delete_course, save_course, saved_courses
from bot.store.database import Database
from bot.table.draft import Draft
from bot.table.locks import Locks
from bot.table.service import Change
from bot.table.undo import new_seed
from engine import games, queries, reducer
from engine.actions import Withdraw
from engine.dice import SeededDice
from engine.errors import Refusal, quoted
from engine.input.names import name_key
from engine.state import RaceState

T = TypeVar("T")

MOST_COURSES = 25  # shared on a server, and likewise private to a person
GONE = "You have no such course here. /course list shows the ones that you have."


class Namesake(Refusal):
    """The saver has another course of that name."""

    def __init__(self, course: SavedCourse) -> None:
        super().__init__(f"You already have a course named {quoted(course.name)}. Choose another name.")
        self.course = course


def without_players(race: Race) -> RaceState:
    """A lobby for a race's course, with the NPCs that it had at the start and nobody's own character."""
    rules = games.rules_of(race.game)
    lobby = rules.rematch(replace(race.game, deal=0))  # which keeps the obstacles that were dealt
    members = queries.members(lobby).values()
    personal = [member.id for member in members if not (member.npc or member.id in race.from_file)]
    for lane in (*personal, *race.latecomers):
        if reducer.allows(lobby, Withdraw(lane)):  # they may be gone already
            lobby, _ = reducer.apply(lobby, Withdraw(lane), SeededDice(*race.seeds))
    return rules.rematch(lobby)


def require_may_delete(course: SavedCourse, actor: Actor) -> None:
    if not (actor.moderator or course.saver == actor.id):
        raise Refusal("Only whoever saved a course, and members with Manage Server, can delete it.")


class PreparedRaces:
    """`race` and `change` are as the table's, so the GM's panel works on either."""

    def __init__(self, database: Database, locks: Locks) -> None:
        self._database = database
        self._locks = locks

    async def known_to(self, actor: Actor) -> list[SavedCourse]:
        return await saved_courses(self._database, actor)

    async def own(self, course_id: int, actor: Actor) -> SavedCourse:
        for course in await self.known_to(actor):
            if course.id == course_id and course.saver == actor.id:
                return course
        raise Refusal(GONE)

    async def race(self, race_id: int, actor: Actor) -> Race:
        return _as_race(await self.own(race_id, actor), actor)

    async def change(
        self, race_id: int, actor: Actor, edit: Callable[[Draft], Awaitable[T]] | Callable[[Draft], T]
    ) -> Change[T]:
        async with self._locks.server(actor.guild_id):
            course = await self.own(race_id, actor)
            draft = Draft(_as_race(course, actor), actor, now=0)
            result = edit(draft)
            if inspect.isawaitable(result):
                result = await result
            if draft.race.game.phase != "lobby" or draft.race.seats:
                raise Refusal("This race is only being prepared. Open it in a channel first.")
            await save_course(self._database, actor.guild_id, course._replace(lobby=draft.race.game))
        return Change(draft.race, False, False, cast(T, result))

    async def keep(self, course: SavedCourse, actor: Actor) -> None:
        """Saves a new course, or a change to the name or the privacy of the one with its key."""
        async with self._locks.server(actor.guild_id):
            others = [each for each in await self.known_to(actor) if each.key != course.key]
            for other in (each for each in others if name_key(each.name) == name_key(course.name)):
                if other.saver == actor.id:
                    raise Namesake(other)
                if not course.private:
                    raise Refusal(
                        f"Someone else has saved a course named {quoted(course.name)}. Choose another name."
                    )
            if sum(each.private == course.private for each in others) >= MOST_COURSES:
                whose = "You keep" if course.private else "A server keeps"
                kind = "private" if course.private else "shared"
                raise Refusal(
                    f"{whose} at most {MOST_COURSES} {kind} courses. Make room with /course delete."
                )
            await save_course(self._database, actor.guild_id, course)

    async def delete(self, course: SavedCourse, actor: Actor) -> None:
        require_may_delete(course, actor)
        async with self._locks.server(actor.guild_id):
            await delete_course(self._database, actor.guild_id, course)


def _as_race(course: SavedCourse, actor: Actor) -> Race:
    return Race(
        id=course.id,
        guild_id=actor.guild_id,
        channel_id=NOBODY,
        game=course.lobby,
        seeds=(new_seed(),),
        gm=actor.id,
    )
