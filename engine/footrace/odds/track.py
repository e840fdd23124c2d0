"""One runner's turn as tables, over every penalty and every spot ahead of them.

A *level* counts the steps of 2 that their penalty has grown by. A *spot* is a yard, except that a hurdle's
yard is two spots: landed on, and rolled for. Spots are laid out in *tiles* of equal width that never
straddle a hurdle. So one small matrix per level moves every tile, and all of a tile meets the same hurdles.
"""

from functools import cached_property
from math import isqrt

import numpy as np
from numpy.lib.stride_tricks import as_strided

from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.odds.prospect import Prospect, finish_rank
from engine.odds.comparison import Bools, Floats, Ints

LEVEL = rule.PUSH_COST
assert rule.TIRING_COST == LEVEL, "a push and a failed Endurance check must each be one level"
GAITS = STEADY, PUSHING, WINDED = range(3)
FACES = np.arange(1, D20 + 1)


class Track:
    def __init__(self, prospect: Prospect) -> None:
        self.prospect = prospect
        self.levels = _levels(prospect)
        # A runner on the last level can still push and then tire.
        self._penalties = prospect.penalty + LEVEL * np.arange(self.levels + 2)[:, None]
        self._roll_dice()
        self._lay_tiles()

    def _roll_dice(self) -> None:
        terms, penalties = self.prospect.terms, self._penalties[:-1]
        totals = rule.check_total(FACES, terms.move_bonus, penalties)
        yards = np.stack(
            [
                rule.yards_moved(totals, pushing=g == PUSHING, winded=g == WINDED, jog=terms.jog)
                for g in GAITS
            ],
            axis=1,
        )
        self.reaches: list[int] = yards.max(axis=(1, 2)).tolist()  # the longest move, by level
        self.reach: int = self.reaches[0]
        rows = np.arange(yards.size // D20).reshape(-1, len(GAITS), 1)
        counts = np.bincount((rows * (self.reach + 1) + yards).ravel(), None, rows.size * (self.reach + 1))
        self.moves = counts.reshape(-1, len(GAITS), self.reach + 1) / D20  # by level, gait and yards

        endurance = rule.check_total(FACES, terms.endurance, penalties)
        tiring = rule.tires(endurance).sum(axis=1, keepdims=True)
        winding = rule.is_winded(endurance).sum(axis=1, keepdims=True)
        self.holds, self.tires, self.winds = (D20 - tiring) / D20, (tiring - winding) / D20, winding / D20

    def _lay_tiles(self) -> None:
        goal, hurdles = self.prospect.terms.goal, [hurdle.yard for hurdle in self.prospect.hurdles]
        starts, ends = [self.prospect.distance, *hurdles], [*hurdles, goal - 1]
        lengths = [end - start + 1 for start, end in zip(starts, ends, strict=True)]
        width: int = min(2 * isqrt(self.reach), -(-sum(lengths) // len(lengths)))
        self.width = width
        tiles = [
            (stretch, yard)
            for stretch, (start, end) in enumerate(zip(starts, ends, strict=True))
            for yard in range(start, end + 1, width)
        ]
        self.tiles = len(tiles)
        self.spots = self.tiles * width
        self.stretches, self.tile_yards = np.array(tiles).T  # a stretch's number is the hurdles behind it
        self.first_spots = np.searchsorted(self.stretches, np.arange(len(starts))) * width
        self.hurdle_yards = np.array(hurdles, dtype=int)

        # Each tile's moves land on a strip of yards that begins where the tile does.
        self._strips = self.tile_yards[:, None] + np.arange(width + self.reach)
        self._stretch_reached = np.maximum(
            np.searchsorted(self.hurdle_yards, self._strips), self.stretches[:, None]
        )
        spots = (self.first_spots - starts)[self._stretch_reached] + self._strips
        self.landings: Ints = np.where(self._strips < goal, spots, self.spots)  # one past the end is home
        self.yards: Ints = self._strips[:, :width].ravel()
        self.real: Bools = (self._strips[:, :width] <= np.array(ends)[self.stretches, None]).ravel()
        self.near = int(np.searchsorted(self.tile_yards, goal - self.reach - width + 1))  # can finish from

    @property
    def setup_work(self) -> int:
        strip = self.width + self.reach
        hurdles = len(self.hurdle_yards)
        moving = self.levels * len(GAITS) * self.width * strip
        jumping = self.tiles * (self.levels * (strip + 3 * hurdles) + strip * hurdles) if hurdles else 0
        return 300_000 + 2 * moving + 5 * jumping

    @cached_property
    def strides(self) -> Floats:
        """By level, a matrix from a tile's gaits and spots to the yards of its strip."""
        strip = self.width + self.reach
        padded = np.zeros((*self.moves.shape[:2], self.width + strip))
        padded[..., self.width : strip + 1] = self.moves
        level, gait, yard = padded.strides
        shape = (*self.moves.shape[:2], self.width, strip)
        shifted = as_strided(padded[..., self.width :], shape, (level, gait, -yard, yard))
        return np.ascontiguousarray(shifted).reshape(len(padded), -1, strip)

    @cached_property
    def _jumps(self) -> tuple[Floats, Floats]:
        _, modifiers, dcs = np.array(self.prospect.hurdles).T[..., None]
        totals = rule.check_total(FACES, modifiers, self._penalties[..., None])
        ahead = np.arange(len(dcs)) >= self.stretches[:, None]
        trips = rule.trips(totals, dcs).mean(axis=2)[:, None] * ahead
        upright = np.ones((*trips.shape[:2], len(dcs) + 1))
        np.cumprod(1 - trips, axis=2, out=upright[..., 1:])
        return upright, upright[..., :-1] * trips

    @property
    def trips(self) -> Floats:
        """By level, tile and hurdle: the chance of tripping there, on a move that would pass it."""
        return self._jumps[1]

    @cached_property
    def clears(self) -> Floats:
        """By level, tile and yard of its strip: the chance of clearing every hurdle on the way."""
        return np.ascontiguousarray(self._jumps[0][:, np.arange(self.tiles)[:, None], self._stretch_reached])

    @cached_property
    def passes(self) -> Floats:
        """By tile, yard of its strip and hurdle: 1 if that yard is past the hurdle."""
        return np.asarray(self._strips[..., None] > self.hurdle_yards, float)

    @cached_property
    def clears_home(self) -> Floats:
        """By level before the Endurance check, and tile: the chance of clearing every hurdle that is left."""
        upright = self._jumps[0][..., -1]
        return np.asarray(self.holds * upright[:-1] + (1 - self.holds) * upright[1:])

    @cached_property
    def finishes(self) -> tuple[Bools, Ints]:
        """By spot from the `near` tile on, and yards moved: whether it finishes, and its round 0 rank."""
        first = self.near * self.width
        start = self.yards[first:, None]
        distance = start + np.arange(self.reach + 1)
        home = (distance >= self.prospect.terms.goal) & self.real[first:, None]
        return home, finish_rank(0, start, distance)

    def rank_shift(self, round_number: int) -> int:
        """What turns the ranks of `finishes` into this round's. The GM may have moved the runner in it."""
        prospect = self.prospect
        moved_back = prospect.round_start - prospect.distance if round_number == prospect.round else 0
        return int(finish_rank(round_number, moved_back, 0) - finish_rank(0, 0, 0))

    def hurdles_met(self, first_tile: int, end_tile: int) -> slice:
        return slice(self.stretches[first_tile], self._stretch_reached[end_tile - 1, -1])


def _levels(prospect: Prospect) -> int:
    """The levels short of spent. With a jog, those up to the first beyond which no roll gets any worse."""
    terms, levels = prospect.terms, 0
    while not rule.is_spent(terms.move_bonus, prospect.penalty + LEVEL * levels, jog=0):
        levels += 1
    if not terms.jog:
        return levels
    for _, modifier, dc in prospect.hurdles:
        while not rule.trips(rule.check_total(D20, modifier, prospect.penalty + LEVEL * levels), dc):
            levels += 1
    return levels + 1
