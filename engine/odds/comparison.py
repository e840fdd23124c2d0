"""Comparing entrants who cannot affect each other, from each one's own spread of results."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.odds.forecasts import Reachable
from engine.state import LAST_ROUND

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

CONSOLATION = 0.001
TOO_CLOSE = 1e-12  # choices whose worth differs by no more than this go to the safe one
_IN_REACH = 5e-4  # a smaller chance is shown as 0.0%
_NEXT_TO_NOTHING = 1e-150  # stands for no chance at all, so that an entrant can be divided out of a product


class Results(NamedTuple):
    """How one entrant's race may end. A lower rank is a better result, and a rank may be listed twice."""

    ranks: Ints
    chances: Floats
    finish: float
    last_rounds: Floats  # by round, the chance that their race ends in it


class Comparison:
    def __init__(self, results: Sequence[Results]) -> None:
        ranks = np.sort(np.concatenate([each.ranks for each in results]))
        self._ranks = ranks[np.append(True, ranks[1:] != ranks[:-1])]
        # By entrant and rank, the chance of that rank or a worse one.
        self._from = np.array([self._from_each_rank(each) for each in results])
        self._all_from, self._count_from = self._from.prod(axis=0), self._from.sum(axis=0)

    def first_place(self, entrant: int, results: Results) -> tuple[float, float]:
        """The chances of first place alone and shared, were this entrant to have these results."""
        level, behind = self._locate(results.ranks)
        rivals = self._all_from / self._from[entrant]
        alone = float(results.chances @ rivals[behind])
        return as_chance(alone), as_chance(float(results.chances @ rivals[level]) - alone)

    def places(self, entrant: int, results: Results) -> Floats:
        """By place, the chance of it or a better one, were this entrant to have these results."""
        level, _ = self._locate(results.ranks)
        beaten_by = np.zeros((len(self._from), len(level)))  # by number of rivals, and own result
        beaten_by[0] = results.chances
        for seen, rival in enumerate(np.delete(self._from, entrant, axis=0), 1):
            overtaken = beaten_by[:seen] * (1 - rival[level])
            beaten_by[:seen] -= overtaken
            beaten_by[1 : seen + 1] += overtaken
        return np.asarray(beaten_by.sum(axis=1).cumsum().clip(0, 1))

    def worth(self, entrant: int) -> "Worth":
        own = self._from[entrant]
        beaten = (self._count_from - own) / max(len(self._from) - 1, 1)
        return Worth(self, self._all_from / own, beaten)

    def _locate(self, ranks: Ints) -> tuple[Ints, Ints]:
        """Where the results no better than each rank begin, and where those that are worse do."""
        level = np.searchsorted(self._ranks, ranks)
        return level, level + (self._ranks.take(level, mode="clip") == ranks)

    def _from_each_rank(self, results: Results) -> Floats:
        """The chance of each of the field's ranks or a worse one."""
        at = tally(np.searchsorted(self._ranks, results.ranks), results.chances, len(self._ranks) + 1)
        return np.asarray(np.maximum(at[::-1].cumsum()[::-1], _NEXT_TO_NOTHING))


class Worth(NamedTuple):
    """What the best play maximises, for one entrant against the rest of a field."""

    field: Comparison
    first: Floats
    beaten: Floats

    def of(self, ranks: Ints, *, finished: bool) -> Floats:
        level, behind = self.field._locate(ranks)
        return worth(self.first[level], finished, self.beaten[behind])

    def of_first_place(self, ranks: Ints) -> Floats:
        return self.first[self.field._locate(ranks)[0]]


def best_in_reach(places: Mapping[str, Floats]) -> Reachable | None:
    """What is left to play for, from `Comparison.places` after each option. None if that is first place."""
    best = int((np.max(list(places.values()), axis=0) >= _IN_REACH).argmax())
    return (
        Reachable(best + 1, {option: float(each[best]) for option, each in places.items()}) if best else None
    )


def worth(first: Any, finished: Any, share_beaten: Any) -> Floats:
    return np.asarray(first + CONSOLATION * (finished + share_beaten) / 2)


def expected_rounds(last_rounds: Sequence[Floats]) -> float:
    """The round in which the last of these entrants can be expected to stop."""
    all_done = np.prod([each.cumsum() / each.sum() for each in last_rounds], axis=0)
    return float((1 - all_done[:LAST_ROUND]).sum())


def ending_in(round_number: int) -> Floats:
    last_rounds = np.zeros(LAST_ROUND + 1)
    last_rounds[round_number] = 1
    return last_rounds


def tally(cells: Ints, chances: NDArray[np.floating[Any]], size: int) -> Floats:
    """The total chance in each of `size` cells."""
    return np.asarray(np.bincount(cells, chances, size), float)


def as_chance(total: float) -> float:
    """A sum of chances, without the rounding error that could take it past 0 or 1."""
    return 0.0 if total < 1e-100 else min(float(total), 1.0)
