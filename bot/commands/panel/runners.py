"""Changing who runs, and choosing for them, from the panel."""

from functools import partial

from bot.board import components as ui
from bot.board.components import Form, Item, control_id
from bot.commands import entering, npcs
from bot.commands.game_commands import commands_of
from bot.commands.panel import pages
from bot.commands.panel.showing import act_and_show, change_and_show, require_turn, show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.table import access, hosting
from bot.table.draft import Draft
from engine import queries
from engine.actions import Withdraw
from engine.characters import speed_text
from engine.creatures import known_creature
from engine.input.numbers import whole_number

# A form cannot suggest as one types, so it lists those that are asked for most.
USUAL_CREATURES = (
    "Guard", "Bandit", "Goblin", "Kobold", "Wolf", "Dire Wolf", "Worg", "Mastiff", "Boar", "Brown Bear",
    "Owlbear", "Ogre", "Troll", "Skeleton", "Zombie", "Giant Spider", "Cultist", "Scout", "Spy", "Knight",
    "Riding Horse", "Griffon", "Allosaurus", "Tyrannosaurus Rex", "Young Red Dragon",
)  # fmt: skip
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
    await show(call, await call.race_as_gm(), partial(pages.runner, runner_id=call.picked[0]))


@control("panel-npcs")
async def ask_npcs(call: Call) -> None:
    race = await call.race_as_gm()
    access.require_live(race)
    usual = (Item(name, name, speed_text(known_creature(name))) for name in USUAL_CREATURES)
    fields = [
        ui.labelled("A creature", ui.optional(ui.select("creature", "Pick one, or type below", usual))),
        ui.field(
            "names",
            "Or any names",
            "",
            "With commas between, such as: 2 owlbears, Old Nan. Leave both empty and I name them",
            required=False,
            longest=2000,
        ),
        ui.field("count", "How many of each?", 1),
        ui.labelled("Temperament", ui.radio("temperament", TEMPERAMENTS)),
    ]
    if teams := commands_of(race.game).teams(race.game):
        fields.append(ui.labelled("For whom?", ui.optional(ui.select("team", "The other side", teams))))
    await call.reply.ask(Form("Add NPCs", control_id("panel-npcs-typed", race.id), fields))


@control("panel-npcs-typed")
async def add_npcs(call: Call) -> None:
    await call.race_as_gm()
    typed = call.typed
    count = whole_number(typed["count"], 1, npcs.MOST_OF_EACH, "x", "each")
    names = ",".join([*typed.get("creature", ()), typed.get("names", "")])
    edit = npcs.add(names, count, typed["temperament"], "".join(typed.get("team", ())) or None, {})
    await change_and_show(call, edit)


@control("panel-add")
async def add_player(call: Call) -> None:
    await call.race_as_gm()
    edit = await entering.player(call, call.people(call.picked)[0])
    await change_and_show(call, edit, page=pages.runners)


@control("panel-substitute")
async def substitute(call: Call, runner: str) -> None:
    await call.race_as_gm()
    edit = await entering.substitute(call, runner, call.people(call.picked)[0])
    await change_and_show(call, edit, page=pages.runners)


@control("panel-act")
async def choose_for(call: Call, runner: str, moment: str, _menu: str = "") -> None:
    def choose(draft: Draft) -> str:
        access.require_gm(draft.race, draft.actor)
        game = draft.race.game
        now = next((each.moment for each in queries.decisions(game) if each.runner == runner), "")
        require_turn(draft.race, moment, now)
        return f"{queries.names(game)[runner]}: {hosting.choose_for(draft, runner, call.picked[0]).label}."

    await change_and_show(call, choose)


@control("panel-remove")
async def remove(call: Call, runner: str) -> None:
    name = queries.names((await call.race_as_gm()).game).get(runner, "That runner")
    await act_and_show(call, Withdraw(runner), f"{name} is out of the race.", pages.runners)
