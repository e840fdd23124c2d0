"""The keys of a foot race's file, and the preset courses."""

import dataclasses
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace
from pydantic import BeforeValidator
from pydantic.dataclasses import dataclass

from engine import creatures
from engine.characters import CHARACTER_TYPES, Character, Character5e, system_of
from engine.errors import BadInput, quoted
from engine.footrace import courses, hurdles, runners
from engine.footrace.arithmetic import HURDLE_DC, USUAL_PUSH_WITHIN
from engine.footrace.dealing import MOST_DEALT
from engine.footrace.mounts import read_stable, riding
from engine.footrace.state import GOALS, JOGS, TAILWINDS, FootRace, Hurdle, OnFoot, R
from engine.input.names import Description, Name
from engine.input.numbers import between, whole_number
from engine.input.validation import LAZY, Typed, blaming, checked, checked_at
from engine.input.words import fold, known_keys
from engine.skills import DCS, read_skills

T = TypeVar("T")
AUTO = "auto"
_DEFAULT: dict[str, Any] = {
    "title": "The big race",
    "goal": FootRace.usual_goal,
    "dealt": [70, 110, 145],
    "tailwind": AUTO,
    "even_odds": True,
    "tricks": True,
    "stunts": True,
}
PRESETS: dict[str, dict[str, Any]] = {
    "default": _DEFAULT,
    "mounted": _DEFAULT | {"title": "The mounted race", "mounts": "dinosaurs"},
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


def _as_beast(mount: object) -> object:
    return creatures.known_creature(mount) if isinstance(mount, str) else mount


@dataclass(frozen=True, kw_only=True, config=LAZY)
class RunnerKeys(Typed):
    """A runner's keys that are not their character's."""

    head_start: Annotated[int, between(0, GOALS[1] - 1)] | None = None
    push_within: Annotated[int, between(0, 100_000)] | None = None
    trick_within: Annotated[int, between(0, 100_000)] | None = None
    mount: Annotated[Character5e | None, BeforeValidator(_as_beast)] = None


@dataclass(frozen=True, kw_only=True, config=LAZY)
class FileKeys(Typed):
    title: Name = "Foot race"
    goal: Annotated[int, between(*GOALS)]
    hurdles: tuple[Annotated[HurdleKeys, BeforeValidator(_as_table)], ...] = ()
    jog: Annotated[int, between(*JOGS)] = 0
    tailwind: Annotated[int | None, between_or_auto(*TAILWINDS)] = 0
    tricks: bool = False
    stunts: bool = False
    even_odds: bool = False
    dealt: tuple[Annotated[int, between(1, GOALS[1] - 1)], ...] = ()  # the yards of dealt obstacles
    mounts: Annotated[tuple[str, ...], BeforeValidator(read_stable)] = ()
    runners: tuple[dict[str, Any], ...] = ()


def preset(name: str, keys: Mapping[str, Any], deal: int = 1) -> FootRace:
    """A preset's lobby, with any of a file's `keys` in place of its own."""
    return as_dealt(read(changed_preset(PRESETS[name], keys)), keys, deal)


def changed_preset(usual: Mapping[str, Any], keys: Mapping[str, Any]) -> dict[str, Any]:
    """Its obstacles suit the goal, and make way for any that were asked for."""
    goal, own_hurdles = keys.get("goal", usual["goal"]), keys.keys() & {"hurdles", "dealt"}
    dealt = {round(yard * goal / usual["goal"]) for yard in usual.get("dealt", ()) if not own_hurdles}
    plain = [yard for yard in usual.get("hurdles", ()) if yard < goal]
    return {**usual, "hurdles": plain, "dealt": sorted(dealt), **keys}


def as_dealt(lobby: R, keys: Mapping[str, Any], deal: int) -> R:
    """A preset that deals is dealt by this number. Its length follows the mounts, unless one was given."""
    if not lobby.deal:
        return lobby
    return courses.refreshed(replace(lobby, deal=deal, fit_goal="goal" not in keys))


def read(data: Mapping[str, Any]) -> FootRace:
    file = checked(FileKeys, dict(data))
    race = course(FootRace, file)
    for number, row in enumerate(file.runners, 1):
        where = f"runners[{number}]"
        race = enter(race, where, *read_runner(race, where, row, RunnerKeys))
    return courses.refreshed(race)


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
        stunts=file.stunts,
        even_odds=file.even_odds,
        stable=file.mounts,
        deal=int(bool(file.dealt or file.mounts)),
    )
    with blaming("dealt"):
        if len(file.dealt) > MOST_DEALT:
            raise BadInput(f"At most {MOST_DEALT} obstacles can be dealt. Give any others as hurdles.")
        for yard in file.dealt:
            race, _ = hurdles.drop(race, Hurdle(yard, follows=True))
    with blaming("hurdles"):
        for hurdle in file.hurdles:
            keys: dict[str, Any] = vars(hurdle) | {"skill": hurdle.skill[0], "other_skills": hurdle.skill[1:]}
            race, _ = hurdles.drop(race, Hurdle(**keys))
    return race


def read_runner(race: OnFoot, where: str, row: dict[str, Any], own: type[T]) -> tuple[Character, T]:
    """A runner's table, parted into their character and the game's `own` keys."""
    with blaming(where):
        row = creatures.with_creature(row, filter(None, race.lanes().values()))
    kind = CHARACTER_TYPES[system_of(row)]
    names = _keys(own)
    with blaming(where):
        _refuse_the_other_systems_keys(row, kind)
        row = known_keys(row, dict.fromkeys((*_keys(kind), "speed", "class", "creature", *names)))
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
    runner = race.runners[-1].starting_at(head_start(race, where, keys.head_start))
    if keys.mount:
        runner = replace(riding(runner, keys.mount), own_mount=True)
    runner = replace(runner, trick=character.trick, trick_within=keys.trick_within)
    return race.with_runner(runners.equipped(race, runner))


def head_start(race: OnFoot, where: str, yard: int | None) -> int:
    if yard and yard >= race.goal:
        raise BadInput(f"{where}.head_start: Give one short of the goal, from 0 to {race.goal - 1:,} yd.")
    return yard or 0


def _keys(kind: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(kind)]
