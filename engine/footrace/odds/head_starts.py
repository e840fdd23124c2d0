"""Head starts that give every runner about the same chance of winning, by the odds that the board shows."""

from math import sqrt

import numpy as np
from msgspec.structs import replace

from engine.footrace import arithmetic as rule
from engine.footrace import turn
from engine.footrace.matching import mean_move, mean_progress
from engine.footrace.odds.forecast import FieldOdds
from engine.footrace.odds.turn_table import FACES
from engine.footrace.state import FootRace, Runner
from engine.odds.budget import BOARD
from engine.odds.comparison import Floats
from engine.odds.search import deviations

Yards = tuple[int, ...]  # by runner

EVEN = 0.03  # how far from an equal share a chance may be
_AIM = 0.028  # a search that gets this near stops
_MOST_TRIES = 12
_WORK = 1.2e9  # for all the tries
_EFFORT = replace(BOARD, sampling=BOARD.sampling / 3)
_MOST_SHIFT = 15  # yards that the whole field may be moved up, so that nobody's right place is at a hurdle


def even(lobby: FootRace) -> tuple[dict[str, int], dict[str, float]]:
    """By runner: the head starts, and the chances of first place without them."""
    share, level = 1 / len(lobby.field), (0,) * len(lobby.field)
    chances, work = _chances(lobby, level)
    tried = {level: chances}

    def miss(yards: Yards) -> float:
        return float(abs(tried[yards] - share).max())

    speeds = np.array([mean_move(lobby, runner.athlete) for runner in lobby.field]).clip(min=0.1)
    worths = np.array([_worth_of_each_yard(lobby, *each) for each in zip(lobby.field, speeds, strict=True)])
    # The first guess is what each has left when the quickest is home. They are fresher until then than later.
    rounds = lobby.goal / speeds.max()
    progress = (mean_progress(lobby, runner.athlete) for runner in lobby.field)
    wanted = lobby.goal - np.array([np.interp(rounds, range(len(each)), each) for each in progress])
    # The yards that move a chance by a standard deviation grow with the square root of the rounds.
    stride, last = 6.5 * sqrt(rounds), np.zeros(len(level))
    work_left = _WORK
    for _ in range(_MOST_TRIES if miss(level) > EVEN else 0):
        if (yards := _nearest(worths, wanted)) not in tried:
            if work > work_left:  # a try costs about what the last did
                break
            tried[yards], work = _chances(lobby, yards)
            work_left -= work
        if miss(yards) <= _AIM:
            break
        shortfalls = np.array([deviations(share) - deviations(chance) for chance in tried[yards]])
        stride *= 0.6 if shortfalls @ last < -0.5 * last @ last else 1  # the last step went much too far
        wanted, last = wanted + stride * shortfalls, shortfalls
    lanes, best = [runner.id for runner in lobby.field], min(tried, key=miss)
    return dict(zip(lanes, best, strict=True)), dict(zip(lanes, chances.round(4).tolist(), strict=True))


def _chances(lobby: FootRace, yards: Yards) -> tuple[Floats, float]:
    """By runner, the chance of first place with these head starts, and then the work that it took."""
    runners = tuple(runner.starting_at(yard) for runner, yard in zip(lobby.field, yards, strict=True))
    odds = FieldOdds(turn.start(replace(lobby, runners=runners))[0], _EFFORT)
    return np.array(odds.first_places()), odds.work


def _worth_of_each_yard(lobby: FootRace, runner: Runner, speed: float) -> Floats:
    """By head start, what it is worth in yards. A trip at a hurdle that it skips would cost half a move."""
    worths = np.arange(lobby.goal, dtype=float)
    for hurdle in lobby.hurdles:
        totals = rule.check_total(FACES, lobby.hurdle_bonus(runner, hurdle), runner.penalty)
        worths[hurdle.yard + 1 :] += rule.trips(totals, hurdle.dc).mean() * speed / 2
    return worths


def _nearest(worths: Floats, wanted: Floats) -> Yards:
    """The least head starts whose worths, by runner and yard, differ as `wanted` does."""
    targets = wanted - wanted.min() + np.arange(_MOST_SHIFT + 1)[:, None]  # by shift and runner
    errors = abs(worths - targets[..., None])  # by shift, runner and yard
    shift = errors.min(axis=2).max(axis=1).clip(min=1).argmin()
    return tuple(errors[shift].argmin(axis=1).tolist())
