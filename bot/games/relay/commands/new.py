"""/relay new."""

from collections.abc import Sequence
from typing import Any

from discord.app_commands import Range

from bot.commands import courses, opening
from bot.discord.call import Call
from bot.discord.routing import slash
from bot.games.relay.commands.common import relay_group
from bot.table.undo import new_seed
from engine import reducer
from engine.actions import Action
from engine.dice import SeededDice
from engine.relay.course import RollCourse, SetLegs, SetRule
from engine.relay.file import read
from engine.relay.state import Baton, Order, Relay, Scheme, SpellPolicy, System


@slash(
    relay_group,
    "new",
    for_gm=True,
    course=courses.names_for("relay", *courses.BUILT_IN),
    more_options=opening.shared_options("relay"),
)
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
    fit: bool = True,
    **shared: Any,
) -> None:
    """Open a lobby for a 5e or Tales of the Valiant relay, with you as its GM.

    Args:
        course: A course saved on this server. Or rolled: roll on the tables for all that you do not choose
        legs: How many. The default is one for each runner of the largest team
        progress: Each leg's length. equal: 8. ceremonial: 12. doubling: 1, 2, 4, 8. hill: 20. Default: fitted
        order: Who goes first each round. The default is round-based initiative
        baton: The default is a plain stick
        dc: The race's DC. The default is fitted to the party
        system: tov is Tales of the Valiant, with Luck. The default is 5e
        spells: The default is allowed, each with your approval
        fit: False gives the classic course: DC 13, legs of 8, Athletics on open track, and no pushing
    """
    course = course and course.casefold()
    saved = None if course in courses.BUILT_IN else course
    rules = {"scheme": progress, "order": order, "baton": baton, "system": system, "spells": spells}
    steps: list[Action] = [RollCourse(("legs", "scheme", "order", "baton"))] * (course == "rolled")
    steps += [SetRule(name, value) for name, value in rules.items() if value] + [SetLegs(legs)] * bool(legs)
    steps += [RollCourse(("tracks", "obstacles"))] * (course == "rolled")
    altered = bool(dc or steps or not fit)
    await opening.open_lobby(call, saved, lambda: built(dc, steps, fit=fit), shared, altered=altered)


def built(dc: int | None = None, steps: Sequence[Action] = (), *, fit: bool = True) -> Relay:
    """The lobby that the options describe. With none, it is the default one."""
    race = read({"fit": fit, "everyone_runs": fit, "stunts": True, "dc": dc})
    # The race's own seed does not exist until its lobby does.
    dice = SeededDice(new_seed())
    for step in steps:
        race, _ = reducer.apply(race, step, dice)
    return race
