"""Some runners' turns as tables, over every penalty and every spot ahead of them.

A *level* counts the steps of 2 that a runner's penalty has grown by. A *spot* is a yard, except that a
hurdle's yard is two spots: landed on, and rolled for. Spots are laid out in *tiles* of equal width that never
straddle a hurdle. So one small matrix per runner and level moves every tile onto its *strip*, the yards that
can be reached from it, and all of a tile meets the same hurdles.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import count
from math import isqrt

import numpy as np

from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.odds import rolls
from engine.footrace.odds.prospect import Prospect
from engine.footrace.odds.rolls import DOUBLE, GAITS, Precision, Reals
from engine.odds.comparison import Bools, Ints

LEVEL = rule.PUSH_COST
assert rule.TIRING_COST == LEVEL, "a push and a failed Endurance check must each be one level"


class Track:
    """The runners must be on one course, each with the hurdles that lie ahead of them on it."""

    def __init__(self, prospects: Sequence[Prospect], dtype: Precision = DOUBLE) -> None:
        self.prospects, self.dtype = prospects, dtype
        self.goal, self.jog = prospects[0].terms.goal, prospects[0].terms.jog
        self.own_levels = [levels_of(prospect) for prospect in prospects]
        self.levels = max(self.own_levels)
        # By runner and level. A runner on the last level can still push and then tire.
        self._penalties = np.add.outer([p.penalty for p in prospects], LEVEL * np.arange(self.levels + 2))
        bonuses = np.array([(p.terms.move_bonus, p.terms.endurance) for p in prospects]).T
        moving, enduring = bonuses[..., None] - self._penalties[:, :-1]
        self.moves, self.reaches = rolls.moves(moving, self.jog, dtype)
        self.reach = self.reaches[0]
        self.holds, self.tires, self.winds = rolls.endurance(enduring[..., None], dtype)
        self._lay_tiles()

    def _lay_tiles(self) -> None:
        hurdles = [hurdle.yard for hurdle in max((p.hurdles for p in self.prospects), key=len)]
        starts, ends = [min(p.distance for p in self.prospects), *hurdles], [*hurdles, self.goal - 1]
        usual = -(-(self.goal - starts[0] + len(hurdles)) // len(starts))
        if len(hurdles) > 1:
            usual = sorted(end - start + 1 for start, end in zip(starts, ends, strict=True))[len(starts) // 2]
        width: int = -(-usual // -(-usual // (2 * isqrt(self.reach) + 2)))  # so that few spots are wasted
        self.width, self.ones = width, np.ones(width, self.dtype)  # those sum a tile
        tiles = [
            (stretch, yard, end)
            for stretch, (start, end) in enumerate(zip(starts, ends, strict=True))
            for yard in range(start, end + 1, width)
        ]
        self.tiles = len(tiles)
        self.spots = self.tiles * width
        self.stretches, self.tile_yards, tile_ends = np.array(tiles).T  # a stretch: the hurdles behind it
        self.first_spots = self.stretches.searchsorted(np.arange(len(starts))) * width
        self.hurdle_yards = np.array(hurdles, dtype=int)
        shifts = self.first_spots - starts
        self.own_stretches = [len(hurdles) - len(p.hurdles) for p in self.prospects]
        self.own_spots: list[int] = (
            shifts[self.own_stretches] + [p.distance for p in self.prospects]
        ).tolist()

        self._strips = self.tile_yards[:, None] + np.arange(width + self.reach)  # by tile and yard
        self._stretch_reached = np.maximum(
            self.hurdle_yards.searchsorted(self._strips), self.stretches[:, None]
        )
        spots = shifts[self._stretch_reached] + self._strips
        self.landings: Ints = np.where(self._strips < self.goal, spots, self.spots)  # past the end is home
        self.yards: Ints = self._strips[:, :width].ravel()  # by spot
        self.real: Bools = (self._strips[:, :width] <= tile_ends[:, None]).ravel()  # not past its stretch
        self.near = int(self.tile_yards.searchsorted(self.goal - self.reach - width + 1))  # can finish from

    @property
    def setup_work(self) -> int:
        strip = self.width + self.reach
        hurdles = len(self.hurdle_yards)
        moving = self.levels * len(GAITS) * self.width * strip
        jumping = self.tiles * (self.levels * (strip + 3 * hurdles) + strip * hurdles) if hurdles else 0
        return 200_000 + len(self.prospects) * (2 * moving + 5 * jumping)

    @cached_property
    def strides(self) -> Reals:
        """By runner and level, a matrix from a tile's gaits and spots to the yards of its strip."""
        strip = self.width + self.reach
        # Rows that are written one longer than they are read each begin a yard later.
        padded = np.zeros((*self.moves.shape[:3], self.width, strip + 1), self.dtype)
        padded[..., : self.reach + 1] = self.moves[..., None, :]
        skewed = padded.reshape(*self.moves.shape[:3], -1)[..., : self.width * strip]
        return skewed.reshape(*self.moves.shape[:2], -1, strip)

    @cached_property
    def _jumps(self) -> tuple[Reals, Reals]:
        course = max((p.hurdles for p in self.prospects), key=len)
        # Any numbers will do for the hurdles behind a runner.
        padded = [course[: len(course) - len(p.hurdles)] + p.hurdles for p in self.prospects]
        margins = np.array([[hurdle.modifier - hurdle.dc for hurdle in each] for each in padded])
        tripping = rolls.trips(margins[:, None] - self._penalties[..., None], self.dtype)
        trips = tripping[:, :, None] * (np.arange(len(course)) >= self.stretches[:, None])
        upright = np.ones((*trips.shape[:3], len(course) + 1), self.dtype)
        np.cumprod(1 - trips, axis=3, out=upright[..., 1:])
        return upright, upright[..., :-1] * trips

    @property
    def trips(self) -> Reals:
        """By runner, level, tile and hurdle: the chance of tripping there, on a move that would pass it."""
        return self._jumps[1]

    @cached_property
    def clears(self) -> Reals:
        """By runner, level, tile and yard of its strip: the chance of clearing every hurdle on the way."""
        upright = self._jumps[0]
        cells = self._stretch_reached + np.arange(self.tiles)[:, None] * upright.shape[3]
        clears: Reals = upright.reshape(*upright.shape[:2], -1).take(cells, axis=2)
        return clears

    @cached_property
    def passes(self) -> Reals:
        """By tile, yard of its strip and hurdle: 1 if that yard is past the hurdle."""
        return np.asarray(self._strips[..., None] > self.hurdle_yards, self.dtype)

    @cached_property
    def clears_home(self) -> Reals:
        """By runner, level before the Endurance check, and spot: the chance of clearing all that are left."""
        upright = self._jumps[0][..., -1]
        by_tile = self.holds * upright[:, :-1] + (1 - self.holds) * upright[:, 1:]
        return np.asarray(by_tile.repeat(self.width, axis=2))

    @cached_property
    def finishes(self) -> tuple[Bools, Ints, Ints]:
        """By spot from the `near` tile on, and yards moved: whether it finishes, from where, and where."""
        first = self.near * self.width
        start = self.yards[first:, None]
        distance = start + np.arange(self.reach + 1)
        return (distance >= self.goal) & self.real[first:, None], start, distance

    def hurdles_met(self, first_tile: int, end_tile: int) -> slice:
        return slice(self.stretches[first_tile], self._stretch_reached[end_tile - 1, -1])


def levels_of(prospect: Prospect) -> int:
    """The levels short of spent. With a jog, those up to the first beyond which no roll gets any worse."""
    terms = prospect.terms
    levels = _levels_until_spent(terms.move_bonus, prospect.penalty)
    if not terms.jog:
        return levels
    for _, modifier, dc in prospect.hurdles:
        while not rule.trips(rule.check_total(D20, modifier, prospect.penalty + LEVEL * levels), dc):
            levels += 1
    return levels + 1


@lru_cache(1024)
def _levels_until_spent(move_bonus: int, penalty: int) -> int:
    return next(level for level in count() if rule.is_spent(move_bonus, penalty + LEVEL * level, jog=0))
