"""Estimates from many imagined races, for when the exact answer would cost too much."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.footrace.odds.crowd import Crowd
from engine.footrace.odds.crowd import Trial as Trial
from engine.footrace.odds.prospect import Prospect, finish_rank, spent_rank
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
    results = _results(pilot, last_round)
    affordable = int(work / (pilot.rolls * _WORK_PER_ROLL)) * PILOT_SAMPLES
    samples = min(affordable, MOST_SAMPLES)
    if samples <= PILOT_SAMPLES:
        return results, PILOT_SAMPLES
    return _results(Crowd(trials, samples), last_round), samples


def sample_plans(
    prospects: Iterable[Prospect], work: float, last_round: int = LAST_ROUND
) -> tuple[dict[Prospect, Results], int]:
    distinct = list(dict.fromkeys(prospects))
    results, samples = sample([(prospect, None) for prospect in distinct], work, last_round)
    return dict(zip(distinct, results, strict=True)), samples


def _results(crowd: Crowd, last_round: int) -> list[Results]:
    samples = crowd.samples
    ranks, last_rounds = np.zeros((2, crowd.size), np.int64)
    for turn in crowd.turns(last_round):
        ids, rounds, starts, distances = (row[turn.stops].astype(int) for row in turn[:4])
        home = distances >= crowd.goal
        ranks[ids] = np.where(home, finish_rank(rounds, starts, distances), spent_rank(distances))
        last_rounds[ids] = rounds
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
