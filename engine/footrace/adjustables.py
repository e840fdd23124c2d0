"""The numbers and conditions of a foot race that the GM can adjust."""

from typing import Any

from msgspec.structs import replace

from engine.actions import COURSE
from engine.adjustable import Adjustable
from engine.characters import LEVELS, MODIFIERS, SPEEDS
from engine.errors import Refusal
from engine.footrace.fitting import on_the_line
from engine.footrace.hurdles import course_changed
from engine.footrace.runners import revive, unfinished
from engine.footrace.state import GOALS, JOGS, TAILWINDS, FootRace, R
from engine.skills import RUNNING_SKILLS

PENALTIES = (0, 2000)


def adjustables(race: FootRace, target: str) -> tuple[Adjustable, ...]:
    lobby = race.phase == "lobby"
    if target == COURSE:
        farthest = 0 if lobby and race.even_odds else max((r.distance for r in race.runners), default=0)
        following = Adjustable("fit_tailwind", race.fit_tailwind), Adjustable("even_odds", race.even_odds)
        return (
            Adjustable("goal", race.goal, max(GOALS[0], farthest + 1), GOALS[1]),
            Adjustable("tailwind", race.tailwind, *TAILWINDS),
            Adjustable("jog", race.jog, *JOGS),
            *(following if lobby else ()),
        )
    runner = unfinished(race, target)
    athlete = runner.athlete
    return (
        Adjustable("distance", runner.distance, 0, race.goal - 1),  # in a lobby, their head start
        Adjustable("penalty", runner.penalty, *PENALTIES),
        Adjustable("winded", runner.winded),
        Adjustable("tripped", runner.tripped),
        *(() if athlete.sheet_5e else (Adjustable("level", athlete.level, *LEVELS),)),
        Adjustable("speed", athlete.speed, *SPEEDS, is_speed=True),
        *(Adjustable(skill, athlete.modifier(skill), *MODIFIERS) for skill in RUNNING_SKILLS),
    )


def adjust(race: R, target: str, setting: str, value: int) -> R:
    if target == COURSE:
        return revive(_adjust_course(race, setting, value))
    runner = race.runner(target)
    if setting == "distance" and race.phase == "lobby":
        return replace(race.with_runner(runner.starting_at(value)), even_odds=False)
    changes: dict[str, Any]
    if setting == "penalty":
        changes = {"strain": value - runner.athlete.starting_penalty, "adjusted": True}
    elif setting in ("distance", "winded", "tripped"):
        changes = {setting: value, "adjusted": True}
    else:
        athlete, set_by_gm = replace(runner.athlete, **{setting: value}), sorted({*runner.set_by_gm, setting})
        changes = {"athlete": athlete, "set_by_gm": tuple(set_by_gm), "matched": False}
    return revive(race.with_runner(replace(runner, **changes)))


def _adjust_course(race: R, setting: str, value: int) -> R:
    changes: dict[str, Any] = {setting: value}
    if setting == "goal":
        if any(runner.status == "finished" for runner in race.runners):
            raise Refusal("Someone has finished, so the goal can no longer move.")
        changes["hurdles"] = tuple(hurdle for hurdle in race.hurdles if hurdle.yard < value)
    elif setting == "tailwind":
        changes["fit_tailwind"] = False
    elif setting == "fit_tailwind" and race.fit_tailwind and not value:
        changes["tailwind"] = 0
    if race.phase == "lobby" and race.even_odds and setting in ("goal", "even_odds"):
        race = on_the_line(race)
    return replace(course_changed(race), **changes)
