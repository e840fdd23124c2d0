"""/course save, list and delete."""

from collections.abc import Awaitable, Callable

from discord.app_commands import Range
from msgspec.structs import replace

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import MENU_OPTIONS, Item, control_id
from bot.board.text import clip
from bot.commands import lookup
from bot.commands.confirming import ask_first
from bot.commands.game_commands import commands_for
from bot.discord.call import Call
from bot.discord.routing import control, group, slash
from bot.store.courses import SavedCourse
from bot.table.prepared import GONE, Namesake, require_may_delete, without_players
from engine import games, queries
from engine.errors import BadInput, Refusal, quoted
from engine.input.names import clean_name, name_key

BUILT_IN = ("default", "rolled")  # a game's `course` option may offer these besides
NONE_YET = (
    "There is no saved course here. /course prepare builds one in private, and /course save keeps a race's."
)

course_group = group("course", "Prepared races, and courses saved on this server", for_gm=True)


def names_for(game: str, *built_in: str) -> Callable[[Call], Awaitable[list[str]]]:
    """Completes a `course` option."""

    async def names(call: Call) -> list[str]:
        return [*built_in, *(course.name for course in await _courses(call) if course.game == game)]

    return names


def course_name(typed: str) -> str:
    if name_key(name := clean_name(typed)) in BUILT_IN:
        raise BadInput(f"{quoted(name)} is the name of a built-in course. Choose another.")
    return name


async def _courses(call: Call) -> list[SavedCourse]:
    return await call.services.prepared.known_to(call.actor)


async def named(call: Call, name: str) -> SavedCourse:
    """The course of that name, the caller's own before another's. Only their own has its secrets."""
    if not (courses := await _courses(call)):
        raise Refusal(NONE_YET)
    same = next((course for course in courses if name_key(course.name) == name_key(name)), None)
    key = same.key if same else lookup.find("course", name, {course.name: course.key for course in courses})
    return next(course for course in courses if course.key == key)


async def _deletable(call: Call) -> list[str]:
    return [each.name for each in await _courses(call) if call.actor.moderator or each.saver == call.actor.id]


@slash(course_group, "save")
async def save(call: Call, name: Range[str, 1, 80]) -> None:
    """Share this race's course and NPCs, for anyone on the server to start from.

    Args:
        name: What to call it
    """
    race = await call.race_as_gm()
    lobby = replace(without_players(race), title=course_name(name))
    try:
        await _share(call, SavedCourse(str(call.actor.request), call.actor.id, lobby, private=False))
    except Namesake as clash:
        old = clash.course
        question = (
            f"You already have a {games.rules_for(old.game).name} named {quoted(old.name)}. Replace it?"
        )
        await ask_first(call, "Replace it", control_id("course-replace", race.id, old.id), question)


@control("course-replace")
async def replace_saved(call: Call, course_id: str) -> None:
    race = await call.race_as_gm()
    old = await call.services.prepared.own(int(course_id), call.actor)
    await _share(call, old._replace(lobby=replace(without_players(race), title=old.name), private=False))


async def _share(call: Call, course: SavedCourse) -> None:
    await call.services.prepared.keep(course, call.actor)
    opener = commands_for(course.game).opens_with
    said = f"{course.name} is saved, for anyone to open with the course option of /{opener}."
    if queries.public(course.lobby) != course.lobby:
        said += " Its hidden obstacles and secret DCs apply only when you open the race."
    private = ui.button("Make it private", control_id("course-share", course.id, 0))
    await call.reply.replace([ui.text(said), *ui.rows(private)])


@slash(course_group, "list")
async def show(call: Call) -> None:
    """See your prepared races, to open or change one, and the courses shared on this server."""
    if not (courses := await _courses(call)):
        raise Refusal(NONE_YET)
    lines, own = [], []
    for course in courses:
        rules = games.rules_of(course.lobby)
        summary = clip(f"{rules.name} · {rules.course_name(course.lobby)}", 70)
        whose = "only you can see it" if course.private else md.mention(course.saver)
        lines.append(md.lines(md.bold(clip(course.name, 40)) + " · " + whose, md.small(summary)))
        own += [Item(str(course.id), course.name, summary)] * (course.saver == call.actor.id)
    menus = (
        ui.menu(control_id("course-pick", first), "Open or change one of yours", own[first:])
        for first in range(0, len(own), MENU_OPTIONS)
    )
    await call.reply.show([ui.text(md.fit(lines, ui.MESSAGE_TEXT)), *menus])


@slash(course_group, "delete", name=_deletable)
async def delete(call: Call, name: str) -> None:
    """Delete a course that you saved. Members with Manage Server can delete any shared one.

    Args:
        name: Which
    """
    course = await named(call, name)
    require_may_delete(course, call.actor)
    await ask_first(call, "Delete", control_id("course-gone", course.id), f"Delete {course.name} for good?")


@control("course-gone", race=False)
async def delete_confirmed(call: Call, course_id: str) -> None:
    course = next((each for each in await _courses(call) if each.id == int(course_id)), None)
    if course is None:
        raise Refusal(GONE)
    await call.services.prepared.delete(course, call.actor)
    await call.reply.confirm(f"{course.name} is deleted. Races that started from it are unchanged.")
