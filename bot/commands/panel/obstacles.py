"""Adding, moving and clearing obstacles from the panel."""

from collections.abc import Mapping
from typing import Any

from bot.board import components as ui
from bot.board.components import Form, Item, control_id
from bot.commands.game_commands import ObstacleRequest, commands_of
from bot.commands.panel import pages
from bot.commands.panel.showing import act_and_show, change_and_show, show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.records.race import Race
from bot.table import access, playing
from bot.table.draft import Draft
from engine.errors import Refusal
from engine.input.names import LONGEST_DESCRIPTION, LONGEST_NAME
from engine.input.numbers import whole_number
from engine.input.validation import blaming
from engine.skills import DCS

MOST_CHECKS = 3
SECRECY = (
    Item("hidden", "Hidden", "Players learn of it at its first roll"),
    Item("secret_dc", "Secret DC", "Players see the roll and the outcome, but not the DC"),
)


@control("panel-course")
async def show_course(call: Call) -> None:
    await show(call, await call.race_as_gm(), pages.course)


@control("panel-obstacle")
async def ask_obstacle(call: Call) -> None:
    race = await call.race_as_gm()
    access.require_live(race)
    commands = commands_of(race.game)
    hint = "Leave the whole form empty, and I pick one. A second line describes it"
    skills = (Item(each, each) for each in commands.obstacle_skills)
    checks = ui.optional(ui.select("skill", "The usual check", skills, most=MOST_CHECKS))
    fields = [
        ui.field("name", "What is it?", "", hint, required=False, longest=LONGEST_NAME + LONGEST_DESCRIPTION),
        commands.obstacle_place(race.game),
        ui.labelled("What does it test?", checks, "Pick two, and each runner rolls their better one"),
        ui.field("dc", "DC", "", "Empty: the usual one for this party", required=False),
        ui.labelled("Secrecy", ui.checkboxes("secrecy", SECRECY)),
    ]
    await call.reply.ask(Form("An obstacle", control_id("panel-obstacle-typed", race.id), fields))


@control("panel-obstacle-typed")
async def drop_obstacle(call: Call) -> None:
    await call.race_as_gm()
    typed = call.typed
    secrecy, skill = typed.pop("secrecy", ()), " or ".join(typed.pop("skill", ())) or None
    given = {key: text for key, value in typed.items() if (text := "".join(value).strip())}
    name, _, description = given.pop("name", "").partition("\n")
    with blaming("DC"):
        dc = whole_number(given.pop("dc"), *DCS, "DC") if "dc" in given else None
    request = ObstacleRequest(name, skill, dc, "hidden" in secrecy, "secret_dc" in secrecy, description)
    await change_and_show(call, lambda draft: drop(draft, request, given))


def drop(draft: Draft, request: ObstacleRequest, own: Mapping[str, Any]) -> str:
    """Puts an obstacle on the course, and says which, as it may have been dealt."""
    before, commands = draft.race.game, commands_of(draft.race.game)
    playing.act(draft, commands.drop(before, request, own))
    known = {each.value for each in commands.obstacles(before)}
    new = (f"{each.label}." for each in commands.obstacles(draft.race.game) if each.value not in known)
    return f"The obstacle is in place{', and hidden' * request.hidden}. {next(new, '')}".strip()


def _obstacle(race: Race, value: str) -> Item:
    for item in commands_of(race.game).obstacles(race.game):
        if item.value == value:
            return item
    raise Refusal("That obstacle is no longer there. Tap Course to see those that are.")


@control("panel-obstacle-page")
async def show_obstacle(call: Call, _menu: str) -> None:
    await show(
        call, await call.race_as_gm(), lambda race: pages.obstacle(race, _obstacle(race, call.picked[0]))
    )


@control("panel-move")
async def ask_place(call: Call, value: str) -> None:
    race = await call.race_as_gm()
    obstacle = _obstacle(race, value)
    field = ui.field("to", "Where to?", "", obstacle.description)
    await call.reply.ask(Form(obstacle.label, control_id("panel-moved", race.id, value), [field]))


@control("panel-moved")
async def move_obstacle(call: Call, value: str) -> None:
    game = (await call.race_as_gm()).game
    action = commands_of(game).move(game, value, call.typed["to"])
    await act_and_show(call, action, "It is moved.", pages.course)


@control("panel-clear")
async def clear_obstacle(call: Call, value: str) -> None:
    race = await call.race_as_gm()
    news = f"Cleared. {_obstacle(race, value).label}"
    await act_and_show(call, commands_of(race.game).move(race.game, value, None), news, pages.course)
