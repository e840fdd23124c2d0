"""Estimates from many imagined races, for when the exact answer would cost too much."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.odds.prospect import Ahead, Prospect, finish_rank, spent_rank
from engine.odds.budget import SAMPLING_SEED
from engine.odds.comparison import Ints, Results, tally
from engine.state import LAST_ROUND

Trial = tuple[Prospect, bool | None]  # with the next turn's choice, if it is not left to the plan
PILOT_SAMPLES = 100
MOST_SAMPLES = 20_000
_WORK_PER_ROLL = 22
_NO_HURDLE = Ahead(np.iinfo(np.int16).max, 0, 0)


def sample(trials: Sequence[Trial], work: float, last_round: int = LAST_ROUND) -> tuple[list[Results], int]:
    """Each trial's results, and the number of races behind them. All must be on one course."""
    if not trials:
        return [], 0
    pilot = _Crowd(trials, PILOT_SAMPLES)
    pilot.run(last_round)
    affordable = int(work / (pilot.rolls * _WORK_PER_ROLL)) * PILOT_SAMPLES
    samples = min(affordable, MOST_SAMPLES)
    if samples <= PILOT_SAMPLES:
        return pilot.results(), PILOT_SAMPLES
    crowd = _Crowd(trials, samples)
    crowd.run(last_round)
    return crowd.results(), samples


def sample_plans(
    prospects: Iterable[Prospect], work: float, last_round: int = LAST_ROUND
) -> tuple[dict[Prospect, Results], int]:
    distinct = list(dict.fromkeys(prospects))
    results, samples = sample([(prospect, None) for prospect in distinct], work, last_round)
    return dict(zip(distinct, results, strict=True)), samples


class _Crowd:
    """Many copies of each runner, all running at once."""

    def __init__(self, trials: Sequence[Trial], samples: int) -> None:
        prospects = [prospect for prospect, _ in trials]
        self._goal, self._jog = prospects[0].terms.goal, prospects[0].terms.jog
        self._dice = np.random.default_rng(SAMPLING_SEED)
        self._samples, self.rolls = samples, 0

        # Everyone's hurdles in one list, each runner's ending with one that is never reached.
        hurdles = [hurdle for p in prospects for hurdle in (*p.hurdles, _NO_HURDLE)]
        self._hurdle_yards, self._hurdle_modifiers, self._dcs = np.array(hurdles, np.int16).T.copy()
        firsts = np.cumsum([0, *(len(p.hurdles) + 1 for p in prospects)])
        rows = [
            (
                p.round,
                p.terms.move_bonus,
                p.terms.endurance,
                min(p.push_within, self._goal),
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
        self._ranks = np.zeros(len(trials) * samples, np.int64)
        self._last_rounds = np.zeros(len(trials) * samples, np.int64)

    def run(self, last_round: int) -> None:
        runners, ids = self._runners, np.arange(len(self._ranks))
        while len(ids):
            round_number, bonus, _, _, _, start, distance, penalty, *_ = runners
            self._take_turn(runners)
            home = distance >= self._goal
            stops = home | rule.is_spent(bonus, penalty, self._jog) | (round_number >= last_round)
            if stops.any():
                rounds, starts, distances = (
                    row[stops].astype(int) for row in (round_number, start, distance)
                )
                ranks = np.where(home[stops], finish_rank(rounds, starts, distances), spent_rank(distances))
                self._ranks[ids[stops]], self._last_rounds[ids[stops]] = ranks, rounds
            round_number += 1
            start[:] = distance
            if stops.any():
                runners, ids = runners.compress(~stops, axis=1), ids[~stops]

    def _take_turn(self, runners: Ints) -> None:
        _, bonus, endurance, push_within, hurdle, _, distance, penalty, winded, may_push, opening = runners
        planned = rule.plan_pushes(distance, self._goal, push_within)
        pushing = may_push * ((opening > 0) | (opening < 0) & planned)
        opening[:] = -1
        penalty += rule.PUSH_COST * pushing
        total = rule.check_total(self._roll(len(bonus)), bonus, penalty)
        distance += rule.yards_moved(total, pushing=pushing, winded=winded, jog=self._jog)
        total = rule.check_total(self._roll(len(bonus)), endurance, penalty)
        penalty += np.int16(rule.TIRING_COST) * rule.tires(total)
        winded[:] = rule.is_winded(total)
        may_push[:] = 1 - winded
        jumping = np.flatnonzero(self._hurdle_yards.take(hurdle) < distance)
        while len(jumping):
            met = hurdle[jumping]
            total = rule.check_total(self._roll(len(met)), self._hurdle_modifiers[met], penalty[jumping])
            falls = rule.trips(total, self._dcs[met])
            distance[jumping[falls]], may_push[jumping[falls]] = self._hurdle_yards[met[falls]], 0
            hurdle[jumping] = met + 1
            jumping = jumping[self._hurdle_yards[met + 1] < distance[jumping]]
            self.rolls += 2 * len(met)  # picking these runners out costs more than their dice

    def _roll(self, count: int) -> Ints:
        self.rolls += count
        return self._dice.integers(1, D20 + 1, count, np.int16)

    def results(self) -> list[Results]:
        chances = np.full(self._samples, 1 / self._samples)
        by_trial = (each.reshape(-1, self._samples) for each in (self._ranks, self._last_rounds))
        return [
            Results(
                np.sort(ranks),
                chances,
                float((ranks < finish_rank(LAST_ROUND, 0, 0)).mean()),
                tally(rounds, chances, LAST_ROUND + 1),
            )
            for ranks, rounds in zip(*by_trial, strict=True)
        ]
