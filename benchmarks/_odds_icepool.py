"""One runner's results on a flat course, worked out with icepool as the baseline for the odds."""

from collections import defaultdict
from functools import cache
from typing import Any

from icepool import Die, d20, tupleize  # type: ignore[import-untyped]

RUNNING, FINISHED, SPENT = range(3)
# A finish is (round, distance at its start, final distance). A spent runner's result is (distance,).
Outcomes = dict[tuple[int, ...], float]


def results(
    goal: int, athletics: int, endurance: int, push_within: int, negligible: float, *, memoised: bool
) -> Outcomes:
    """Maps a die of states round by round. Each turn's dice are combined once, and the done are set aside.

    `memoised` also keeps the die of each state's next step, which icepool would work out afresh each round.
    """

    @cache
    def turn(penalty: int, winded: bool, pushing: bool) -> Any:
        penalty += 2 * pushing
        yards = (d20 + athletics - penalty).clip(0) * (3 if pushing else 1 if winded else 2) // 2
        check = d20 + endurance - penalty
        return tupleize(yards, check.map(lambda total: (penalty + 2 * (total < 10), total <= 5)))

    def step(state: tuple[int, ...], may_push: bool = True) -> Any:
        _, distance, penalty, winded = state

        def land(yards: int, after: tuple[int, bool]) -> tuple[int, ...]:
            if distance + yards >= goal:
                return FINISHED, distance, distance + yards
            if 20 + athletics <= after[0]:
                return SPENT, distance + yards
            return RUNNING, distance + yards, *after

        pushing = may_push and not winded and goal - distance <= push_within
        return turn(penalty, winded, pushing).map(land, star=True)

    next_step = cache(step) if memoised else step
    outcomes: Outcomes = defaultdict(float)
    states, round_number, left = step((RUNNING, 0, 0, False), may_push=False), 1, 1.0
    while True:
        running, total = {}, states.denominator()
        for state, weight in states.items():
            if state[0] == RUNNING:
                running[state] = weight
            else:
                outcomes[(round_number, *state[1:]) if state[0] == FINISHED else state[1:]] += left * (
                    weight / total
                )
        left *= sum(running.values()) / total
        if left < negligible:
            return outcomes
        states, round_number = Die(running).map(next_step, star=False), round_number + 1
