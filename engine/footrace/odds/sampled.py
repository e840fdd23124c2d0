"""Estimates from many imagined races, for when the exact answer would cost too much."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.footrace.odds.crowd import Crowd
from engine.footrace.odds.crowd import Trial as Trial
from engine.footrace.odds.prospect import Plan, Prospect, finish_rank, spent_rank
from engine.odds.comparison import Results, tally
from engine.state import LAST_ROUND

PILOT_SAMPLES = 100
MOST_SAMPLES = 20_000
_WORK_PER_ROLL = 22


def sample(trials: Sequence[Trial], work: float, last_round: int = LAST_ROUND) -> tuple[list[Results], int]:
    """Each trial's results, and the number of races behind them. All must be on one course."""
    if not trials:
        return [], 0
    pilot = Crowd(trials, PILOT_SAMPLES)
    results = _results(pilot, trials, last_round)
    affordable = int(work / (pilot.rolls * _WORK_PER_ROLL)) * PILOT_SAMPLES
    samples = min(affordable, MOST_SAMPLES)
    if samples <= PILOT_SAMPLES:
        return results, PILOT_SAMPLES
    return _results(Crowd(trials, samples), trials, last_round), samples


def sample_plans(
    prospects: Iterable[Prospect], work: float, last_round: int = LAST_ROUND
) -> tuple[dict[Prospect, Results], int]:
    distinct = list(dict.fromkeys(prospects))
    results, samples = sample([(each, Plan(each.push_within)) for each in distinct], work, last_round)
    return dict(zip(distinct, results, strict=True)), samples


def _results(crowd: Crowd, trials: Sequence[Trial], last_round: int) -> list[Results]:
    samples = crowd.samples
    rounds, starts = np.array([(p.round, p.round_start) for p, _ in trials]).T.repeat(samples, axis=1)
    running = np.arange(len(rounds))
    ranks, last_rounds = np.zeros((2, len(running)), np.int64)
    while len(running):
        crowd.take_turn()
        stops = (crowd.distances >= crowd.goal) | crowd.spent() | (rounds >= last_round)
        if stops.any():
            ids, distances, goes_on = running[stops], crowd.distances[stops].astype(int), ~stops
            finishes = finish_rank(rounds[stops], starts[stops], distances)
            ranks[ids] = np.where(distances >= crowd.goal, finishes, spent_rank(distances))
            last_rounds[ids] = rounds[stops]
            running, rounds = running[goes_on], rounds[goes_on]
            crowd.keep(goes_on)
        rounds, starts = rounds + 1, crowd.distances
    chances = np.full(samples, 1 / samples)
    return [
        Results(
            np.sort(own),
            chances,
            float((own < finish_rank(LAST_ROUND, 0, 0)).mean()),
            tally(rounds, chances, LAST_ROUND + 1),
        )
        for own, rounds in zip(ranks.reshape(-1, samples), last_rounds.reshape(-1, samples), strict=True)
    ]
