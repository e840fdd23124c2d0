"""Sets the two sides' paths against each other: who is caught and when, and which plan serves each best."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from engine.chase.odds.paths import Asked, paths
from engine.chase.odds.prospect import Plan, Prospect, prospect_of
from engine.chase.state import Chase, is_caught
from engine.footrace.arithmetic import USUAL_PUSH_WITHIN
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
        self.quarry, self.pursuers = chase.at_large(), chase.pursuers()
        runners = (*self.pursuers, *self.quarry)
        self.plans = {
            r.id: Plan(USUAL_PUSH_WITHIN if getattr(r, "push_within", None) is None else r.push_within)
            for r in runners
        }
        soonest = min(max(map(self._turns_left, self.quarry)), min(map(self._turns_left, self.pursuers)))
        most_rounds = LAST_ROUND + 1 - chase.round
        self._rounds = min(int(1.4 * soonest) + 3, most_rounds)
        self._planned = set()
        if len(runners) * self._rounds <= MOST_TURNS_PLANNED:
            self._planned = {
                r.id for r in runners if r.id in autopilot and getattr(r, "push_within", 0) is None
            }
        asked = [self._choices(runner) for runner in runners]
        if self._planned:
            self._choose_plans(asked, min(int(1.25 * soonest) + 2, most_rounds))
        chosen = [each._replace(plans=(self.plans[each.runner.id],)) for each in asked]
        while self._follow(chosen) > LEFT_OPEN and self._rounds < most_rounds:
            self._rounds = min(self._rounds * 3 // 2, most_rounds)

    def candidates(self, runner: Runner) -> tuple[Plan, ...]:
        return self._choices(runner, free=True).plans

    def best_path(self, quarry: Runner) -> Ints:
        """For one of the quarry, wherever they are put, against the pursuers' plans."""
        asked = self._choices(quarry)
        if len(asked.plans) == 1:
            return self.path(quarry, asked.plans[0])
        (tried,) = paths(self.chase, [asked], self._trials, len(self._trial_fronts))
        return self.path(quarry, asked.plans[self._safest(tried)])

    def path(self, runner: Runner, plan: Plan) -> Ints:
        """By round and sample."""
        asked = Asked(runner, self._prospect(runner), (plan,))
        return paths(self.chase, [asked], self.samples, self._rounds)[0][:, 0]

    def front_with(self, pursuer: Runner, plan: Plan) -> Ints:
        others = (path for lane, path in self._pursuing.items() if lane != pursuer.id)
        return self._front((*others, self.path(pursuer, plan)))

    def escape(self, path: Ints, front: Ints | None = None) -> float:
        return self._share(_stays_free(path, self.front if front is None else front))

    def rounds_left(self) -> float:
        """The mean number of rounds, the one under way included, until no quarry is at large."""
        undecided = np.zeros(self.front.shape, bool)
        for path in self.paths.values():
            at_large = ~is_caught(path, self.front) & (path < self.chase.goal)
            for earlier, later in pairwise(at_large):  # much quicker than accumulate
                later &= earlier
            undecided |= at_large
        return 1 + self._share(undecided & (self.front < self.front[-1]))

    def _choices(self, runner: Runner, *, free: bool = False) -> Asked:
        """The plans worth trying. The more cautious come first, and so win a tie."""
        prospect = self._prospect(runner)
        if not (free or (prospect and runner.id in self._planned)):
            return Asked(runner, prospect, (self.plans[runner.id],))
        left, move = self.chase.goal - runner.distance, self._usual_move(runner)
        yards = [int(move * moves) for moves in (FINE_MOVES_OUT if self._fine else MOVES_OUT)]
        ranges = *(each for each in yards if each < left), GOALS[1]
        return Asked(runner, prospect, _plans(ranges, may_push=bool(prospect and prospect.may_push)))

    def _choose_plans(self, asked: Sequence[Asked], rounds: int) -> None:
        """The pursuers choose against the usual plan, and then the quarry against the pursuers' choices."""
        tried, count = paths(self.chase, asked, self._trials, rounds), len(self.pursuers)
        taken = [own[:, _nearest_the_usual(each.plans)] for each, own in zip(asked, tried, strict=True)]
        fleeing = np.stack(taken[count:], axis=1)  # by round, quarry and trial
        for number, (runner, _, plans) in enumerate(asked[:count]):
            if len(plans) > 1:
                others = (path[:, None] for n, path in enumerate(taken[:count]) if n != number)
                front = self._front((*others, tried[number]))  # by round, plan and trial
                best = int(_escapes(fleeing[:, None], front[:, :, None]).argmin())
                self.plans[runner.id], taken[number] = plans[best], tried[number][:, best]
        pairings = np.arange(self._trials) - np.arange(PAIRINGS)[:, None]
        self._trial_fronts = self._front(taken[:count]).take(pairings, axis=1)  # by round, pairing and trial
        for (runner, _, plans), own in zip(asked[count:], tried[count:], strict=True):
            self.plans[runner.id] = plans[self._safest(own)]

    def _safest(self, tried: Ints) -> int:
        return int(_escapes(tried[:, :, None], self._trial_fronts[:, None]).argmax())

    def _follow(self, asked: Sequence[Asked]) -> float:
        """Returns the greatest share of a quarry's paths that end at large, ahead of pursuers yet to stop."""
        found = paths(self.chase, asked, self.samples, self._rounds)
        own = {each.runner.id: path[:, 0] for each, path in zip(asked, found, strict=True)}
        self._pursuing = {runner.id: own.pop(runner.id) for runner in self.pursuers}
        self.paths, self.front = own, self._front(self._pursuing.values())
        free = {lane: _stays_free(path, self.front) for lane, path in own.items()}
        self.escapes = {lane: self._share(each) for lane, each in free.items()}
        pursued = self.front[-1] > self.front[max(len(self.front) - 4, 0)]
        return max(self._share(free[lane] & pursued & (own[lane][-1] < self.chase.goal)) for lane in own)

    def _share(self, holds: ArrayLike) -> float:
        return int(np.count_nonzero(holds)) / self.samples

    def _front(self, pursuers: Iterable[Ints]) -> Ints:
        """The farthest of these paths, short of the goal, where quarry are safe."""
        farthest: Ints = reduce(np.maximum, pursuers)
        return np.minimum(farthest, np.full_like(farthest, self.chase.goal - 1))  # quicker than with a scalar

    def _prospect(self, runner: Runner) -> Prospect | None:
        return None if self.chase.hazard(runner.id) else prospect_of(self.chase, runner)

    def _usual_move(self, runner: Runner) -> float:
        if hazard := self.chase.hazard(runner.id):
            return hazard.pace
        rolled = 10.5 + runner.athlete.move_bonus + self.chase.tailwind - runner.penalty
        return max(rolled, 1)

    def _turns_left(self, runner: Runner) -> float:
        return max(self.chase.goal - runner.distance, 0) / self._usual_move(runner)


@lru_cache(1024)
def _plans(ranges: tuple[int, ...], *, may_push: bool) -> tuple[Plan, ...]:
    openings = (False, True) if may_push else (False,)
    return tuple(Plan(each, opening) for opening in openings for each in ranges)


@lru_cache(1024)
def _nearest_the_usual(plans: tuple[Plan, ...]) -> int:
    return min(range(len(plans)), key=lambda n: abs(plans[n].push_within - USUAL_PUSH_WITHIN))


def _stays_free(fleeing: Ints, front: Ints) -> Bools:
    """Both are by round, and then any axes."""
    free: Bools = ~is_caught(fleeing, front).any(axis=0)
    return free


def _escapes(fleeing: Ints, front: Ints) -> Ints:
    """By plan, which is the axis after the round."""
    return np.array([np.count_nonzero(each) for each in _stays_free(fleeing, front)])
