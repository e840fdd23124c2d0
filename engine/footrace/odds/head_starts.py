"""Head starts that give every runner about the same chance of winning."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import log, sqrt

from msgspec.structs import replace

from engine.footrace import turn
from engine.footrace.matching import mean_move
from engine.footrace.odds.forecast import FieldOdds
from engine.footrace.state import FootRace
from engine.odds.budget import Budget, OverBudgetError

Yards = tuple[int, ...]  # by runner
EVEN = 0.03  # how far from an equal share a chance may be
_AIM = 0.02  # a search that gets this near stops
_MOST_STEPS = 8
_WORK = 4e8
_SAMPLING_WORK = 3e7


def even(lobby: FootRace) -> tuple[dict[str, int], dict[str, float], dict[str, float]]:
    """By runner: the head starts, and the chances of first place without them and with them."""
    lanes = [runner.id for runner in lobby.field]
    search = _Search(lobby)
    nobody = (0,) * len(lanes)
    with suppress(OverBudgetError):
        if search.miss(nobody) > EVEN:
            search.run()
    best = min(search.tried, key=search.miss)
    unaided, aided = (
        {lane: round(chance, 4) for lane, chance in zip(lanes, search.tried[each], strict=True)}
        for each in (nobody, best)
    )
    return dict(zip(lanes, best, strict=True)), unaided, aided


class _Search:
    def __init__(self, lobby: FootRace) -> None:
        self._lobby, self._share = lobby, 1 / len(lobby.field)
        self._budget, self._exact = Budget(_WORK), True
        self.tried: dict[Yards, list[float]] = {}

    def miss(self, yards: Yards) -> float:
        """How far the farthest chance is from an equal share."""
        if yards not in self.tried:
            self.tried[yards] = self._chances(yards)
        return max(abs(chance - self._share) for chance in self.tried[yards])

    def run(self) -> None:
        goal = self._lobby.goal
        speeds = [mean_move(self._lobby, runner.athlete) for runner in self._lobby.field]
        fastest = max(*speeds, 1)
        # The yards that multiply a chance by e grow with the spread of a runner's total, so with the rounds.
        stride = 4.5 * sqrt(goal / fastest)
        self._approach([goal * (1 - speed / fastest) for speed in speeds], stride)
        # A yard past a hurdle is worth several. Whoever falls in that gap goes past, and the rest catch up.
        pinned: set[int] = set()
        while self.miss(best := min(self.tried, key=self.miss)) > EVEN:
            past = {
                n: h.yard + 1
                for n, yard in enumerate(best)
                for h in self._lobby.hurdles
                if -1 <= h.yard - yard <= 1
            }
            if not (
                lanes := [lane for lane in self._worst_first(best) if lane in past and lane not in pinned]
            ):
                break
            pinned.add(lane := lanes[0])
            self._approach([past[n] if n == lane else yard for n, yard in enumerate(best)], stride, lane)
        self._refine()

    def _approach(self, yards: Sequence[float], stride: float, pinned: int | None = None) -> None:
        """Moves each runner by the log of how far they fall short of their share."""
        last = 1.0
        for _ in range(_MOST_STEPS):
            whole = self._allowed(yards)
            if (miss := self.miss(whole)) <= _AIM:
                return
            if miss >= last:
                stride /= 2
            shortfalls = [min(log(self._share / max(chance, 1e-9)), 2) for chance in self.tried[whole]]
            moved = [yard + stride * each for yard, each in zip(yards, shortfalls, strict=True)]
            back = min(moved) if pinned is None else moved[pinned] - yards[pinned]
            yards, last = [min(yard - back, self._lobby.goal - 1) for yard in moved], miss

    def _refine(self) -> None:
        """Moves one runner at a time, for as long as that brings the field nearer."""
        best = min(self.tried, key=self._scatter)
        while min(map(self.miss, self.tried)) > EVEN:
            nearer = (each for each in self._neighbours(best) if self._scatter(each) < self._scatter(best))
            if (found := next(nearer, None)) is None:
                return
            best = found

    def _worst_first(self, yards: Yards) -> list[int]:
        return sorted(range(len(yards)), key=lambda lane: -abs(self.tried[yards][lane] - self._share))

    def _scatter(self, yards: Yards) -> float:
        self.miss(yards)
        return sum((chance - self._share) ** 2 for chance in self.tried[yards])

    def _neighbours(self, yards: Yards) -> Iterator[Yards]:
        """The worst placed runner is moved first, then everyone but them, and so on down the field."""
        chances = self.tried[yards]
        for size, lane in product((1, 2), self._worst_first(yards)):
            step = size if chances[lane] < self._share else -size
            yield self._allowed([yard + step * (n == lane) for n, yard in enumerate(yards)])
            yield self._allowed([yard - step * (n != lane) for n, yard in enumerate(yards)])

    def _allowed(self, yards: Sequence[float]) -> Yards:
        behind = min(*yards, 0)
        return tuple(min(round(yard - behind), self._lobby.goal - 1) for yard in yards)

    def _chances(self, yards: Yards) -> list[float]:
        runners = tuple(r.starting_at(yard) for r, yard in zip(self._lobby.field, yards, strict=True))
        race, _ = turn.start(replace(self._lobby, runners=runners))
        return [chance.first for chance in FieldOdds(race).forecast().chances.values()]
