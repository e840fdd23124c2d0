"""What a d20 comes to at every net bonus, worked out once by the functions that play uses."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.moves import PASS, PUSH, yards_moved
from engine.odds.comparison import Ints

Reals = NDArray[np.floating[Any]]
Precision = np.dtype[np.floating[Any]]
SINGLE, DOUBLE = np.dtype(np.float32), np.dtype(np.float64)
GAITS = STEADY, PUSHING, WINDED = range(3)
_LEAST = -D20 - 1  # no roll is any worse below this
_NETS = np.arange(_LEAST, 200)  # the greatest modifier, speed bonus and tailwind come to less
_TOTALS = rule.check_total(np.arange(1, D20 + 1), _NETS[:, None], 0)  # by net bonus and face


def moves(nets: Ints, jog: int, dtype: Precision) -> tuple[Reals, list[int]]:
    """The chance of each move by runner, level, gait and yards, and the longest move by level."""
    chances, longest = _moves(jog, dtype)
    rows = np.maximum(nets - _LEAST, 0)
    by_gait = longest[rows.max(axis=0)]
    by_gait[0, PUSHING] = 0  # a push costs a level
    reaches: list[int] = by_gait.max(axis=1).tolist()
    reaches[0] = max(reaches)
    return chances[rows, :, : reaches[0] + 1], reaches


def endurance(nets: Ints, dtype: Precision) -> Reals:
    """The chances of holding up, of only tiring and of being winded, each in the shape of `nets`."""
    return _endurance(dtype).take(nets - _LEAST, axis=1, mode="clip")


def trips(margins: Ints, dtype: Precision) -> Reals:
    """The chance of tripping, for each net bonus less the DC."""
    return _trips(dtype).take(margins - _LEAST, mode="clip")


@lru_cache(4)
def _moves(jog: int, dtype: Precision) -> tuple[Reals, Ints]:
    yards = np.stack(
        [
            yards_moved(_TOTALS, m.stride, winded=w, jog=jog)
            for m, w in ((PASS, False), (PUSH, False), (PASS, True))
        ],
        axis=1,
    )
    size = yards.max() + 1
    rows = np.arange(len(_NETS) * len(GAITS)).reshape(-1, len(GAITS), 1)
    counts = np.bincount((rows * size + yards).ravel(), None, rows.size * size)
    return (counts / D20).astype(dtype).reshape(-1, len(GAITS), size), yards.max(axis=2)


@cache
def _endurance(dtype: Precision) -> Reals:
    tires, winded = rule.tires(_TOTALS), rule.is_winded(_TOTALS)
    return np.asarray(np.mean((~tires, tires & ~winded, winded), axis=2), dtype)


@cache
def _trips(dtype: Precision) -> Reals:
    return np.asarray(rule.trips(_TOTALS, 0).mean(axis=1), dtype)
