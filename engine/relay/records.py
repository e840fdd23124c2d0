"""A relay as it was set before the start: for a rematch, a saved course and the course record."""

import hashlib
from itertools import groupby

import msgspec
from msgspec.structs import replace

from engine.relay.lobby import following_field
from engine.relay.obstacles import as_players_know_it
from engine.relay.state import Leg, Relay, RelayCourse, Runner, Team


def rematch(race: Relay) -> Relay:
    teams = tuple(map(_rested, race.field))
    ids = {each for team in teams for each in (team.id, *(runner.id for runner in team.runners))}
    figures = {each: figure for each, figure in race.figures.items() if each in ids}
    return following_field(replace(_as_set(race), teams=teams, figures=figures))


def course_name(race: Relay) -> str:
    legs = _known_legs(race)
    runs = [(length, len(list(run))) for length, run in groupby(leg.progress for leg in legs)]
    lengths = ", ".join(f"{count} × {length}" if count > 1 else str(length) for length, count in runs)
    listed, zones = sum(len(leg.obstacles) for leg in legs), sum(len(leg.zones) for leg in legs)
    parts = (f"{lengths} Progress", f"DC {race.dc}", race.baton, f"obstacles: {listed}")
    return " · ".join((*parts, *[f"zones: {zones}"] * bool(zones), *["pushing"] * race.push))


def course_key(race: Relay) -> str:
    """A digest of the numbers and checks that decide how fast the course can be run."""
    legs = [
        (
            leg.progress,
            sorted(check.key for check in leg.checks),
            [(sorted(c.key for c in each.checks), race.dc_of(each), each.setback) for each in leg.obstacles],
            [(zone.kind, zone.start, zone.end, zone.attack, str(zone.damage)) for zone in leg.zones],
        )
        for leg in _known_legs(race)
    ]
    terms = (race.dc, race.exchange_dc, race.baton, race.bad_exchange, race.luck, race.push, legs)
    return hashlib.sha256(msgspec.json.encode(terms)).hexdigest()[:32]


def _known_legs(race: Relay) -> tuple[Leg, ...]:
    """As players knew them at the start, so without a hidden obstacle that has since appeared."""
    return as_players_know_it(_as_set(race)).legs


def _rested(team: Team) -> Team:
    runners = tuple(
        Runner(each.id, each.character, each.npc, matched=each.matched, awaits_turn=not each.npc)
        for each in team.squad
    )
    return Team(team.id, team.name, team.side, team.plan, runners, push_from=team.push_from)


def _as_set(race: Relay) -> Relay:
    legs = tuple(
        replace(
            leg,
            obstacles=tuple(obstacle.as_set() for obstacle in leg.obstacles if not obstacle.drop),
            zones=tuple(zone for zone in leg.zones if not zone.dropped),
        )
        for leg in race.legs
    )
    kept = {name: getattr(race, name) for name in RelayCourse.__struct_fields__}
    return replace(Relay(**kept).afresh(), legs=legs)
