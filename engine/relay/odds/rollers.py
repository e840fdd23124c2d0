"""Two ways to meet a roll for many teams at once: follow every result, or draw one."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.odds.budget import SAMPLING_SEED, Budget
from engine.odds.comparison import Ints
from engine.relay.odds.rolls import Spread

Rows = NDArray[Any]  # one axis, with a record for each team in each imagined race: see `Model.record`


class ResultTable:
    """A table of each key's results, filled in as keys are met."""

    def __init__(self, spread_of: Callable[[int], Spread]) -> None:
        self._spread_of = spread_of
        self._keys = np.array([-1])  # sorted
        self._numbers = np.zeros(1, int)  # of each key, in the order met
        self.firsts = np.zeros(1, int)  # where each number's results begin
        self.results, self.chances, self.bounds = np.zeros(0, int), np.zeros(0), np.zeros(0)

    def numbers(self, keys: Ints) -> Ints:
        found = self._keys.searchsorted(keys)
        if (new := self._keys.take(found, mode="clip") != keys).any():
            self._learn(sorted(set(keys[new].tolist())))
            found = self._keys.searchsorted(keys)
        return self._numbers.take(found)

    def _learn(self, keys: list[int]) -> None:
        spreads = [self._spread_of(key) for key in keys]
        numbers = np.arange(len(keys)) + len(self.firsts) - 1
        # A number plus a draw from [0, 1) falls short of the bound of the result that it picks.
        bounds = [
            number + bound
            for number, spread in zip(numbers.tolist(), spreads, strict=True)
            for bound in (*list(accumulate(spread.values()))[:-1], 1)
        ]
        self.firsts = np.append(self.firsts, self.firsts[-1] + np.cumsum([len(each) for each in spreads]))
        self.results = np.append(self.results, [result for spread in spreads for result in spread])
        self.chances = np.append(self.chances, [chance for spread in spreads for chance in spread.values()])
        self.bounds = np.append(self.bounds, bounds)
        known = np.append(self._keys, keys)
        order = known.argsort()
        self._keys, self._numbers = known[order], np.append(self._numbers, numbers)[order]


class Roller(Protocol):
    def roll(self, rows: Rows, table: ResultTable, keys: Ints) -> tuple[Rows, Ints]:
        """The rows that follow, and the result for each."""


class EveryResult:
    def __init__(self, budget: Budget, work_per_result: float) -> None:
        self._budget, self._work_per_result = budget, work_per_result

    def roll(self, rows: Rows, table: ResultTable, keys: Ints) -> tuple[Rows, Ints]:
        numbers = table.numbers(keys)
        ends = table.firsts[numbers + 1]
        counts = ends - table.firsts[numbers]
        total = int(counts.sum())
        self._budget.spend(self._work_per_result * total)
        picks = np.arange(total) + (ends - counts.cumsum()).repeat(counts)
        rows = rows.repeat(counts)
        rows["chance"] *= table.chances[picks]
        return rows, table.results[picks]


class OneResult:
    def __init__(self) -> None:
        self.dice = np.random.default_rng(SAMPLING_SEED)

    def roll(self, rows: Rows, table: ResultTable, keys: Ints) -> tuple[Rows, Ints]:
        draws = table.numbers(keys) + self.dice.random(len(keys), np.float32)
        return rows, table.results.take(table.bounds.searchsorted(draws, "right"))
