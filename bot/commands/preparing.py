"""Building a race in private, with the GM's panel, and opening it another day."""

from typing import Literal

import discord
from discord.app_commands import Range
from msgspec.structs import replace

from bot.board import components as ui
from bot.board.components import Form, Style, control_id
from bot.commands import courses, opening
from bot.commands.game_commands import commands_for
from bot.commands.panel import pages
from bot.commands.panel.showing import show
from bot.discord.call import Call
from bot.discord.routing import CommandOption, control, slash
from bot.records.race import Options
from bot.store.courses import SavedCourse
from bot.table.prepared import without_players
from engine import games
from engine.input.names import LONGEST_NAME
from engine.names import free_name
from engine.state import RaceState


def _presets() -> dict[str, tuple[str, RaceState]]:
    """Every game's lobbies, each with its label. A game's first is under the game's own key."""
    return {
        label if n else game: (label, lobby)
        for game in games.GAMES
        for n, (label, lobby) in enumerate(commands_for(game).presets().items())
    }


def _game_option() -> list[CommandOption]:
    return [CommandOption("game", Literal[tuple(_presets())], "Which race. Leave it out, and I ask")]


@slash(courses.course_group, "prepare", more_options=_game_option)
async def prepare(
    call: Call,
    title: Range[str, 1, 80] | None = None,
    file: discord.Attachment | None = None,
    game: str | None = None,
) -> None:
    """Build a race that nobody else can see, with its NPCs and secrets, to open another day.

    Args:
        title: The race's name
        file: A race file (.toml) to start from
    """
    if file:
        await _begin_titled(call, await opening.read_file(call, file), title)
        return
    if game:
        await _begin_titled(call, _presets()[game][1], title)
        return
    kinds = (ui.Item(key, label, chosen=not n) for n, (key, (label, _)) in enumerate(_presets().items()))
    fields = [
        ui.labelled("Which race?", ui.radio("game", kinds)),
        ui.field("title", "Its name", title or "", required=False, longest=LONGEST_NAME),
    ]
    await call.reply.ask(Form("Prepare a race", control_id("course-prepare"), fields))


@control("course-prepare", race=False)
async def prepare_typed(call: Call) -> None:
    await _begin_titled(call, _presets()[call.typed["game"]][1], call.typed.get("title", "").strip())


async def _begin_titled(call: Call, lobby: RaceState, title: str | None) -> None:
    await _begin(call, _titled(lobby, courses.course_name(title)) if title else lobby)


def _titled(lobby: RaceState, title: str) -> RaceState:
    """A title can suggest the scenery, and so the obstacles that are dealt."""
    titled: RaceState = games.rules_of(lobby).refreshed(replace(lobby, title=title))
    return titled


@control("panel-keep")
async def keep_for_later(call: Call) -> None:
    await _begin(call, without_players(await call.race_as_gm()), "A private copy is kept, with its NPCs.")


async def _begin(call: Call, lobby: RaceState, news: str = "") -> None:
    prepared = call.services.prepared
    taken = (each.name for each in await prepared.known_to(call.actor) if each.saver == call.actor.id)
    lobby = _titled(lobby, free_name(taken, lobby.title))
    await _keep_and_show(call, SavedCourse(str(call.actor.request), call.actor.id, lobby, private=True), news)


async def _keep_and_show(call: Call, course: SavedCourse, news: str) -> None:
    await call.services.prepared.keep(course, call.actor)
    call.race_id = course.id
    await show(call, await call.race(), news=news)


async def _course(call: Call) -> SavedCourse:
    return await call.services.prepared.own(call.race_id or 0, call.actor)


@control("course-pick", race=False)
async def pick(call: Call, _menu: str) -> None:
    call.race_id = int(call.picked[0])
    await show(call, await call.race())


@control("course-open")
async def open_here(call: Call) -> None:
    await call.open_race((await _course(call)).lobby, Options())


@control("course-manage")
async def manage(call: Call) -> None:
    course, race = await _course(call), await call.race()
    seen = "Only you can see it." if course.private else "Anyone here can open it, without your secrets."
    buttons = (
        pages.tap(race, "Rename", "course-rename"),
        pages.tap(
            race, "Share it" if course.private else "Make it private", "course-share", int(course.private)
        ),
        pages.tap(race, "Delete", "course-delete", style=Style.DANGER),
        pages.tap(race, "Back", "panel"),
    )
    await call.reply.replace([ui.text(course.name, seen), *ui.rows(*buttons)])


@control("course-rename")
async def ask_name(call: Call) -> None:
    course = await _course(call)
    field = ui.field("title", "Its name", course.name, longest=LONGEST_NAME)
    await call.reply.ask(Form("Rename", control_id("course-renamed", course.id), [field]))


@control("course-renamed")
async def rename(call: Call) -> None:
    course = await _course(call)
    lobby = _titled(course.lobby, courses.course_name(call.typed["title"]))
    await _keep_and_show(call, course._replace(lobby=lobby), "It is renamed.")


@control("course-share")
async def share(call: Call, shared: str) -> None:
    news = "Anyone here can now open it, without your secrets." if int(shared) else "Only you can see it now."
    await _keep_and_show(call, (await _course(call))._replace(private=not int(shared)), news)


@control("course-delete")
async def ask_to_delete(call: Call) -> None:
    course = await _course(call)
    confirm = ui.button("Delete", control_id("course-gone", course.id), Style.DANGER)
    back = ui.button("Keep it", control_id("panel", course.id))
    await call.reply.replace([ui.text(f"Delete {course.name} for good?"), *ui.rows(confirm, back)])
