"""The numbers and conditions of a foot race that the GM can adjust."""

from typing import Any

from msgspec.structs import replace

from engine.actions import COURSE
from engine.adjustable import Adjustable
from engine.characters import LEVELS, MODIFIERS, SPEEDS
from engine.errors import Refusal
from engine.footrace.arithmetic import starting_penalty
from engine.footrace.runners import revive, unfinished
from engine.footrace.state import GOALS, JOGS, SKILLS, FootRace
from engine.input.validation import changed

PENALTIES = (0, 2000)


def adjustables(race: FootRace, target: str) -> tuple[Adjustable, ...]:
    if target == COURSE:
        farthest = max((runner.distance for runner in race.runners), default=0)
        return Adjustable("goal", race.goal, max(GOALS[0], farthest + 1), GOALS[1]), Adjustable(
            "jog", race.jog, *JOGS
        )
    runner = unfinished(race, target)
    return (
        Adjustable("distance", runner.distance, 0, race.goal - 1),
        Adjustable("penalty", runner.penalty, *PENALTIES),
        Adjustable("winded", runner.winded),
        Adjustable("tripped", runner.tripped),
        Adjustable("level", runner.athlete.level, *LEVELS),
        Adjustable("speed", runner.athlete.speed, *SPEEDS),
        *(Adjustable(skill, getattr(runner.athlete, skill), *MODIFIERS) for skill in SKILLS),
    )


def adjust(race: FootRace, target: str, dial: str, value: int) -> FootRace:
    if target == COURSE:
        return _set_goal(race, value) if dial == "goal" else revive(replace(race, jog=value))
    runner = race.runner(target)
    changes: dict[str, Any]
    if dial == "penalty":
        changes = {"strain": value - starting_penalty(runner.athlete)}
    elif dial in ("distance", "winded", "tripped"):
        changes = {dial: value}
    else:
        changes = {"athlete": changed(runner.athlete, **{dial: value})}
    return revive(race.with_runner(replace(runner, **changes)))


def _set_goal(race: FootRace, goal: int) -> FootRace:
    if any(runner.status == "finished" for runner in race.runners):
        raise Refusal("Someone has finished, so the goal can no longer move.")
    return replace(race, goal=goal, hurdles=tuple(hurdle for hurdle in race.hurdles if hurdle.yard < goal))
