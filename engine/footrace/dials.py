"""The numbers and conditions of a foot race that the GM can adjust."""

from typing import Any

from msgspec.structs import replace

from engine.actions import COURSE
from engine.characters import LEVELS, MODIFIERS, SPEEDS
from engine.errors import Refusal
from engine.footrace.arithmetic import starting_penalty
from engine.footrace.field import revive, unfinished
from engine.footrace.state import GOALS, JOGS, SKILLS, FootRace
from engine.race import Dial
from engine.reading import changed

PENALTIES = (0, 2000)


def dials(race: FootRace, target: str) -> tuple[Dial, ...]:
    if target == COURSE:
        farthest = max((runner.distance for runner in race.runners), default=0)
        return Dial("goal", race.goal, max(GOALS[0], farthest + 1), GOALS[1]), Dial("jog", race.jog, *JOGS)
    runner = unfinished(race, target)
    return (
        Dial("distance", runner.distance, 0, race.goal - 1),
        Dial("penalty", runner.penalty, *PENALTIES),
        Dial("winded", runner.winded),
        Dial("tripped", runner.tripped),
        Dial("level", runner.athlete.level, *LEVELS),
        Dial("speed", runner.athlete.speed, *SPEEDS),
        *(Dial(skill, getattr(runner.athlete, skill), *MODIFIERS) for skill in SKILLS),
    )


def turn_dial(race: FootRace, target: str, dial: str, value: int) -> FootRace:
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
