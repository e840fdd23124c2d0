"""The keys of a foot race's file, and the preset courses."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic.dataclasses import dataclass

from engine.characters import Character4e
from engine.errors import BadInput, Refusal
from engine.footrace import hurdles, runners
from engine.footrace.state import GOALS, JOGS, FootRace, Hurdle
from engine.input.names import Name
from engine.input.numbers import between
from engine.input.validation import LAZY, Typed, checked

PRESETS: dict[str, dict[str, Any]] = {
    "sprint": {"title": "Sprint", "goal": 100},
    "hurdles": {"title": "Hurdles", "goal": 100, "hurdles": [25, 50, 75]},
    "200 yards": {"title": "Long run", "goal": 200},
}


@dataclass(frozen=True, kw_only=True, config=LAZY)
class _Runner(Character4e):
    push_within: Annotated[int, between(0, 100_000)] | None = None


@dataclass(frozen=True, kw_only=True, config=LAZY)
class _File(Typed):
    title: Name = "Foot race"
    goal: Annotated[int, between(*GOALS)]
    hurdles: tuple[Annotated[int, between(1, GOALS[1] - 1)], ...] = ()
    jog: Annotated[int, between(*JOGS)] = 0
    runners: tuple[_Runner, ...] = ()


def read(data: Mapping[str, Any]) -> FootRace:
    file = checked(_File, dict(data))
    race = FootRace(title=file.title, goal=file.goal, jog=file.jog)
    key = "hurdles"
    try:
        for yard in file.hurdles:
            race, _ = hurdles.drop(race, Hurdle(yard))
        for number, runner in enumerate(file.runners, 1):
            key = f"runners[{number}]"
            numbers = {name: value for name, value in vars(runner).items() if name != "push_within"}
            race, _ = runners.enter(race, Character4e(**numbers), runner.push_within)
    except Refusal as refusal:
        raise BadInput(f"{key}: {refusal}") from None
    return race
