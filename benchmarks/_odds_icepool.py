"""One runner's results, with a burst and hurdles, worked out with icepool as the baseline for the odds."""

from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

from icepool import Die, d20, tupleize  # type: ignore[import-untyped]

RUNNING, FINISHED, SPENT = range(3)
# A finish is (round, distance at its start, final distance). A spent runner's result is (distance,).
Outcomes = dict[tuple[int, ...], float]


class Question(NamedTuple):
    goal: int
    athletics: int
    endurance: int
    acrobatics: int
    hurdles: tuple[int, ...]
    dc: int
    push_within: int
    burst_within: int


def results(asked: Question, negligible: float, *, memoised: bool) -> Outcomes:
    """Maps a die of states round by round. Each turn's dice are combined once, and the done are set aside.

    `memoised` also keeps the die of each state's next step, which icepool would work out afresh each round.
    """

    @cache
    def turn(penalty: int, winded: bool, halves: int) -> Any:
        yards = (d20 + asked.athletics - penalty).clip(0) * halves // 2 // (1 + winded)
        check = d20 + asked.endurance - penalty
        return tupleize(yards, check.map(lambda total: (penalty + 2 * (total < 10), total <= 5)))

    @cache
    def cleared(penalty: int, hurdles: int) -> Any:
        """How many of these hurdles are passed before the first trip."""
        if not hurdles:
            return Die([0])
        return (d20 + asked.acrobatics - penalty >= asked.dc).if_else(1 + cleared(penalty, hurdles - 1), 0)

    def step(state: tuple[int, ...], first_round: bool = False) -> Any:
        _, start, penalty, winded, tripped, has_burst, behind = state
        to_go = asked.goal - start
        bursts = has_burst and not first_round and to_go <= asked.burst_within
        pushes = not (bursts or first_round or winded or tripped) and to_go <= asked.push_within

        def land(yards: int, after: tuple[int, bool]) -> Any:
            met = [yard for yard in asked.hurdles[behind:] if yard < start + yards]

            def end(passed: int) -> tuple[int, ...]:
                trips = passed < len(met)
                distance = met[passed] if trips else start + yards
                if distance >= asked.goal:
                    return FINISHED, start, distance
                if 20 + asked.athletics <= after[0]:
                    return SPENT, distance
                return RUNNING, distance, *after, trips, has_burst and not bursts, behind + passed + trips

            return cleared(after[0], len(met)).map(end) if met else end(0)

        return turn(penalty + 2 * pushes, winded, 2 + pushes + 2 * bursts).map(land, star=True)

    next_step = cache(step) if memoised else step
    outcomes: Outcomes = defaultdict(float)
    states, round_number, left = step((RUNNING, 0, 0, False, False, True, 0), first_round=True), 1, 1.0
    while True:
        running, total = {}, states.denominator()
        for state, weight in states.items():
            if state[0] == RUNNING:
                running[state] = weight
            else:
                result = (round_number, *state[1:]) if state[0] == FINISHED else state[1:]
                outcomes[result] += left * (weight / total)
        left *= sum(running.values()) / total
        if left < negligible:
            return outcomes
        states, round_number = Die(running).map(next_step, star=False), round_number + 1
