"""The races that the odds benchmark times."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from engine import queries, reducer
from engine.actions import Start, Step
from engine.dice import Seed, SeededDice
from engine.footrace import file as footrace_file
from engine.footrace.state import FootRace
from engine.relay import file as relay_file
from engine.relay.state import Relay
from engine.relay.tables import OBSTACLES
from engine.state import RaceState

Modifiers = tuple[int, int, int]  # Athletics, Endurance, Acrobatics
_FIELDS: dict[str, tuple[Modifiers, Modifiers]] = {
    "weak": ((-5, -5, -5), (2, 2, 2)),
    "trained": ((7, 12, 6), (12, 6, 12)),
    "mighty": ((30, 40, 30), (40, 30, 40)),
    "mixed": ((-5, -5, -5), (40, 40, 40)),
    "slow and tireless": ((-5, 40, 40), (5, 20, 10)),
    "at the limits": ((100, 100, -100), (60, -20, 100)),
}


def footrace(goal: int, runners: Sequence[Modifiers], hurdles: int = 0, jog: int = 0) -> FootRace:
    rows = [
        {"name": f"Runner {n}", "level": 1, "athletics": a, "endurance": e, "acrobatics": c}
        for n, (a, e, c) in enumerate(runners)
    ]
    yards = sorted({goal * (n + 1) // (hurdles + 1) for n in range(hurdles)} - {0})
    return footrace_file.read({"goal": goal, "hurdles": yards, "jog": jog, "runners": rows})


def relay(teams: int, legs: int, length: int, obstacles: int, setback: int, extras: dict[str, Any]) -> Relay:
    names, extras = list(OBSTACLES), dict(extras)
    listed = [{"name": names[n % len(names)], "setback": setback} for n in range(obstacles)]
    leg = {"progress": length, "obstacles": listed, "zones": extras.pop("zones", [])}

    def runner(team: int, place: int) -> dict[str, Any]:
        abilities = {"str": 2 + (team + place) % 5, "dex": place % 5, "con": team % 4, "wis": 2}
        return {"name": f"Runner {team}.{place}", "abilities": abilities, "skills": ["athletics"]}

    field = [
        {"name": f"Team {team}", "runners": [runner(team, place) for place in range(min(legs, 10))]}
        for team in range(teams)
    ]
    return relay_file.read({"legs": [leg] * legs, "teams": field, **extras})


def at_first_choice(lobby: RaceState) -> RaceState:
    """The race when somebody first has a choice on which to be advised, or the lobby if nobody ever has."""
    dice = SeededDice(Seed("odds benchmark"))
    race, _ = reducer.apply(lobby, Start(), dice)
    while race.phase == "running":
        due = queries.due(race)
        if any(decision.advised for decision in due):
            return race
        race, _ = reducer.apply(race, Step({decision.runner: decision.default for decision in due}), dice)
    return lobby


def sweep() -> Iterator[tuple[str, RaceState]]:
    sizes = product((2, 24), (10, 200, 2000), (0, 3, 100), _FIELDS, (0, 2))
    for count, goal, hurdles, kind, jog in sizes:
        ends = list(zip(*_FIELDS[kind], strict=True))
        spread = ([low + (high - low) * n // (count - 1) for low, high in ends] for n in range(count))
        runners = [(a, e, c - n % 3 * (c > -98)) for n, (a, e, c) in enumerate(spread)]
        name = f"{count} {kind} runners, {goal} yd, {hurdles} hurdles, jog {jog}"
        yield name, footrace(goal, runners, hurdles, jog)
    extras: dict[str, dict[str, Any]] = {
        "plain": {},
        "tube": {"baton": "tube"},
        "popcorn and ribbon": {"order": "popcorn", "baton": "ribbon"},
        "Luck, missiles and tube": {"luck": True, "baton": "tube", "zones": [{"kind": "missile", "end": 3}]},
    }
    courses = product((2, 8), ((4, 8), (10, 20), (20, 100)), ((3, 0), (50, 3)), extras)
    for teams, (legs, length), (obstacles, setback), kind in courses:
        name = f"{teams} teams, {legs} legs of {length}, {obstacles} obstacles a leg, {kind}"
        yield name, relay(teams, legs, length, obstacles, setback, extras[kind])
