"""A whole field on one track, until first place is decided: the quick way to the odds that a board shows.

A turn of the passes costs little more for four runners than for one, and single precision is enough. All
share one list of possible results, the *rungs*, so they are compared without sorting or searching: first
every finish, round by round, and then every yard at which a runner could stop short, the farthest first.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from engine.footrace.odds import backward
from engine.footrace.odds.choices import choice_table, pack
from engine.footrace.odds.forward import Spread, by_plan
from engine.footrace.odds.playbook import ChoiceTable
from engine.footrace.odds.prospect import Prospect
from engine.footrace.odds.rolls import SINGLE, Reals
from engine.footrace.odds.track import Track
from engine.odds.budget import Budget, OverBudgetError
from engine.odds.comparison import Bools, Floats, tally

NEGLIGIBLE = 1e-5  # a tile with less chance than this, for every runner, is dropped
# A pass ends once the chance is this small that first place is still open. The first must look further ahead,
# as the best play is found from it.
UNDECIDED, UNDECIDED_AT_LAST = 5e-4, 5e-3
_LARGEST_TRACK, _MOST_RUNGS = 8e6, 800_000  # which keep the arrays to some tens of megabytes
_NEXT_TO_NOTHING = 1e-9  # stands for no chance at all, so that a runner can be divided out of a product


class Outcome(NamedTuple):
    """How the race goes under some choices. Rounds are counted from the present one."""

    rungs: Floats  # the chance of each, by runner
    rivals_from: Floats  # by runner and rung, and one past the last: that no rival does any better
    first_round: int  # that the rungs cover
    turns: int
    rounds: float  # until it is won, on average


class Together:
    def __init__(self, prospects: Sequence[Prospect], stalled: Sequence[int], budget: Budget) -> None:
        """`stalled` are the distances of those already spent. Nobody has finished."""
        self.track = track = Track(prospects, SINGLE)
        if track.setup_work > _LARGEST_TRACK:
            raise OverBudgetError
        budget.spend(track.setup_work)
        self._stalled, self._budget, self._plan = stalled, budget, by_plan(track)
        present = min(prospect.round for prospect in prospects)
        self._late = [prospect.round - present for prospect in prospects]  # 1 for those who have run in it

        # A round's rungs run from the nearest start to the farthest, each from its longest move down.
        home, start, distance = track.finishes
        moves = track.reach - np.arange(min(track.reach, track.goal - int(track.yards[0])))
        self._per_round = int(moves.sum())
        tops = (moves.cumsum() - moves).take(track.goal - 1 - start, mode="clip")
        # In the shape of `Track.finishes`. The moves that fall short share a rung past the round's last.
        self._finishes = np.where(home, tops + track.reach + start - distance, self._per_round)
        self._cells = self._finishes + (self._per_round + 1) * np.arange(len(prospects))[:, None, None]
        self._stalls = np.maximum(track.goal - 1 - track.yards, 0)  # by spot

    def follow(self, choices: Sequence[Bools] = ()) -> Outcome:
        """Everyone follows the choices for each turn while those last, and then their plan."""
        runners = len(self._late)
        spread = Spread(self.track, NEGLIGIBLE)
        finishes: dict[int, Floats] = {}  # by turn: the chances by runner and rung of the round
        short = [[1.0] * runners]  # by turn and runner: that they have not finished before it
        still_open = [1.0]
        while still_open[-1] > (UNDECIDED_AT_LAST if choices else UNDECIDED) < max(spread.running):
            turn = len(short) - 1
            self._budget.spend(spread.work())
            if (len(finishes) + 2) * runners * self._per_round > _MOST_RUNGS:
                raise OverBudgetError
            short.append(short[-1])
            if home := spread.take_turn(choices[turn] if turn < len(choices) else self._plan):
                cells = self._cells[:, *home.cells].ravel()
                total = tally(cells, home.chances.ravel(), runners * (self._per_round + 1))
                finishes[turn] = total.reshape(runners, -1)[:, :-1]
                short[-1] = (short[-1] - finishes[turn].sum(axis=1)).tolist()
            still_open.append(prod(short[-1 - late][runner] for runner, late in enumerate(self._late)))
        rungs = self._rungs(spread, finishes)
        own = np.empty((len(rungs), rungs.shape[1] + 1))
        own[:, -1] = 0
        np.cumsum(rungs[:, ::-1], axis=1, out=own[:, -2::-1])
        own += _NEXT_TO_NOTHING
        turns, first = len(short) - 1, min(finishes, default=0)
        return Outcome(rungs, own.prod(axis=0) / own, first, turns, sum(still_open[:-1]))

    def _rungs(self, spread: Spread, finishes: dict[int, Floats]) -> Floats:
        """Whoever is still running is ranked by how far they have come, like the spent."""
        goal, first = self.track.goal, min(finishes, default=0)
        rounds = max(finishes, default=0) - first + 1 + max(self._late)
        self._budget.spend(20 * len(self._late) * rounds * self._per_round)
        rungs = np.zeros((len(self._late) + len(self._stalled), rounds * self._per_round + goal))
        spread.retire(slice(None))
        for runner, late in enumerate(self._late):
            for turn, chances in finishes.items():
                top = (turn + late - first) * self._per_round
                rungs[runner, top : top + self._per_round] = chances[runner]
            rungs[runner, -goal:] = np.bincount(self._stalls, spread.spent[runner], goal)
        for runner, distance in enumerate(self._stalled, len(self._late)):
            rungs[runner, -1 - distance] = 1
        return rungs

    def best_play(self, planned: Outcome, pilots: Sequence[bool]) -> tuple[list[Bools], list[float]]:
        """The choices for each turn, and what each runner gains by a push on the first.

        The choices of `pilots` are the best against their rivals' plans, and the others' are their plan.
        """
        track, runners, size = self.track, len(self._late), self._per_round
        self._budget.spend(backward.work(track, planned.turns))
        worths = planned.rivals_from[:runners, :-1].astype(track.dtype)
        rounds = (worths.shape[1] - track.goal) // size
        prize = np.zeros((runners, size + 1), track.dtype)

        def prizes(turn: int, spots: int) -> Reals:
            for runner, late in enumerate(self._late):
                nth = turn + late - planned.first_round
                top = min(max(nth, 0), rounds) * size
                prize[runner, :-1] = worths[runner, top : top + (size if 0 <= nth < rounds else 1)]
            return prize.take(self._finishes[:spots], axis=1)

        stalled = worths[:, -track.goal :].take(self._stalls, axis=1)
        gains = list(backward.gains(track, planned.turns, prizes, stalled))[::-1]
        choices = [each > backward.too_close(track) for each in gains]
        for runner, pilot in enumerate(pilots):
            for pushes in () if pilot else choices:
                pushes[runner] = self._plan[runner, : pushes.shape[1], : pushes.shape[2]]
        return choices, [float(gains[0][runner, 0, spot]) for runner, spot in enumerate(track.own_spots)]

    def plans_to_push(self, runner: int) -> bool:
        return bool(self._plan[runner, 0, self.track.own_spots[runner]])

    def table(self, choices: Sequence[Bools], runner: int) -> ChoiceTable:
        return choice_table(self.track, runner, (pack(pushes[runner]) for pushes in choices))


def first_places(outcome: Outcome) -> list[tuple[float, float]]:
    """Each runner's chances of first place alone and shared, and then each of the spent's."""
    rivals = outcome.rivals_from
    level, alone = (np.vecdot(outcome.rungs, each).tolist() for each in (rivals[:, :-1], rivals[:, 1:]))
    return [(round(min(win, 1), 6), round(first - win, 6)) for first, win in zip(level, alone, strict=True)]
