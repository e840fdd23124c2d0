"""The keys of a foot race's file, and the preset courses."""

import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace
from pydantic import BeforeValidator
from pydantic.dataclasses import dataclass

from engine.characters import CHARACTER_TYPES, Character, Character5e, system_of
from engine.errors import BadInput, Refusal, quoted
from engine.footrace import hurdles, runners
from engine.footrace.arithmetic import HURDLE_DC, USUAL_PUSH_WITHIN
from engine.footrace.athletes import Athlete
from engine.footrace.state import DCS, GOALS, JOGS, TAILWINDS, FootRace, Hurdle, R
from engine.input.names import Description, Name
from engine.input.numbers import between, whole_number
from engine.input.validation import LAZY, Typed, checked
from engine.input.words import fold, known_keys
from engine.skills import read_skills

T = TypeVar("T")
AUTO = "auto"
PRESETS: dict[str, dict[str, Any]] = {
    "sprint": {"title": "Sprint", "goal": 100, "tailwind": AUTO},
    "hurdles": {"title": "Hurdles", "goal": 100, "hurdles": [25, 50, 75], "tailwind": AUTO},
    "200 yards": {"title": "Long run", "goal": 200, "tailwind": AUTO},
}
_SYSTEM_HINTS = {
    "4e": 'For a 5e one, give "abilities".',
    "5e": 'One with "abilities" takes "proficiency", "skills", "saves" and "totals" instead.',
}


def between_or_auto(low: int, high: int) -> BeforeValidator:
    """Annotates a field that holds a whole number in a range, or None for "auto"."""

    def read_number(value: object) -> int | None:
        try:
            return None if fold(str(value)) == AUTO else whole_number(value, low, high)
        except BadInput:
            raise BadInput(
                f'Give a whole number from {low:,} to {high:,} or "{AUTO}", not {quoted(value)}.'
            ) from None

    return BeforeValidator(read_number)


@dataclass(frozen=True, kw_only=True, config=LAZY)
class HurdleKeys(Typed):
    yard: Annotated[int, between(1, GOALS[1] - 1)]
    name: Name = ""
    skill: Annotated[tuple[str, ...], BeforeValidator(read_skills)] = ("acrobatics",)
    dc: Annotated[int, between(*DCS)] = HURDLE_DC
    hidden: bool = False
    secret_dc: bool = False
    description: Description = ""
    tailwind: bool = True


def _as_table(hurdle: object) -> object:
    return hurdle if isinstance(hurdle, dict) else {"yard": whole_number(hurdle, 1, GOALS[1] - 1)}


@dataclass(frozen=True, kw_only=True, config=LAZY)
class RunnerKeys(Typed):
    """A runner's keys that are not their character's."""

    head_start: Annotated[int, between(0, GOALS[1] - 1)] | None = None
    push_within: Annotated[int, between(0, 100_000)] | None = None
    trick_within: Annotated[int, between(0, 100_000)] | None = None
    mount: Character5e | None = None


@dataclass(frozen=True, kw_only=True, config=LAZY)
class FileKeys(Typed):
    title: Name = "Foot race"
    goal: Annotated[int, between(*GOALS)]
    hurdles: tuple[Annotated[HurdleKeys, BeforeValidator(_as_table)], ...] = ()
    jog: Annotated[int, between(*JOGS)] = 0
    tailwind: Annotated[int | None, between_or_auto(*TAILWINDS)] = 0
    tricks: bool = False
    runners: tuple[dict[str, Any], ...] = ()


def read(data: Mapping[str, Any]) -> FootRace:
    file = checked(FileKeys, dict(data))
    race = course(FootRace, file)
    for number, row in enumerate(file.runners, 1):
        where = f"runners[{number}]"
        race = enter(race, where, *read_runner(where, row, RunnerKeys))
    return race


def course(kind: type[R], file: FileKeys) -> R:
    """The file's lobby, with nobody in it yet."""
    fitting = file.tailwind is None
    race = kind(
        title=file.title,
        goal=file.goal,
        jog=file.jog,
        tailwind=file.tailwind or 0,
        fit_tailwind=fitting,
        tricks=file.tricks,
    )
    with blaming("hurdles"):
        for hurdle in file.hurdles:
            keys = vars(hurdle) | {"skill": hurdle.skill[0], "other_skills": hurdle.skill[1:]}
            race, _ = hurdles.drop(race, Hurdle(**keys))
    return race


def read_runner(where: str, row: dict[str, Any], own: type[T]) -> tuple[Character, T]:
    """A runner's table, parted into their character and the game's `own` keys."""
    kind = CHARACTER_TYPES[system_of(row)]
    names = _keys(own)
    with blaming(where):
        _refuse_the_other_systems_keys(row, kind)
        row = known_keys(row, dict.fromkeys((*_keys(kind), "speed", *names)))
    keys = checked_at(where, own, {name: row.pop(name) for name in names if name in row})
    return checked_at(where, kind, row), keys


def _refuse_the_other_systems_keys(row: Mapping[str, Any], kind: type[Character]) -> None:
    """The nearest known key would mislead: "level" is no slip for "bard_level"."""
    theirs = {fold(key) for other in CHARACTER_TYPES.values() for key in _keys(other)}
    theirs -= {fold(key) for key in (*_keys(kind), "speed")}
    if key := next((key for key in row if fold(key) in theirs), None):
        raise BadInput(f"Unknown key {quoted(key)} for a {kind.system} runner. {_SYSTEM_HINTS[kind.system]}")


def enter(race: R, where: str, character: Character, keys: RunnerKeys) -> R:
    half_a_plan = keys.push_within is None and keys.trick_within is not None
    with blaming(where):
        race, _ = runners.enter(race, character, USUAL_PUSH_WITHIN if half_a_plan else keys.push_within)
    if (yard := keys.head_start or 0) >= race.goal:
        raise BadInput(f"{where}.head_start: Give one short of the goal, from 0 to {race.goal - 1:,} yd.")
    runner = race.runners[-1].starting_at(yard)
    athlete = replace(runner.athlete, mount=keys.mount and Athlete.of(keys.mount))
    runner = replace(runner, athlete=athlete, trick=character.trick, trick_within=keys.trick_within)
    return race.with_runner(runners.equipped(race, runner))


def checked_at(where: str, kind: type[T], keys: dict[str, Any]) -> T:
    """`checked`, with errors that name their key from the top of the file."""
    return checked(dict[str, kind], {where: keys})[where]  # type: ignore[valid-type]


@contextmanager
def blaming(key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadInput(f"{key}: {refusal}") from None


def _keys(kind: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(kind)]
