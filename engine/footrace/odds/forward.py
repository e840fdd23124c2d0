"""The forward pass: where each runner on a track may be, turn by turn, given when they push."""

from typing import NamedTuple

import numpy as np

from engine.footrace import arithmetic as rule
from engine.footrace.odds.rolls import GAITS, PUSHING, STEADY, WINDED, Reals
from engine.footrace.odds.track import Track
from engine.odds.comparison import Bools

FREE, TRIPPED = STEADY, PUSHING  # with WINDED, the conditions in which a runner begins a turn


class Finishes(NamedTuple):
    """One turn's moves from near the goal, with every hurdle cleared. Some of them fall short."""

    cells: tuple[slice, slice]  # of `Track.finishes`
    chances: Reals  # by runner, spot and yards


def by_plan(track: Track) -> Bools:
    """Whether each runner's plan is to push, by runner, level and spot."""
    within = np.array([prospect.push_within for prospect in track.prospects])[:, None, None]
    pushes: Bools = rule.is_within(track.yards, track.goal, within).repeat(track.levels, axis=1)
    return pushes


class Spread:
    """Only the window of levels and tiles that holds any real chance is kept."""

    def __init__(self, track: Track, negligible: float) -> None:
        self.track, self.negligible = track, negligible
        runners = len(track.prospects)
        self.level = self.tile = 0  # the window's corner
        spots = (max(track.own_spots) // track.width + 1) * track.width
        self.chances = np.zeros((len(GAITS), runners, 1, spots), track.dtype)  # by condition, runner, level
        for runner, (prospect, spot) in enumerate(zip(track.prospects, track.own_spots, strict=True)):
            self.chances[
                WINDED if prospect.winded else FREE if prospect.may_push else TRIPPED, runner, 0, spot
            ] = 1
        self.spent = np.zeros((runners, track.spots))
        self.running = [1.0] * runners

    def work(self) -> int:
        track, (_, runners, levels, spots) = self.track, self.chances.shape
        reach, tiles = track.reaches[self.level], spots // track.width
        cells = (levels + 1) * tiles * (track.width + reach)
        finishing = max(self.tile + tiles - track.near, 0)
        work = cells * 15 + min(finishing, tiles) * track.width * reach * (12 + levels // 3)
        met = track.hurdles_met(self.tile, self.tile + tiles)
        if met.stop > met.start:
            return 180_000 + runners * (work + cells * (10 + int(met.stop - met.start) // 4))
        return 100_000 + runners * work

    def take_turn(self, pushes: Bools) -> Finishes | None:
        """`pushes` is by runner, level and spot."""
        gaits = self._choose(pushes)
        home = self._finish(gaits)
        self._run(gaits)
        self._retire_the_spent()
        self._trim()
        return home

    def _choose(self, pushes: Bools) -> Reals:
        """The chances by runner, level, gait and spot, once any push has been paid for."""
        free, tripped, winded = self.chances
        runners, levels, spots = free.shape
        first = self.tile * self.track.width
        pushing = free * pushes[:, self.level : self.level + levels, first : first + spots]
        gaits = np.zeros((runners, levels + 1, len(GAITS), spots), free.dtype)
        gaits[:, :-1, STEADY] = free - pushing + tripped
        gaits[:, 1:, PUSHING] = pushing
        gaits[:, :-1, WINDED] = winded
        return gaits

    def _finish(self, gaits: Reals) -> Finishes | None:
        track, (runners, count, _, spots) = self.track, gaits.shape
        corner, near = self.tile * track.width, track.near * track.width
        first, end = max(corner, near), corner + spots
        if first >= end:
            return None
        levels, moves = slice(self.level, self.level + count), track.reaches[self.level] + 1
        gaits = gaits[..., first - corner :]
        if len(track.hurdle_yards):
            gaits = gaits * track.clears_home[:, levels, None, first:end]
        by_spot = gaits.reshape(runners, -1, end - first).swapaxes(1, 2)
        chances = by_spot @ track.moves[:, levels, :, :moves].reshape(runners, -1, moves)
        return Finishes((slice(first - near, end - near), slice(moves)), chances)

    def _run(self, gaits: Reals) -> None:
        """The move, the Endurance check and the hurdles, for all who do not finish."""
        track, (runners, count, _, spots) = self.track, gaits.shape
        tiles, rows = spots // track.width, runners * count
        levels, window = slice(self.level, self.level + count), slice(self.tile, self.tile + tiles)
        strip, first = track.width + track.reaches[self.level], self.tile * track.width
        by_tile = gaits.reshape(rows, len(GAITS), tiles, -1).swapaxes(1, 2).reshape(runners, count, tiles, -1)
        moved = by_tile @ track.strides[:, levels, :, :strip]  # by runner, level, tile and yard of its strip

        landings = track.landings[window, :strip]
        spots = min((int(landings[-1, -1]) // track.width + 1) * track.width, track.spots) - first
        cells = np.add.outer(
            np.arange(-first, rows * (spots + 1) - first, spots + 1), landings.ravel()
        ).ravel()

        def land(chances: Reals) -> Reals:
            landed = np.bincount(cells, chances.ravel(), rows * (spots + 1))
            return landed.reshape(runners, count, -1)[..., :-1].astype(track.dtype, copy=False)

        after = self.chances = np.zeros((len(GAITS), runners, count + 1, spots), track.dtype)
        holds, tires, winds = track.holds[:, levels], track.tires[:, levels], track.winds[:, levels]
        met = track.hurdles_met(window.start, window.stop)
        if met.stop > met.start:
            worse = slice(levels.start + 1, levels.stop + 1)
            fresh = land(moved * track.clears[:, levels, window, :strip])
            tired = land(moved * track.clears[:, worse, window, :strip])
        else:
            fresh = tired = land(moved)
        np.multiply(holds, fresh, out=after[FREE, :, :-1])
        after[FREE, :, 1:] += tires * tired
        np.multiply(winds, tired, out=after[WINDED, :, 1:])
        if met.stop > met.start:
            falls = track.first_spots[1:][met] - first
            falls = falls[falls < spots]
            met = slice(met.start, met.start + len(falls))
            tried = moved.reshape(rows, tiles, -1).swapaxes(0, 1) @ track.passes[window, :strip, met]
            tried = tried.swapaxes(0, 1).reshape(runners, count, tiles, -1)
            fresh = np.einsum("rlth,rlth->rlh", tried, track.trips[:, levels, window, met])
            tired = np.einsum("rlth,rlth->rlh", tried, track.trips[:, worse, window, met])
            after[TRIPPED][:, :-1, falls] = holds * fresh
            after[TRIPPED][:, 1:, falls] += tires * tired
            after[WINDED][:, 1:, falls] += winds * tired

    def _retire_the_spent(self) -> None:
        track, count = self.track, self.chances.shape[2]
        kept = track.levels - self.level
        if not track.jog:
            for runner, levels in enumerate(track.own_levels):
                if levels - self.level < count:
                    self.retire(runner, max(levels - self.level, 0))
        elif count > kept:
            self.chances[:, :, kept - 1] += self.chances[:, :, kept:].sum(axis=2)
        self.chances = self.chances[:, :, :kept]

    def retire(self, runner: int | slice, level: int = 0) -> None:
        """Counts a runner as spent wherever they are, from this level of the window on."""
        first, beyond = self.tile * self.track.width, self.chances[:, runner, level:]
        self.spent[runner, first : first + beyond.shape[-1]] += beyond.sum(axis=(0, -2))
        beyond[:] = 0

    def _trim(self) -> None:
        track, (_, runners, count, _) = self.track, self.chances.shape
        free, tripped, winded = self.chances
        by_tile = ((free + tripped + winded).reshape(-1, track.width) @ track.ones).reshape(
            runners, count, -1
        )
        held = by_tile.max(axis=0) > self.negligible
        levels, tiles = (each.tolist() for each in held.nonzero())
        if not levels:
            self.running, self.chances = [0.0] * runners, self.chances[:, :, :0]
            return
        self.running = by_tile.sum(axis=(1, 2)).tolist()
        low, first = levels[0], min(tiles)
        self.chances = self.chances[
            :, :, low : levels[-1] + 1, first * track.width : (max(tiles) + 1) * track.width
        ]
        self.level += low
        self.tile += first
