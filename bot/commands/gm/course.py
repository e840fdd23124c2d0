"""The GM changes the course, and any number."""

from typing import Any

from discord.app_commands import Range

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Item
from bot.board.view import view_of
from bot.commands import lookup
from bot.commands.game_commands import ObstacleRequest, commands_of, options_of_all_games, own_options
from bot.commands.panel import adjusting, obstacles, pages
from bot.discord.call import Call
from bot.discord.routing import gm_group, slash


@slash(
    gm_group,
    "obstacle",
    name=lookup.offering(lambda game: commands_of(game).obstacle_names),
    skill=lookup.offering(lambda game: commands_of(game).obstacle_skills),
    more_options=options_of_all_games("gm obstacle"),
)
async def obstacle(
    call: Call,
    name: Range[str, 1, 80] | None = None,
    skill: Range[str, 1, 100] | None = None,
    dc: Range[int, 1, 60] | None = None,
    hidden: bool = False,
    secret_dc: bool = False,
    description: Range[str, 1, 200] | None = None,
    **given: Any,
) -> None:
    """Drop an obstacle on the course. With nothing typed, I pick one.

    Args:
        name: What it is called: one of the suggestions, or your own
        skill: What it tests, or a choice such as Athletics or Stealth
        dc: How hard it is. The default is the usual one for this party
        hidden: Players learn of it only at its first roll
        secret_dc: Players see their roll and the outcome, but not the DC
        description: What the runners see, for the commentary
    """
    game = (await call.race_as_gm()).game
    request = ObstacleRequest(name, skill, dc, hidden, secret_dc, description or "")
    own = own_options(game, "gm obstacle", given)
    await call.change(lambda draft: obstacles.drop(draft, request, own))


async def _obstacles(call: Call) -> list[Item]:
    game = (await call.race_as_gm()).game
    return commands_of(game).obstacles(game)


@slash(gm_group, "move", obstacle=_obstacles)
async def move(call: Call, obstacle: str, to: Range[str, 1, 30] | None = None) -> None:
    """Move an obstacle, or clear it.

    Args:
        obstacle: Which one
        to: Its new yard or leg, or a change such as +10. Leave this out to clear it
    """
    game = (await call.race_as_gm()).game
    await call.act(
        commands_of(game).move(game, obstacle, to), "It is cleared." if to is None else "It is moved."
    )


@slash(gm_group, "secrets")
async def secrets(call: Call) -> None:
    """See the whole course privately, with its hidden obstacles and secret DCs."""
    game = (await call.race_as_gm()).game
    await call.reply.show([ui.text(md.fit(view_of(game).course(game, secrets=True), ui.MESSAGE_TEXT))])


async def _adjustables(call: Call) -> list[Item]:
    game = (await call.race_as_gm()).game
    target = lookup.find("runner", call.interaction.namespace.target or "", lookup.target_ids(game))
    adjustables = pages.open_to_change(game, target)
    label = view_of(game).label
    return [Item(each.name, f"{label(each.name)} (now {each.show(each.value)})") for each in adjustables]


@slash(gm_group, "adjust", target=lookup.targets, what=_adjustables)
async def adjust(call: Call, target: str, what: str, value: str) -> None:
    """Set any number or condition. It shows in the log.

    Args:
        target: A runner, a team or the course
        what: The number or condition
        value: A new value such as 40, a change such as +10 or -10, or yes or no
    """
    targets = lookup.target_ids((await call.race_as_gm()).game)
    found = lookup.find("runner", target, {"course": targets["(the course)"], **targets})
    await adjusting.adjust(call, found, what, value)
