"""Sets the two sides' paths against each other: who is caught and when, and which plan serves each best."""

from collections.abc import Collection, Iterable
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from engine.chase.odds.paths import paths
from engine.chase.odds.playbook import Plan
from engine.chase.state import Chase
from engine.chase.turn import is_caught
from engine.footrace.arithmetic import USUAL_PUSH_WITHIN
from engine.footrace.odds.prospect import prospect_of
from engine.footrace.state import GOALS, Runner
from engine.odds.comparison import Bools, Ints
from engine.state import LAST_ROUND

# The plans that autopilot weighs, as so many of the runner's usual moves from the goal.
MOVES_OUT = (0, 2, 3.5, 5)
FINE_MOVES_OUT = (0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 9, 12)
MOST_TURNS_PLANNED = 1500  # for the whole field, past which everyone keeps to the usual plan
PAIRINGS = 4  # each of a quarry's trial paths is set against this many of the pursuers'
LEFT_OPEN = 0.002  # the share of a quarry's paths that may still be undecided when the rounds are cut off


class Pursuit:
    """A running chase. Those on autopilot take the best of their plans, each tried so many `trials`."""

    def __init__(
        self, chase: Chase, autopilot: Collection[str], samples: int, trials: int, *, fine: bool
    ) -> None:
        self.chase, self.samples = chase, samples
        self._trials, self._fine = trials, fine
        self.quarry, self.pursuers = chase.at_large(), chase.on_side("pursuer")
        runners = (*self.pursuers, *self.quarry)
        self.plans = {
            r.id: Plan(USUAL_PUSH_WITHIN if r.push_within is None else r.push_within) for r in runners
        }
        soonest = min(max(map(self._turns_left, self.quarry)), min(map(self._turns_left, self.pursuers)))
        self._most_rounds = LAST_ROUND + 1 - chase.round
        self.rounds = min(int(1.4 * soonest) + 3, self._most_rounds)
        self._planned = set()
        if len(runners) * self.rounds <= MOST_TURNS_PLANNED:
            self._planned = {r.id for r in runners if r.id in autopilot and r.push_within is None}
        self._choose_plans()
        while True:
            self.front = _front(self.path(runner) for runner in self.pursuers)
            self.paths = {runner.id: self.path(runner) for runner in self.quarry}
            if self.rounds >= self._most_rounds or max(map(self._open, self.paths.values())) <= LEFT_OPEN:
                break
            self.rounds = min(self.rounds * 3 // 2, self._most_rounds)

    def candidates(self, runner: Runner) -> list[Plan]:
        """The plans worth trying. The more cautious come first, and so win a tie."""
        left, move = self.chase.goal - runner.distance, self._usual_move(runner)
        yards = (int(move * moves) for moves in (FINE_MOVES_OUT if self._fine else MOVES_OUT))
        ranges = [each for each in yards if each < left] + [GOALS[1]]
        prospect = prospect_of(self.chase, runner)
        openings = (False, True) if prospect and prospect.may_push else (False,)
        return [Plan(each, opening) for opening in openings for each in ranges]

    def best_plan(self, quarry: Runner) -> Plan:
        """For one of the quarry, wherever they are put, against the pursuers' plans."""
        plans, tried = self._tried(quarry)
        if len(plans) == 1:
            return plans[0]
        own = self._in_reach(tried[: len(self._trial_fronts)])  # by round, plan and trial
        caught = is_caught(own[:, :, None], self._trial_fronts[:, None]).any(axis=0)
        return plans[int(np.count_nonzero(caught.reshape(len(plans), -1), axis=1).argmin())]

    def path(self, runner: Runner, plan: Plan | None = None) -> Ints:
        """By round and sample."""
        return paths(self.chase, runner, [plan or self.plans[runner.id]], self.samples, self.rounds)[:, 0]

    def front_with(self, pursuer: Runner, plan: Plan) -> Ints:
        return _front(self.path(each, plan if each is pursuer else None) for each in self.pursuers)

    def escape(self, path: Ints, front: Ints | None = None) -> float:
        caught = self._overtaken(path, self.front if front is None else front).any(axis=0)
        return 1 - self._share(caught)

    def rounds_left(self) -> float:
        """The mean number of rounds, the one under way included, until no quarry is at large."""
        front = self.front
        undecided = reduce(np.logical_or, map(self._at_large, self.paths.values()))
        return 1 + self._share(undecided & (front < front[-1]))

    def _choose_plans(self) -> None:
        """The pursuers choose against the usual plan, and then the quarry against the pursuers' choices."""
        if not self._planned:
            return
        taken = {runner.id: self._usual_trials(runner) for runner in self.pursuers}
        choosing = [runner for runner in self.pursuers if runner.id in self._planned]
        fleeing = np.stack([self._in_reach(self._usual_trials(runner)) for runner in self.quarry], axis=1)
        for runner in choosing:
            plans, tried = self._tried(runner)
            others = _front(path for lane, path in taken.items() if lane != runner.id)
            front = np.maximum(tried, others[:, None])  # by round, plan and trial
            caught = is_caught(fleeing[:, None], front[:, :, None]).any(axis=0)  # by plan, quarry and trial
            best = int(np.count_nonzero(caught.reshape(len(plans), -1), axis=1).argmax())
            self.plans[runner.id], taken[runner.id] = plans[best], tried[:, best]
        pairings = np.arange(self._trials) - np.arange(PAIRINGS)[:, None]
        self._trial_fronts = _front(taken.values())[:, pairings]  # by round, pairing and trial
        self.plans |= {
            runner.id: self.best_plan(runner) for runner in self.quarry if runner.id in self._planned
        }

    def _tried(self, runner: Runner) -> tuple[list[Plan], Ints]:
        choosing = (
            runner.id in self._planned and runner.status == "running" and runner.id not in self.chase.paces
        )
        plans = self.candidates(runner) if choosing else [self.plans[runner.id]]
        return plans, paths(self.chase, runner, plans, self._trials, self.rounds)

    def _usual_trials(self, runner: Runner) -> Ints:
        plans, tried = self._tried(runner)
        return tried[:, min(range(len(plans)), key=lambda n: abs(plans[n].push_within - USUAL_PUSH_WITHIN))]

    def _overtaken(self, path: Ints, front: Ints) -> Bools:
        return np.asarray(is_caught(self._in_reach(path), front))

    def _at_large(self, path: Ints) -> Bools:
        """By round and sample: whether quarry on this path are still on the course at the end of it."""
        still: Bools = (path < self.chase.goal) & ~self._overtaken(path, self.front)
        for row in range(1, len(still)):  # much quicker than accumulate
            still[row] &= still[row - 1]
        return still

    def _open(self, path: Ints) -> float:
        """The share of paths still at large at the end, ahead of pursuers who have yet to stop."""
        pursued = self.front[-1] > self.front[max(len(self.front) - 4, 0)]
        running = (path[-1] < self.chase.goal) & ~self._overtaken(path, self.front).any(axis=0)
        return self._share(running & pursued)

    def _share(self, holds: ArrayLike) -> float:
        return int(np.count_nonzero(holds)) / self.samples

    def _in_reach(self, path: Ints) -> Ints:
        """Quarry at the goal are safe, even from a pursuer who gets there too."""
        return np.asarray(path + (path >= self.chase.goal))

    def _usual_move(self, runner: Runner) -> float:
        rolled = 10.5 + runner.athlete.move_bonus + self.chase.tailwind - runner.penalty
        return self.chase.paces.get(runner.id) or max(rolled, 1)

    def _turns_left(self, runner: Runner) -> float:
        return max(self.chase.goal - runner.distance, 0) / self._usual_move(runner)


def _front(pursuers: Iterable[Ints]) -> Ints:
    """The farthest of these paths, by round and sample."""
    return reduce(np.maximum, pursuers, np.full((1, 1), -1, np.int16))
