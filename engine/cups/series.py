"""A series: its points, its table, and the teams that are dealt from that."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.cups.state import Cup, Heat, Results, Round

FIRST_PLACE_POINTS = 2
LAST_RACE_WEIGHT = 2
USUAL_TEAM = 4


class Row(NamedTuple):
    """An entrant's line in the table."""

    id: str
    rank: int | None  # None once they have withdrawn
    total: float
    firsts: int  # in races that they ran for themselves
    points: tuple[float | None, ...]  # by race. None where they were not in it, or it is not over


def points_for(behind: int, level: int, *, first: bool) -> float:
    """What a place is worth, with so many other entrants behind it and so many sharing it."""
    return behind + level / 2 + FIRST_PLACE_POINTS * first


def race_points(places: Mapping[str, int | None]) -> dict[str, float]:
    """Whoever has no place gets nothing, and counts as behind all who have one."""
    ranks = [place or math.inf for place in places.values()]
    return {
        entrant: points_for(sum(rank > place for rank in ranks), ranks.count(place) - 1, first=place == 1)
        if place
        else 0
        for entrant, place in places.items()
    }


def table(cup: Cup, results: Results) -> list[Row]:
    """Best first. Equal totals are split by first places, then by the latest race, and then shared."""
    last = len(cup.courses) - 1
    scored = {heat.round: race_points(result.places) for heat, result in results.items()}
    latest = results[max(results)].places if results else {}

    def row_of(entrant: str) -> Row:
        points = tuple(
            scored[race][entrant] * (LAST_RACE_WEIGHT if race == last else 1)
            if entrant in scored.get(race, ())
            else None
            for race in range(last + 1)
        )
        firsts = sum(each.places.get(entrant) == 1 for each in results.values() if not each.in_teams)
        return Row(entrant, None, sum(filter(None, points)), firsts, points)

    def order(row: Row) -> tuple[float, ...]:
        return -row.total, -row.firsts, latest.get(row.id) or math.inf

    rows, active = sorted((row_of(each.id) for each in cup.contenders), key=order), set(cup.active)
    ranked = [order(row) for row in rows if row.id in active]
    return [
        *(row._replace(rank=ranked.index(order(row)) + 1) for row in rows if row.id in active),
        *(row for row in rows if row.id not in active),
    ]


def snake(ranked: Sequence[str], count: int) -> Round:
    """Deals entrants to so many teams, there and back: A, B, B, A, A and so on."""
    turns = [*range(count), *reversed(range(count))]
    return tuple(
        tuple(entrant for position, entrant in enumerate(ranked) if turns[position % len(turns)] == team)
        for team in range(count)
    )


def teams(cup: Cup, results: Results, race: int) -> Round:
    """The teams for a race: the GM's, or else dealt from the table before it. None of them is empty."""
    earlier = {heat: result for heat, result in results.items() if heat < Heat(race)}
    ranked = [row.id for row in table(cup, earlier) if row.rank]
    if race not in cup.picked_teams:
        return tuple(filter(None, snake(ranked, max(2, math.ceil(len(ranked) / USUAL_TEAM)))))
    picked = [[each for each in team if each in ranked] for team in cup.picked_teams[race]]
    for latecomer in (each for each in ranked if not any(each in team for team in picked)):
        min(picked, key=len).append(latecomer)
    return tuple(tuple(team) for team in picked if team)
