"""Courses saved on a server, for anyone to start a race from."""

from collections.abc import Awaitable, Callable

from discord.app_commands import Range
from msgspec.structs import replace

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.text import clip
from bot.commands import lookup
from bot.commands.game_commands import commands_for
from bot.discord.call import Call
from bot.discord.routing import group, slash
from bot.store.courses import Course, delete_course, save_course, saved_courses
from engine import games, queries
from engine.errors import BadInput, Refusal, quoted
from engine.input.names import clean_name

MOST_COURSES = 25
BUILT_IN = ("default", "rolled")  # what /relay new offers besides
NONE_YET = "This server has no saved course. A race's GM saves its course with /course save."

course_group = group("course", "Courses saved on this server", for_gm=True)


def names_for(game: str, *built_in: str) -> Callable[[Call], Awaitable[list[str]]]:
    """Completes a `course` option."""

    async def names(call: Call) -> list[str]:
        return [*built_in, *(course.name for course in await _courses(call) if course.game == game)]

    return names


async def _courses(call: Call) -> list[Course]:
    return await saved_courses(call.services.database, call.actor)


async def named(call: Call, name: str) -> Course:
    """It has the course's secrets only if the caller saved it."""
    courses = {course.name.casefold(): course for course in await _courses(call)}
    if not courses:
        raise Refusal(NONE_YET)
    keys = {course.name: key for key, course in courses.items()}
    return courses.get(name.casefold()) or courses[lookup.find("course", name, keys)]


def _may_delete(call: Call, course: Course) -> bool:
    return call.actor.moderator or course.saver == call.actor.id


async def _deletable(call: Call) -> list[str]:
    return [course.name for course in await _courses(call) if _may_delete(call, course)]


@slash(course_group, "save")
async def save(call: Call, name: Range[str, 1, 80]) -> None:
    """Save the course of this channel's race, for anyone on the server to start from (GM).

    Args:
        name: What to call it. A name that you have used before replaces that course
    """
    game = (await call.race_as_gm()).game
    name = clean_name(name)
    if name.casefold() in BUILT_IN:
        raise BadInput(f"{quoted(name)} is the name of a built-in course. Choose another.")
    course = Course(name, call.actor.id, replace(games.rules_of(game).course(game), title=name))
    async with call.table.lock(call.actor.guild_id):
        savers = {each.name.casefold(): each.saver for each in await _courses(call)}
        if savers.get(name.casefold(), call.actor.id) != call.actor.id:
            raise Refusal(f"Someone else has saved a course named {quoted(name)}. Choose another name.")
        if len(savers.keys() | {name.casefold()}) > MOST_COURSES:
            raise Refusal(f"A server keeps at most {MOST_COURSES} courses. Make room with /course delete.")
        await save_course(call.services.database, call.actor.guild_id, course)
    verb = "replaced" if name.casefold() in savers else "saved"
    said = (
        f"{name} is {verb}. Start from it with the course option of /{commands_for(course.game).opens_with}."
    )
    if queries.public(course.lobby) != course.lobby:
        said += " Its hidden obstacles and secret DCs apply only when you open the race."
    await call.reply.tell(said)


@slash(course_group, "list")
async def show(call: Call) -> None:
    """See the courses saved on this server."""
    courses = await _courses(call)
    if not courses:
        raise Refusal(NONE_YET)
    lines = []
    for course in courses:
        rules = games.rules_of(course.lobby)
        summary = clip(f"{rules.name} · {rules.course_name(course.lobby)}", 70)
        lines.append(
            md.lines(md.bold(clip(course.name, 40)) + " · " + md.mention(course.saver), md.small(summary))
        )
    await call.reply.show([ui.text(md.fit(lines, ui.MESSAGE_TEXT))])


@slash(course_group, "delete", name=_deletable)
async def delete(call: Call, name: str) -> None:
    """Delete a course that you saved. Members with Manage Server can delete any.

    Args:
        name: Which
    """
    async with call.table.lock(call.actor.guild_id):
        course = await named(call, name)
        if not _may_delete(call, course):
            raise Refusal("Only whoever saved a course, and members with Manage Server, can delete it.")
        await delete_course(call.services.database, call.actor.guild_id, course.name)
    await call.reply.tell(f"{course.name} is deleted. Races that started from it are unchanged.")
