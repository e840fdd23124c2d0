"""Putting a rule or a roll to many teams at once. A roll either follows every result, or draws one."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.odds.budget import SAMPLING_SEED, Budget
from engine.odds.comparison import Ints
from engine.relay.odds.rolls import Spread

Rows = NDArray[Any]  # one axis, with a record for each team in each imagined race: see `Model.record`


def by_rule(rule: Callable[..., int], *columns: ArrayLike) -> Ints:
    """A rule's answer for each row, given a column for each of its arguments."""
    answers, cases = _for_each_case(rule, columns)
    return np.array(answers, int).take(cases)


def _for_each_case(rule: Callable[..., Any], columns: tuple[ArrayLike, ...]) -> tuple[list[Any], Ints]:
    """A rule's answer to each different set of arguments, and which of those each row has."""
    table = np.array(np.broadcast_arrays(*columns), int)  # by argument and row
    lowest = table.min(axis=1, keepdims=True, initial=0)
    table -= lowest
    shape = tuple(table.max(axis=1, initial=0) + 1)
    distinct, cases = np.unique(np.ravel_multi_index(tuple(table), shape), return_inverse=True)
    return [rule(*case) for case in (np.unravel_index(distinct, shape) + lowest).T.tolist()], cases


class Roller(Protocol):
    def roll(self, rows: Rows, spread_of: Callable[..., Spread], *columns: ArrayLike) -> tuple[Rows, Ints]:
        """The rows that follow and the result of each, given a column for each argument of `spread_of`."""


class EveryResult:
    def __init__(self, budget: Budget, work_per_result: float) -> None:
        self._budget, self._work_per_result = budget, work_per_result

    def roll(self, rows: Rows, spread_of: Callable[..., Spread], *columns: ArrayLike) -> tuple[Rows, Ints]:
        spreads, cases = _for_each_case(spread_of, columns)
        sizes = np.array([len(spread) for spread in spreads])
        counts, ends = sizes[cases], sizes.cumsum()[cases]
        total = int(counts.sum())
        self._budget.spend(self._work_per_result * total)
        picks = np.arange(total) + (ends - counts.cumsum()).repeat(counts)
        rows = rows.repeat(counts)
        rows["chance"] *= np.take([chance for spread in spreads for chance in spread.values()], picks)
        return rows, np.take([result for spread in spreads for result in spread], picks)


class OneResult:
    def __init__(self) -> None:
        self.dice = np.random.default_rng(SAMPLING_SEED)

    def roll(self, rows: Rows, spread_of: Callable[..., Spread], *columns: ArrayLike) -> tuple[Rows, Ints]:
        spreads, cases = _for_each_case(spread_of, columns)
        # A case's number plus a draw from [0, 1) falls short of the bound of the result that it picks.
        bounds = [
            case + bound
            for case, spread in enumerate(spreads)
            for bound in (*list(accumulate(spread.values()))[:-1], 1)
        ]
        picks = np.searchsorted(bounds, cases + self.dice.random(len(cases), np.float32), "right")
        return rows, np.take([result for spread in spreads for result in spread], picks)
