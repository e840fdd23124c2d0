"""Many imagined copies of some runners, taking their turns as arrays."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.odds.prospect import Ahead, Prospect
from engine.odds.budget import SAMPLING_SEED
from engine.odds.comparison import Bools, Ints

Trial = tuple[Prospect, bool | None]  # with the next turn's choice, if it is not left to the plan

_NO_HURDLE = Ahead(np.iinfo(np.int16).max, 0, 0)


class Turn(NamedTuple):
    """Each is by copy, for those who have just run. A copy's id is its trial × the samples + its sample."""

    ids: Ints
    rounds: Ints
    starts: Ints
    distances: Ints
    stops: Bools  # it was their last


class Crowd:
    """Many copies of each runner, all running at once."""

    def __init__(self, trials: Sequence[Trial], samples: int) -> None:
        prospects = [prospect for prospect, _ in trials]
        self.goal, self._jog = prospects[0].terms.goal, prospects[0].terms.jog
        self.samples, self.size, self.rolls = samples, len(trials) * samples, 0

        # Everyone's hurdles in one list, each runner's ending with one that is never reached.
        hurdles = [hurdle for p in prospects for hurdle in (*p.hurdles, _NO_HURDLE)]
        self._hurdle_yards, self._hurdle_modifiers, self._dcs = np.array(hurdles, np.int16).T.copy()
        firsts = np.cumsum([0, *(len(p.hurdles) + 1 for p in prospects)])
        rows = [
            (
                p.round,
                p.terms.move_bonus,
                p.terms.endurance,
                min(p.push_within, self.goal),
                first,
                p.round_start,
                p.distance,
                p.penalty,
                p.winded,
                p.may_push,
                -1 if opening is None else opening,
            )
            for (p, opening), first in zip(trials, firsts, strict=False)
        ]
        self._runners = np.array(rows, np.int16).T.repeat(samples, axis=1)

    @cached_property
    def _dice(self) -> np.random.Generator:
        return np.random.default_rng(SAMPLING_SEED)

    def turns(self, last_round: int) -> Iterator[Turn]:
        """Has everyone who is still running take a turn, until nobody is. A Turn holds until the next."""
        runners, ids = self._runners, np.arange(self.size)
        while len(ids):
            round_number, bonus, _, _, _, start, distance, penalty, *_ = runners
            self._take_turn(runners, ids)
            stops = (
                (distance >= self.goal)
                | rule.is_spent(bonus, penalty, self._jog)
                | (round_number >= last_round)
            )
            yield Turn(ids, round_number, start, distance, stops)
            round_number += 1
            start[:] = distance
            if stops.any():
                runners, ids = runners.compress(~stops, axis=1), ids[~stops]

    def _take_turn(self, runners: Ints, ids: Ints) -> None:
        _, bonus, endurance, push_within, hurdle, _, distance, penalty, winded, may_push, opening = runners
        planned = rule.plan_pushes(distance, self.goal, push_within)
        pushing = may_push * ((opening > 0) | (opening < 0) & planned)
        opening[:] = -1
        penalty += rule.PUSH_COST * pushing
        total = rule.check_total(self._roll(ids), bonus, penalty)
        distance += rule.yards_moved(total, pushing=pushing, winded=winded, jog=self._jog)
        total = rule.check_total(self._roll(ids), endurance, penalty)
        penalty += np.int16(rule.TIRING_COST) * rule.tires(total)
        winded[:] = rule.is_winded(total)
        may_push[:] = 1 - winded
        jumping = np.flatnonzero(self._hurdle_yards.take(hurdle) < distance)
        while len(jumping):
            met = hurdle[jumping]
            total = rule.check_total(self._roll(ids[jumping]), self._hurdle_modifiers[met], penalty[jumping])
            falls = rule.trips(total, self._dcs[met])
            distance[jumping[falls]], may_push[jumping[falls]] = self._hurdle_yards[met[falls]], 0
            hurdle[jumping] = met + 1
            jumping = jumping[self._hurdle_yards[met + 1] < distance[jumping]]
            self.rolls += 2 * len(met)  # picking these runners out costs more than their dice

    def _roll(self, ids: Ints) -> Ints:
        self.rolls += len(ids)
        return self._dice.integers(1, D20 + 1, len(ids), np.int16)
