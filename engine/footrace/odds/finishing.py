"""A runner's chance of finishing, never pushing, with every tailwind at once.

A point of tailwind undoes a point of penalty, so only their difference matters: the *boost*. With no limit on
the rounds, the chance from each yard and boost follows from those of the yards beyond it.
"""

from functools import lru_cache

import numpy as np

from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.moves import PASS, yards_moved
from engine.footrace.odds import rolls
from engine.footrace.odds.prospect import Prospect
from engine.footrace.odds.rolls import DOUBLE, STEADY, WINDED, Reals
from engine.footrace.state import TAILWINDS
from engine.odds.comparison import Ints
from engine.state import LAST_ROUND

_STRONGEST = TAILWINDS[1]
_ROUNDS_TO_SPARE = 3  # times as many as they need on average


@lru_cache(1024)
def given_time(prospect: Prospect) -> tuple[float, ...]:
    """By the tailwind added to the prospect's, for a runner on the start line."""
    terms = prospect.terms
    if terms.jog:
        return (1.0,) * (_STRONGEST + 1)
    # Down to where they are spent, even after tiring.
    lowest = min(-D20 - terms.move_bonus - rule.TIRING_COST, -prospect.penalty)
    boosts = np.arange(_STRONGEST - prospect.penalty, lowest - 1, -1)
    return tuple(_from_the_start(prospect, boosts)[_STRONGEST::-1].clip(0, 1).tolist())


def work(prospect: Prospect) -> int:
    """What `given_time` costs. There are about as many boosts as yards in the longest move."""
    boosts = max(prospect.terms.move_bonus + _STRONGEST + D20 - prospect.penalty, _STRONGEST)
    return (prospect.terms.goal + 10 * len(prospect.hurdles)) * (4000 + 2 * boosts**2)


def may_run_out_of_time(prospect: Prospect) -> bool:
    """Whether the last round could find them still running. Without a jog, anyone who tires stops sooner."""
    terms, rounds = prospect.terms, LAST_ROUND - len(prospect.hurdles)
    if terms.jog:
        return terms.goal > terms.jog * rounds
    if rule.tires(rule.check_total(1, terms.endurance, prospect.penalty)):
        return False
    totals = rule.check_total(np.arange(1, D20 + 1), terms.move_bonus, prospect.penalty)
    pace = float(yards_moved(totals, PASS.stride, winded=False, jog=0).mean())
    return 0 < pace * rounds < terms.goal * _ROUNDS_TO_SPARE


def _from_the_start(prospect: Prospect, boosts: Ints) -> Reals:
    """By boost. A *state* is a boost, either fresh or winded."""
    goal, bonus, count = prospect.terms.goal, prospect.terms.move_bonus, len(boosts)
    reach = max(int(boosts[0]) + bonus + D20, 1)
    moves = np.zeros((2, count, reach + 1))  # by state and yards
    by_gait = rolls.moves(boosts[None] + bonus, 0, DOUBLE)[0][0, :, :, : reach + 1]
    moves[..., : by_gait.shape[2]] = by_gait[:, STEADY], by_gait[:, WINDED]
    moves[:, rule.is_spent(bonus, -boosts, jog=0)] = 0
    stays, moves = moves[..., :1], moves[..., 1:].copy()

    holds, tires, winds = rolls.endurance(boosts[:, None] + prospect.terms.endurance, DOUBLE)
    same, tired = np.eye(count), np.eye(count, k=rule.TIRING_COST)
    enduring = np.hstack([holds * same + tires * tired, winds * tired])  # from a boost to a state
    # The same, and then as many more turns as they take to move at all.
    waiting = np.linalg.solve(same - enduring @ (stays * same).reshape(-1, count), enduring)

    standing = np.ones((2, count, goal + reach))  # by state and yard
    landing = np.ones((count, goal + reach))  # by boost and yard, before the Endurance check

    def run_back(end: int, start: int) -> None:
        """Over a stretch with no hurdle inside it."""
        moving = np.empty((end + 1 - start, 2, count))
        for yard, chances in zip(range(end, start - 1, -1), moving[::-1], strict=True):
            np.vecdot(moves, landing[:, yard + 1 : yard + 1 + reach], out=chances)
            landing[:, yard] = waiting @ chances.ravel()
        standing[..., start : end + 1] = moving.transpose(1, 2, 0) + stays * landing[:, start : end + 1]

    end = goal - 1
    for yard, modifier, dc in reversed(prospect.hurdles):
        run_back(end, yard)
        # From here back, any move that passes this hurdle may end on it.
        end, beyond = yard, slice(yard + 1, yard + 1 + reach)
        trips = rolls.trips(boosts[:, None] + modifier - dc, DOUBLE)
        standing[..., beyond] += trips * (standing[..., yard, None] - standing[..., beyond])
        landing[:, beyond] = enduring @ standing[..., beyond].reshape(-1, reach)
    run_back(end, 0)
    return np.asarray(standing[int(prospect.winded), :, 0])
