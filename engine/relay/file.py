"""The keys of a relay's file. With none at all, it is the classic course; `fit = true` follows the field."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args

from msgspec.structs import replace
from pydantic import AfterValidator, BeforeValidator
from pydantic.dataclasses import dataclass

from engine.characters import HIGHEST_MODIFIER, MODIFIERS, Character5e
from engine.checks import read_checks
from engine.creatures import with_creature
from engine.dice import read_expression
from engine.errors import BadInput
from engine.input.names import Description, Name
from engine.input.numbers import between
from engine.input.validation import LAZY, Typed, blaming, checked, checked_at
from engine.input.words import one_of
from engine.relay import labels, state, tables, teams
from engine.relay.course import SETTINGS, set_leg
from engine.relay.lobby import following_field
from engine.relay.obstacles import ListObstacle
from engine.relay.play import Play, require_range
from engine.relay.state import LENGTHS, MOST_LEGS, NEVER, SETBACKS, USUAL_DC, Leg, Obstacle, Relay, Zone
from engine.relay.zones import AddZone
from engine.skills import DCS

DC = Annotated[int, between(*DCS, "DC")]
Mark = Annotated[int, between(0, LENGTHS[1], "Progress")]


def _text_or_number(value: Any) -> Any:
    return str(value) if type(value) in (int, float) else value


@dataclass(frozen=True, kw_only=True, config=LAZY)
class ObstacleKeys(Typed):
    name: Name
    check: str | None = None
    dc: DC | None = None
    setback: Annotated[int, between(*SETBACKS, "Progress")] = 0
    hidden: bool = False
    secret_dc: bool = False
    description: Description = ""


def obstacle_of(keys: ObstacleKeys) -> Obstacle:
    """A listed obstacle by its name, or one made up, which has a check."""
    if keys.check is not None:
        with blaming("check"):
            base = Obstacle(keys.name, read_checks(keys.check))
        row = tables.OBSTACLES.get(labels.key_of(keys.name, labels.OBSTACLE_LABELS))
        if row and row.checks == base.checks:
            base = row
    else:
        try:
            base = tables.listed_obstacle(keys.name)
        except BadInput as error:
            raise BadInput(f"{error} To make one up, say which check it takes.") from None
    return replace(
        base,
        dc=keys.dc,
        setback=keys.setback,
        hidden=keys.hidden,
        secret_dc=keys.secret_dc,
        description=keys.description,
    )


@dataclass(frozen=True, kw_only=True, config=LAZY)
class ZoneKeys(Typed):
    kind: Annotated[state.ZoneKind, one_of("zone", get_args(state.ZoneKind))]
    start: Mark = 0
    end: Mark | None = None
    attack: Annotated[int, between(*MODIFIERS)] = state.USUAL_ATTACK
    damage: Annotated[str, AfterValidator(lambda text: str(read_expression(text)))] = str(state.USUAL_DAMAGE)


def zone_of(keys: ZoneKeys, leg: Leg) -> Zone:
    end = leg.progress if keys.end is None else keys.end
    return Zone(keys.kind, keys.start, end, keys.attack, read_expression(keys.damage))


_NamedObstacle = Annotated[ObstacleKeys, BeforeValidator(lambda o: {"name": o} if isinstance(o, str) else o)]


@dataclass(frozen=True, kw_only=True, config=LAZY)
class _Leg(Typed):
    progress: Annotated[int, between(*LENGTHS)]
    track: Name | None = None
    check: str | None = None
    distance: Annotated[Name, BeforeValidator(_text_or_number)] | None = None
    summit: Annotated[int, between(*LENGTHS)] | None = None
    obstacles: tuple[_NamedObstacle, ...] = ()
    zones: tuple[ZoneKeys, ...] = ()


@dataclass(frozen=True, kw_only=True, config=LAZY)
class _Team(Typed):
    name: Name
    side: Annotated[state.Side, one_of("side", get_args(state.Side))] = "pc"
    exchange: Annotated[state.Exchange, one_of("exchange", get_args(state.Exchange))] | None = None
    push_from: Annotated[int, between(0, NEVER)] | None = None
    runners: tuple[dict[str, Any], ...]


@dataclass(frozen=True, kw_only=True, config=LAZY)
class _File(Typed):
    title: Name = "Baton run"
    order: Annotated[state.Order, one_of("order", SETTINGS["order"])] = "round-based"
    baton: Annotated[state.Baton, one_of("baton", SETTINGS["baton"])] = "stick"
    dc: DC | None = None
    exchange_dc: DC = USUAL_DC
    bad_exchange: Annotated[state.BadExchange, one_of("rule", SETTINGS["bad_exchange"])] = "penalty"
    barker_target: Annotated[int, between(*state.BARKER_TARGETS)] = state.USUAL_BARKER_TARGET
    system: Annotated[state.System, one_of("system", SETTINGS["system"])] = "5e"
    spells: Annotated[state.SpellPolicy, one_of("rule", SETTINGS["spells"])] = "allowed"
    luck: bool | None = None
    fill: bool | None = None
    push: bool | None = None
    fit: bool = False
    everyone_runs: bool = False
    stunts: bool = False
    legs: tuple[_Leg, ...] | None = None
    teams: tuple[_Team, ...] = ()


def read(data: Mapping[str, Any]) -> Relay:
    file = checked(_File, dict(data))
    worked_out = {
        "luck": file.system == "tov" if file.luck is None else file.luck,
        "fill": not file.teams if file.fill is None else file.fill,
        "push": file.fit if file.push is None else file.push,
        "dc": file.dc or (tables.LIKELY_DC if file.fit else USUAL_DC),
        "fit_dc": file.fit and file.dc is None,
        "tailored": file.fit,
        "fit": None,
        "leg_each": file.legs is None,
        "legs": tuple(
            tables.named(Leg(leg.progress, distance=leg.distance or ""), leg.track or "")
            for leg in file.legs or ()
        ),
        "teams": (),
    }
    play = Play(Relay(**{**vars(file), **worked_out}))
    if file.legs is not None:
        with blaming("legs"):
            require_range("The number of legs", len(file.legs), (1, MOST_LEGS))
    for number, leg in enumerate(file.legs or ()):
        _furnish(play, number, leg)
    for number, keys in enumerate(file.teams, 1):
        with blaming(f"teams[{number}]"):
            team = teams.new_team(play, keys.name, keys.side, keys.exchange, keys.push_from)
        with blaming(f"teams[{number}].runners"):
            require_range("The number of runners", len(keys.runners), (1, state.MOST_RUNNERS))
        for place, row in enumerate(keys.runners, 1):
            where = f"teams[{number}].runners[{place}]"
            with blaming(where):
                filled = with_creature(row, teams.present(play.race))
            character = checked_at(where, Character5e, filled)
            with blaming(f"{where}.abilities"):
                _require_modifiers(character)
            with blaming(f"{where}.name"):
                team = teams.add_runner(play, team, character)
    return following_field(play.race)


def _require_modifiers(character: Character5e) -> None:
    given = [value for value in character.abilities.values() if value]
    if (
        len(set(given)) >= 3
        and min(given) > 0
        and max(given) > HIGHEST_MODIFIER
        and sum(given) >= 8 * len(given)
    ):
        raise BadInput("These look like scores. Give modifiers: a score of 16 is 3, and one of 8 is -1.")


def _furnish(play: Play, number: int, leg: _Leg) -> None:
    key = f"legs[{number + 1}]"
    if leg.check is not None:
        with blaming(f"{key}.check"):
            set_leg(play, number, checks=read_checks(leg.check))
    if leg.summit is not None:
        with blaming(f"{key}.summit"):
            require_range("The summit", leg.summit, (1, leg.progress))
        set_leg(play, number, summit=leg.summit)
    for place, obstacle in enumerate(leg.obstacles, 1):
        with blaming(f"{key}.obstacles[{place}]"):
            ListObstacle(number, obstacle_of(obstacle)).perform(play)
    for place, zone in enumerate(leg.zones, 1):
        with blaming(f"{key}.zones[{place}]"):
            AddZone(number, zone_of(zone, play.race.legs[number])).perform(play)
