"""/relay new."""

import discord
from discord.app_commands import Range

from bot.commands import courses, opening
from bot.commands.call import Call
from bot.commands.relay.common import relay_group
from bot.commands.routing import slash
from bot.records.race import Options, Pace
from bot.table.undo import new_seed
from engine import games
from engine.actions import Action
from engine.dice import SeededDice
from engine.errors import BadInput
from engine.relay.course import RollCourse, SetLegs, SetRule
from engine.relay.file import read
from engine.relay.state import Baton, Order, Relay, Scheme, SpellPolicy, System


@slash(relay_group, "new", course=courses.names_for("relay", *courses.BUILT_IN))
async def new(
    call: Call,
    course: Range[str, 1, 80] | None = None,
    legs: Range[int, 1, 20] | None = None,
    progress: Scheme | None = None,
    order: Order | None = None,
    baton: Baton | None = None,
    dc: Range[int, 1, 60] | None = None,
    system: System | None = None,
    spells: SpellPolicy | None = None,
    title: Range[str, 1, 80] | None = None,
    file: discord.Attachment | None = None,
    pace: Pace = "live",
    odds: bool = True,
    bets: bool = False,
    real_dice: bool = False,
) -> None:
    """Open a lobby for a 5e or Tales of the Valiant relay, with you as its GM.

    Args:
        course: A course saved on this server. Or rolled: roll on the tables for all that you do not choose
        legs: How many. The default is one for each runner of the largest team
        progress: Each leg's length. equal: 8 (default). ceremonial: 12. doubling: 1, 2, 4, 8. hill: 20
        order: Who goes first each round. The default is round-based initiative
        baton: The default is a plain stick
        dc: The race's DC. The default is 13
        system: tov is Tales of the Valiant, with Luck. The default is 5e
        spells: The default is allowed, each with your approval
        title: The race's name
        file: A race file (.toml), in place of the options above
        pace: live: 2 minutes a turn. post: 24 hours a round. manual: no deadlines
        odds: Show live odds (default: yes)
        bets: Let spectators bet play points (default: no)
        real_dice: Players roll their own dice and type the results (default: no)
    """
    course = course and course.casefold()
    saved = None if course in courses.BUILT_IN else course
    keys = {key: value for key, value in {"title": title, "dc": dc}.items() if value is not None}
    rules = {"scheme": progress, "order": order, "baton": baton, "system": system, "spells": spells}
    steps: list[Action] = [RollCourse(("legs", "scheme", "order", "baton"))] * (course == "rolled")
    steps += [SetRule(name, value) for name, value in rules.items() if value] + [SetLegs(legs)] * bool(legs)
    steps += [RollCourse(("tracks", "obstacles"))] * (course == "rolled")
    if file and (saved or keys or steps):
        raise BadInput("A race file sets the whole course. Give the file or the course options, not both.")
    if saved:
        game = await courses.lobby_for(call, saved, title, altered=bool(dc or steps))
    else:
        game = await opening.read_race_file(file) if file else _built(read(keys), steps)
    await call.open_race(game, Options(pace, odds, bets, real_dice))


def _built(race: Relay, steps: list[Action]) -> Relay:
    # The race's own seed does not exist until its lobby does.
    dice = SeededDice(new_seed())
    for step in steps:
        race, _ = games.apply(race, step, dice)
    return race
