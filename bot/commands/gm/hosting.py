"""The GM keeps the table moving, and shares or hands over its running."""

import discord
from discord.app_commands import Range

from bot.board.components import Item
from bot.commands import lookup
from bot.commands.entering import require_person
from bot.discord.call import Call
from bot.discord.routing import gm_group, slash
from bot.records.race import Pace
from bot.table import hosting
from bot.table.deadlines import read_deadline
from engine import queries
from engine.errors import BadInput


async def _options(call: Call) -> list[Item]:
    game = (await call.race_as_gm()).game
    runner = lookup.find("runner", call.interaction.namespace.runner or "", lookup.runner_ids(game))
    own = [decision for decision in queries.decisions(game) if decision.runner == runner]
    return [Item(option.id, option.label) for decision in own[:1] for option in decision.options]


@slash(gm_group, "act", runner=lookup.runners, choice=_options)
async def act(call: Call, runner: str, choice: str) -> None:
    """Make a runner's next choice for them.

    Args:
        runner: For whom
        choice: Such as push or pass
    """
    found = lookup.find("runner", runner, lookup.runner_ids((await call.race_as_gm()).game))
    await call.change(
        lambda draft: hosting.choose_for(draft, found, choice),
        lambda change: f"{runner}: {change.result.label}.",
    )


@slash(gm_group, "next")
async def hurry(call: Call) -> None:
    """Have autopilot take the turn that the race is waiting for."""
    await call.change(hosting.hurry, "Autopilot takes the turn.")


@slash(gm_group, "pause")
async def pause(call: Call) -> None:
    """Stop the clock and hold every turn. Members with Manage Server can do this too."""
    await call.change(hosting.pause, "The race is paused. /gm resume carries on.")


@slash(gm_group, "end")
async def end(call: Call) -> None:
    """End the race here. Places already won stand. Members with Manage Server can do this too."""
    await call.change(hosting.end, "The race is ended. The GM can reopen it with /gm undo.")


@slash(gm_group, "cohost")
async def cohost(call: Call, member: discord.Member, remove: bool = False) -> None:
    """Give someone the GM's powers over this race.

    Args:
        member: Who
        remove: Take the powers away instead
    """
    require_person(member)
    done = f"{member.display_name} is {'no longer' if remove else 'now'} a co-host."
    await call.change(lambda draft: hosting.cohost(draft, member.id, added=not remove), done)


@slash(gm_group, "takeover")
async def take_over(call: Call) -> None:
    """Become this race's GM, with a public notice. It needs Manage Server."""
    await call.change(hosting.take_over, "You are now this race's GM.")


@slash(gm_group, "settings")
async def settings(
    call: Call,
    pace: Pace | None = None,
    odds: bool | None = None,
    bets: bool | None = None,
    real_dice: bool | None = None,
    deadline: Range[str, 1, 30] | None = None,
) -> None:
    """Change how this race is run.

    Args:
        pace: live: 2 minutes a turn. post: 24 hours a round. manual: no deadlines
        odds: Show live odds
        bets: Let spectators bet play points
        real_dice: Players roll their own dice and type the results
        deadline: The time for a choice, such as 5 minutes or 2 days
    """
    seconds = read_deadline(deadline) if deadline else None
    given = {"pace": pace, "odds": odds, "bets": bets, "real_dice": real_dice, "deadline": seconds}
    changes = {option: value for option, value in given.items() if value is not None}
    if not changes:
        raise BadInput("Say what to change: pace, deadline, odds, bets or real_dice.")
    await call.change(lambda draft: hosting.configure(draft, **changes), "The settings are changed.")
