"""Changing who runs, and choosing for them, from the panel."""

from functools import partial

from bot.board import components as ui
from bot.board.components import Form, Item, control_id
from bot.commands import entering
from bot.commands.game_commands import commands_of
from bot.commands.panel import pages
from bot.commands.panel.showing import act_and_show, change_and_show, require_turn, show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.table import access, hosting
from bot.table.draft import Draft
from engine import queries
from engine.actions import Withdraw
from engine.input.numbers import whole_number

TEMPERAMENTS = (
    Item("best", "Plays the odds", chosen=True),
    Item("cautious", "Cautious"),
    Item("reckless", "Reckless"),
)


@control("panel-runners")
async def show_runners(call: Call, first: str) -> None:
    await show(call, await call.race_as_gm(), partial(pages.runners, first=int(first)))


@control("panel-runner")
async def show_runner(call: Call, _menu: str) -> None:
    await show(call, await call.race_as_gm(), partial(pages.runner, member_id=call.picked[0]))


@control("panel-npcs")
async def ask_npcs(call: Call) -> None:
    race = await call.race_as_gm()
    access.require_live(race)
    fields = [
        ui.field(
            "names",
            "Names",
            "",
            "With commas between. Leave it empty and I name them",
            required=False,
            longest=2000,
        ),
        ui.field("count", "How many of each?", 1, "They are an even match for the players"),
        ui.labelled("Temperament", ui.radio("temperament", TEMPERAMENTS)),
    ]
    if teams := commands_of(race.game).teams(race.game):
        fields.append(ui.labelled("For whom?", ui.optional(ui.select("team", "The other side", teams))))
    await call.reply.ask(Form("Add NPCs", control_id("panel-npcs-typed", race.id), fields))


@control("panel-npcs-typed")
async def add_npcs(call: Call) -> None:
    await call.race_as_gm()
    typed = call.typed
    count, team = (
        whole_number(typed["count"], 1, entering.MOST_NPCS, "x", "each"),
        "".join(typed.get("team", ())) or None,
    )
    edit = entering.npcs(typed.get("names", ""), count, typed["temperament"], team)
    await change_and_show(call, edit, lambda change: change.result)


@control("panel-add")
async def add_player(call: Call) -> None:
    await call.race_as_gm()
    edit = await entering.player(call, call.people(call.picked)[0])
    await change_and_show(call, edit, lambda change: change.result, pages.runners)


@control("panel-substitute")
async def substitute(call: Call, runner: str) -> None:
    await call.race_as_gm()
    edit = await entering.substitute(call, runner, call.people(call.picked)[0])
    await change_and_show(call, edit, lambda change: change.result, pages.runners)


@control("panel-act")
async def choose_for(call: Call, runner: str, moment: str, _menu: str = "") -> None:
    def choose(draft: Draft) -> str:
        access.require_gm(draft.race, draft.actor)
        game = draft.race.game
        now = next((each.moment for each in queries.decisions(game) if each.runner == runner), "")
        require_turn(draft.race, moment, now)
        return f"{queries.names(game)[runner]}: {hosting.choose_for(draft, runner, call.picked[0]).label}."

    await change_and_show(call, choose, lambda change: change.result)


@control("panel-remove")
async def remove(call: Call, runner: str) -> None:
    name = queries.names((await call.race_as_gm()).game).get(runner, "That runner")
    await act_and_show(call, Withdraw(runner), f"{name} is out of the race.", pages.runners)
