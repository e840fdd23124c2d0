"""The commands that belong to the chase alone. Obstacles, NPCs and standing orders are the foot race's."""

from typing import Any, Literal

import discord
from discord.app_commands import Range

from bot.board.components import Item
from bot.commands import courses, opening
from bot.discord.call import Call
from bot.discord.routing import control, group, slash
from bot.games.footrace.commands import FootRaceCommands, yards_in
from bot.records.race import Options, Pace
from bot.table import playing
from bot.table.draft import Draft
from engine.actions import Action
from engine.chase import file as chase_file
from engine.chase.sides import HAZARD, AddRival, ChangeSide
from engine.chase.state import Chase
from engine.errors import Refusal

SIDES = (
    Item("quarry", "Quarry", "They flee"),
    Item("pursuer", "Pursuers", "They give chase"),
    Item(HAZARD, "A hazard", "It pursues at a fixed pace, like a boulder or a flood"),
)


class ChaseCommands(FootRaceCommands[Chase]):
    opens_with = "chase new"

    def default_lobby(self) -> Chase:
        return chase_file.preset("flee", {})

    def teams(self, state: Chase) -> list[Item]:
        return list(SIDES)

    def rival(self, state: Chase) -> Action:
        return AddRival()


@slash(group("chase", "Open a chase"), "new", for_gm=True, course=courses.names_for("chase"))
@opening.describe_shared_options
async def new(
    call: Call,
    preset: Literal["flee", "pursue", "boulder"] | None = None,
    course: Range[str, 1, 80] | None = None,
    goal: Range[int, 10, 2000] | None = None,
    gap: Range[int, 1, 2000] | None = None,
    hurdles: Range[str, 1, 1000] | None = None,
    tailwind: Range[int, 0, 30] | None = None,
    title: Range[str, 1, 80] | None = None,
    file: discord.Attachment | None = None,
    pace: Pace = "live",
    odds: bool = True,
    real_dice: bool = False,
) -> None:
    """Open a lobby for a chase: flee the guards, run down a thief or outrun a boulder.

    Args:
        preset: Whether the players flee (the default), pursue, or run from a boulder
        course: A course saved on this server
        goal: The yards to safety. The default is 150
        gap: The quarry's head start in yards. The default fits the players
        hurdles: The yards at which hurdles stand. The default is 60, 110
        tailwind: A bonus to every check. The default fits the players
    """
    given: dict[str, Any] = {
        "goal": goal,
        "gap": gap,
        "hurdles": hurdles and yards_in(hurdles),
        "tailwind": tailwind,
    }
    chosen = {key: value for key, value in given.items() if value is not None}
    game = await opening.lobby(
        call,
        title,
        file,
        course,
        lambda: chase_file.preset(preset or "flee", chosen),
        altered=bool(preset or chosen),
    )
    await call.open_race(game, Options(pace=pace, odds=odds, real_dice=real_dice))


@control("chase-side")
async def change_side(call: Call) -> None:
    def change(draft: Draft) -> None:
        if not (own := draft.race.own_runners(call.actor.id)):
            raise Refusal("You have no runner in this chase. Tap Join first.")
        playing.act(draft, ChangeSide(own[0].id))

    await call.change(change, "You have changed sides.")


COMMANDS = ChaseCommands()
