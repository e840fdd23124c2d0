"""/race new."""

import re
from typing import Any, Literal

import discord
from discord.app_commands import Range

from bot.commands import courses, opening
from bot.discord.call import Call
from bot.discord.routing import race_group, slash
from bot.records.race import Options, Pace
from engine.footrace import file
from engine.footrace.state import GOALS, OnFoot
from engine.input.numbers import IN_YARDS, whole_number


def yards_in(text: str) -> list[int]:
    """Reads a list such as "30, 60", "30 60" or "30 yards and 60 yards"."""
    separated = re.sub(r"\band\b|[,;/&]|\s(?=\d)", ",", text)
    with file.blaming("hurdles"):
        return [
            whole_number(each, 1, GOALS[1] - 1, IN_YARDS) for each in separated.split(",") if each.strip()
        ]


@slash(race_group, "new", for_gm=True, course=courses.names_for("footrace"))
@opening.describe_shared_options
async def new(
    call: Call,
    preset: Literal["sprint", "hurdles", "200 yards"] | None = None,
    course: Range[str, 1, 80] | None = None,
    goal: Range[int, 10, 2000] | None = None,
    hurdles: Range[str, 1, 1000] | None = None,
    title: Range[str, 1, 80] | None = None,
    tailwind: Range[int, 0, 30] | None = None,
    jog: Range[int, 0, 100] | None = None,
    file: discord.Attachment | None = None,
    pace: Pace = "live",
    odds: bool = True,
    bets: bool = False,
    real_dice: bool = False,
) -> None:
    """Open a lobby for a foot race, for 5e or 4e characters, with you as its GM.

    Args:
        preset: A ready-made course. The default is a 100-yard sprint
        course: A course saved on this server
        goal: The distance in yards
        hurdles: The yards at which hurdles stand, such as 30, 60
        tailwind: A bonus to every check. The default fits the players. 0 is the rules as written
        jog: House rule: every move is at least this many yards
        bets: Let spectators bet play points (default: no)
    """
    given = {"goal": goal, "hurdles": hurdles and yards_in(hurdles), "tailwind": tailwind, "jog": jog}
    chosen = {key: value for key, value in given.items() if value is not None}
    altered = bool(preset or chosen)
    game = await opening.lobby(call, title, file, course, lambda: built(preset, chosen), altered=altered)
    await call.open_race(game, Options(pace, odds, bets, real_dice))


def built(preset: str | None, chosen: dict[str, Any]) -> OnFoot:
    if preset is None and chosen.keys() & {"goal", "hurdles"}:
        return file.read({**file.PRESETS["sprint"], "title": "Foot race", **chosen})
    base = file.PRESETS[preset or "sprint"]
    fitting = [yard for yard in base.get("hurdles", ()) if yard < chosen.get("goal", base["goal"])]
    return file.read({**base, "hurdles": fitting, **chosen})
