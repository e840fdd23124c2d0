"""A knockout: the draw of each round, and who goes on from it."""

import math
from collections.abc import Sequence

from engine.cups.state import Cup, Heat, Results, Round
from engine.dice import Seed

LARGEST_HEAT = 8
LARGEST_FINAL = 10
_LOTS = 2**32


def draw(entrants: Sequence[str], seed: Seed, round_index: int) -> Round:
    """Everyone draws a lot from the seed, and is dealt to the heats in the order of those."""
    count = 1 if len(entrants) <= LARGEST_FINAL else math.ceil(len(entrants) / LARGEST_HEAT)
    order = sorted(entrants, key=lambda entrant: seed.draw(f"{entrant}|{round_index + 1}|draw", _LOTS))
    return tuple(tuple(order[heat::count]) for heat in range(count))


def is_final(cup: Cup, round_index: int) -> bool:
    return len(cup.rounds[round_index]) == 1


def places_going_on(heats: int) -> int:
    """How many go on from each heat of a round that has so many. From a final, it is the champion."""
    return {1: 1, 2: 4}.get(heats, 2)


def going_on(cup: Cup, results: Results, heat: Heat) -> list[str]:
    """Best first, with all who share the last such place. Nobody takes the place of one who has withdrawn."""
    active = set(cup.active)
    places = results[heat].places if heat in results else {}
    placed = {entrant: place for entrant, place in places.items() if place}
    if is_final(cup, heat.round):  # somebody has to win it
        placed = {entrant: place for entrant, place in placed.items() if entrant in active}
    last = max(sorted(placed.values())[: places_going_on(len(cup.rounds[heat.round]))], default=0)
    return sorted(
        (each for each in placed if placed[each] <= last and each in active), key=placed.__getitem__
    )


def remaining(cup: Cup, results: Results) -> list[str]:
    """Those who have come through the latest round so far, or before the first draw everyone."""
    if not cup.rounds:
        return cup.active
    return [each for heat in cup.heats(len(cup.rounds) - 1) for each in going_on(cup, results, heat)]
