"""/race new."""

import re
import zlib
from functools import partial
from typing import Any, Literal

from discord.app_commands import Range

from bot.commands import courses, opening
from bot.discord.call import Call
from bot.discord.routing import race_group, slash
from bot.games.footrace.commands import mounts
from engine.footrace import file as race_file
from engine.footrace.state import GOALS
from engine.input.numbers import IN_YARDS, whole_number
from engine.input.validation import blaming

DEALS = 10_000
TYPED_HURDLES_DC = 11  # which an ordinary character passes on a 9


def _yards_in(text: str) -> list[int]:
    """Reads a list such as "30, 60", "30 60" or "30 yards and 60 yards"."""
    separated = re.sub(r"\band\b|[,;/&]|\s(?=\d)", ",", text)
    with blaming("hurdles"):
        return [
            whole_number(each, 1, GOALS[1] - 1, IN_YARDS) for each in separated.split(",") if each.strip()
        ]


@slash(
    race_group,
    "new",
    for_gm=True,
    course=courses.names_for("footrace"),
    mount=mounts.suggestions,
    more_options=opening.shared_options("footrace"),
)
async def new(
    call: Call,
    preset: Literal["mounted", "sprint", "hurdles", "200 yards"] | None = None,
    course: Range[str, 1, 80] | None = None,
    goal: Range[int, 10, 2000] | None = None,
    hurdles: Range[str, 1, 1000] | None = None,
    mount: Range[str, 1, 80] | None = None,
    tailwind: Range[int, 0, 30] | None = None,
    jog: Range[int, 0, 100] | None = None,
    **shared: Any,
) -> None:
    """Open a lobby for a foot race, for 5e or 4e characters, with you as its GM.

    Args:
        preset: Another course than the default, which is 170 yards with obstacles, tricks and stunts
        course: A course saved on this server
        goal: The distance in yards
        hurdles: The yards at which hurdles stand, such as 30, 60
        mount: What everyone rides: a creature, or a kind to be dealt, such as dinosaurs
        tailwind: A bonus to every check. The default fits the players. 0 is the rules as written
        jog: House rule: every move is at least this many yards
    """
    if preset is None and tailwind == 0:  # the rules as written have no tricks or head starts either
        preset = "sprint"
    keys = course_keys(
        hurdles, classic=preset not in (None, "mounted"), goal=goal, tailwind=tailwind, jog=jog, mounts=mount
    )
    build = partial(race_file.preset, preset or "default", keys, deal_for(call))
    await opening.open_lobby(call, course, build, shared, altered=bool(preset or keys))


def course_keys(hurdles: str | None, *, classic: bool = False, **given: Any) -> dict[str, Any]:
    """The options that were given, as a race file's keys. Only `classic` hurdles get a tailwind."""
    keys = {key: value for key, value in given.items() if value is not None}
    if hurdles:
        terms = {} if classic else {"tailwind": False, "dc": TYPED_HURDLES_DC}
        keys["hurdles"] = [{"yard": yard, **terms} for yard in _yards_in(hurdles)]
    return keys


def deal_for(call: Call) -> int:
    """Which obstacles and mounts a new lobby is dealt. That is no secret, so it needs no seed."""
    return 1 + zlib.crc32(str(call.actor.request).encode()) % DEALS
