"""The commands that belong to the chase alone. Obstacles, NPCs and standing orders are the foot race's."""

from functools import partial
from typing import Any, ClassVar, Literal

from discord.app_commands import Range

from bot.board.components import Component, Form, Item, button, control_id, field
from bot.commands import courses, opening
from bot.commands.panel import pages
from bot.commands.panel.showing import act_and_show, change_and_show
from bot.discord.call import Call
from bot.discord.routing import CommandOption, control, group, slash
from bot.games.footrace.commands import mounts
from bot.games.footrace.commands.game_commands import FootRaceCommands
from bot.games.footrace.commands.new import course_keys, deal_for
from bot.table import access, playing
from bot.table.draft import Draft
from engine import queries, reducer
from engine.actions import Action
from engine.chase import file as chase_file
from engine.chase.sides import HAZARD, AddRival, ChangeSide, RenameHazard
from engine.chase.state import Chase
from engine.errors import Refusal
from engine.input.names import LONGEST_NAME, clean_name

PRESETS = {
    "flee": "Chase: the players flee",
    "pursue": "Chase: the players pursue",
    "boulder": "Chase: outrun a boulder",
}
SIDES = (
    Item("quarry", "Quarry", "They flee"),
    Item("pursuer", "Pursuers", "They give chase"),
    Item(HAZARD, "A hazard", "It pursues at a fixed pace, like a boulder or a flood"),
)


class ChaseCommands(FootRaceCommands[Chase]):
    opens_with = "chase new"
    options: ClassVar = {
        **FootRaceCommands.options,
        "race autopilot": [
            *FootRaceCommands.options["race autopilot"],
            CommandOption("help", bool, "Chase: help a friend who is behind, whenever you can"),
        ],
    }

    def presets(self) -> dict[str, Chase]:
        return {label: chase_file.preset(name, {}) for name, label in PRESETS.items()}

    def teams(self, state: Chase, runner: str = "") -> list[Item]:
        own = runner and ("quarry" if runner in state.quarry else "pursuer")
        return [each._replace(chosen=each.value == own) for each in SIDES]

    def panel_buttons(self, state: Chase, race_id: int, runner: str = "") -> list[Component]:
        if state.hazard(runner):
            return [button("Rename", control_id("hazard-rename", race_id, runner))]
        buttons = super().panel_buttons(state, race_id, runner)
        if not (runner and reducer.allows(state, ChangeSide(runner))):
            return buttons
        other = "pursuer" if state.side_of(state.runner(runner)) == "quarry" else "quarry"
        label = "Change side: " + ("pursue" if other == "pursuer" else "flee")
        return [button(label, control_id("panel-side", race_id, runner, other)), *buttons]

    def rival(self, state: Chase) -> Action:
        return AddRival()


@slash(
    group("chase", "Open a chase"),
    "new",
    for_gm=True,
    course=courses.names_for("chase"),
    mount=mounts.suggestions,
    more_options=opening.shared_options("chase"),
)
async def new(
    call: Call,
    preset: Literal["flee", "pursue", "boulder"] | None = None,
    course: Range[str, 1, 80] | None = None,
    goal: Range[int, 10, 2000] | None = None,
    gap: Range[int, 1, 2000] | None = None,
    hurdles: Range[str, 1, 1000] | None = None,
    tailwind: Range[int, 0, 30] | None = None,
    mount: Range[str, 1, 80] | None = None,
    **shared: Any,
) -> None:
    """Open a lobby for a chase: flee the guards, run down a thief or outrun a boulder.

    Args:
        preset: Whether the players flee (the default), pursue, or run from a boulder
        course: A course saved on this server
        goal: The yards to safety. The default is 150
        gap: The quarry's head start in yards. The default fits the players
        hurdles: The yards at which plain hurdles stand, in place of the two obstacles that are dealt
        mount: What everyone rides: a creature, or a kind to be dealt, such as horses
        tailwind: A bonus to every check. The default fits the players
    """
    keys = course_keys(hurdles, goal=goal, gap=gap, tailwind=tailwind, mounts=mount)
    build = partial(chase_file.preset, preset or "flee", keys, deal_for(call))
    await opening.open_lobby(call, course, build, shared, altered=bool(preset or keys))


@control("chase-side")
async def change_side(call: Call) -> None:
    def change(draft: Draft) -> None:
        if not (own := draft.race.own_runners(call.actor.id)):
            raise Refusal("You have no runner in this chase. Tap Join first.")
        playing.act(draft, ChangeSide(own[0].id))

    await call.change(change, "You have changed sides.")


@control("panel-side")
async def put_on_side(call: Call, runner: str, side: str) -> None:
    def change(draft: Draft) -> str:
        access.require_gm(draft.race, draft.actor)
        chase = draft.race.game
        assert isinstance(chase, Chase)
        if chase.side_of(moved := chase.runner(runner)) != side:  # a second tap does not change it back
            playing.act(draft, ChangeSide(runner))
        return f"{moved.name} now {'flees' if side == 'quarry' else 'pursues'}."

    await change_and_show(call, change, page=partial(pages.runner, runner_id=runner))


@control("hazard-rename")
async def ask_name(call: Call, hazard: str) -> None:
    race = await call.race_as_gm()
    name = field("name", "Name", queries.names(race.game).get(hazard, ""), longest=LONGEST_NAME)
    await call.reply.ask(Form("Rename", control_id("hazard-renamed", race.id, hazard), [name]))


@control("hazard-renamed")
async def rename(call: Call, hazard: str) -> None:
    name = clean_name(call.typed["name"])
    page = partial(pages.runner, runner_id=hazard)
    await act_and_show(call, RenameHazard(hazard, name), f"{name} is changed.", page)


COMMANDS = ChaseCommands()
