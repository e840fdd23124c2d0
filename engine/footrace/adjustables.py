"""The numbers and conditions of a foot race that the GM can adjust."""

from typing import Any

from msgspec.structs import replace

from engine.actions import COURSE
from engine.adjustable import Adjustable
from engine.characters import LEVELS, MODIFIERS, SPEEDS
from engine.errors import Refusal
from engine.footrace.courses import with_goal
from engine.footrace.fitting import on_the_line
from engine.footrace.hurdles import course_changed
from engine.footrace.runners import revive, unfinished, with_tricks
from engine.footrace.state import GOALS, JOGS, TAILWINDS, OnFoot, R
from engine.skills import RUNNING_SKILLS

PENALTIES = (0, 2000)


def adjustables(race: OnFoot, target: str) -> tuple[Adjustable, ...]:
    lobby = race.phase == "lobby"
    if target == COURSE:
        farthest = 0 if lobby and race.even_odds else max((r.distance for r in race.runners), default=0)
        switches = (Adjustable(name, getattr(race, name)) for name in ("fit_tailwind", "even_odds", "tricks"))
        return (
            Adjustable("goal", race.goal, max(GOALS[0], farthest + 1), GOALS[1], in_yards=True),
            Adjustable("tailwind", race.tailwind, *TAILWINDS),
            Adjustable("jog", race.jog, *JOGS, in_yards=True),
            *(switches if lobby else ()),
        )
    runner = unfinished(race, target)
    athlete = runner.athlete.mover
    return (
        Adjustable("distance", runner.distance, 0, race.goal - 1, in_yards=True),  # or head start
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
    elif mount := runner.athlete.mount:
        athlete = replace(runner.athlete, mount=replace(mount, **{setting: value}))
        changes = {"athlete": athlete, "adjusted": True, "matched": False}
    else:
        athlete, set_by_gm = replace(runner.athlete, **{setting: value}), sorted({*runner.set_by_gm, setting})
        changes = {"athlete": athlete, "set_by_gm": tuple(set_by_gm), "matched": False}
    return revive(race.with_runner(replace(runner, **changes)))


def _adjust_course(race: R, setting: str, value: int) -> R:
    changes: dict[str, Any] = {setting: value}
    if setting == "goal":
        if any(runner.status in ("finished", "escaped") for runner in race.runners):
            raise Refusal("Someone has finished, so the goal can no longer move.")
        race, changes["fit_goal"] = with_goal(race, value), False
    elif setting == "tricks":
        race = with_tricks(race, bool(value))
    elif setting == "tailwind":
        changes["fit_tailwind"] = False
    elif setting == "fit_tailwind" and race.fit_tailwind and not value:
        changes["tailwind"] = 0
    elif setting == "even_odds" and race.even_odds:
        race = on_the_line(race)
    return replace(course_changed(race), **changes)
