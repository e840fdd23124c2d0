"""How a cup of either kind gets from its entries to its champion."""

from msgspec.structs import replace

from engine.cups import knockout, series
from engine.cups.state import FEWEST_ENTRANTS, Cup, Heat, Results
from engine.dice import Seed


def changeable(cup: Cup) -> list[Heat]:
    """The heats whose results can still change: any of a series, and a knockout's latest round."""
    rounds = range(len(cup.rounds))
    return [heat for each in (rounds if cup.kind == "series" else rounds[-1:]) for heat in cup.heats(each)]


def field(cup: Cup, heat: Heat) -> list[str]:
    """Who would run in a heat if it were opened now."""
    active = cup.active
    return active if cup.kind == "series" else [each for each in cup.drawn_in(heat) if each in active]


def unfinished(cup: Cup, results: Results) -> list[Heat]:
    """The heats that have been drawn, have somebody to run them and have no result."""
    return [heat for heat in changeable(cup) if heat not in results and field(cup, heat)]


def draw_next(cup: Cup, results: Results, seed: Seed) -> Cup:
    """The cup with its next round, once no heat is `unfinished`. With too few to race, it ends instead."""
    entrants = cup.active if cup.kind == "series" else knockout.remaining(cup, results)
    if len(entrants) < FEWEST_ENTRANTS:
        return replace(cup, ended_early=True)
    heats = (tuple(entrants),) if cup.kind == "series" else knockout.draw(entrants, seed, len(cup.rounds))
    return replace(cup, rounds=(*cup.rounds, heats))


def champions(cup: Cup, results: Results) -> tuple[str, ...] | None:
    """Whoever has won or shares the cup. It is None until the cup is over, and empty for a void one."""
    if cup.kind == "series":
        all_run = len(cup.rounds) == len(cup.courses) and not unfinished(cup, results)
        if not (all_run or cup.ended_early):
            return None
        return tuple(row.id for row in series.table(cup, results) if row.rank == 1 and results)
    if cup.ended_early:
        return ()
    if not cup.rounds or unfinished(cup, results):
        return None
    left = knockout.remaining(cup, results)
    decided = knockout.is_final(cup, len(cup.rounds) - 1) or len(left) < FEWEST_ENTRANTS
    return tuple(left) if decided else None
