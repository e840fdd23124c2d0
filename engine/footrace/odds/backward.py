"""The backward pass: each runner's best choice on every turn, at every level and spot."""

from collections.abc import Callable, Iterator

import numpy as np

from engine.footrace.odds.forward import FREE, TRIPPED
from engine.footrace.odds.rolls import DOUBLE, GAITS, PUSHING, STEADY, WINDED, Reals
from engine.footrace.odds.track import Track
from engine.odds.comparison import TOO_CLOSE
from engine.state import LAST_ROUND

OUTLASTING = 1e-5  # the most that the chance can be of a runner outlasting `most_turns`
_TILTS = np.array([0, 0.02, 0.04, 0.08, 0.16, 0.3, 0.6, 1.5, 5])
# For a turn and so many of the spots of `Track.finishes`: the worth of each move, by runner, spot and yards.
Prizes = Callable[[int, int], Reals]


def gains(track: Track, turns: int, prizes: Prizes, stalled: Reals) -> Iterator[Reals]:
    """What a push gains, by runner, level and spot: on the last turn, then the one before, and so on.

    `stalled` is the worth of stopping short of the goal, by runner and spot.
    """
    shape = len(GAITS), len(track.prospects), track.levels + 2, track.spots + 1  # conditions come first
    values = np.zeros(shape, track.dtype)
    values[..., :-1] = stalled[:, None]
    for turn in reversed(range(turns)):
        levels, tiles = _reachable(track, turn)
        by_gait = _running_on(track, values, levels + 1, tiles)
        _add_finishes(track, by_gait, prizes, turn)
        steady, pushing, spots = by_gait[:, :-1, STEADY], by_gait[:, 1:, PUSHING], tiles * track.width
        np.maximum(pushing, steady, out=values[FREE, :, :levels, :spots])
        values[TRIPPED, :, :levels, :spots] = steady
        values[WINDED, :, :levels, :spots] = by_gait[:, :-1, WINDED]
        if track.jog:
            values[:, :, track.levels :] = values[:, :, track.levels - 1, None]
        yield pushing - steady


def too_close(track: Track) -> float:
    """A push must gain more than this, or the choice is to pass."""
    return TOO_CLOSE if track.dtype == DOUBLE else 1e-6


def _running_on(track: Track, values: Reals, levels: int, tiles: int) -> Reals:
    """By runner, level, gait and spot: the worth of a turn's outcomes that do not finish."""
    holds, tires, winds = track.holds[:, :levels], track.tires[:, :levels], track.winds[:, :levels]
    now, worse = values[:, :, :levels], values[:, :, 1 : levels + 1]
    fresh, tired = holds * now[FREE], tires * worse[FREE] + winds * worse[WINDED]
    landings, runners = track.landings[:tiles], len(fresh)
    if len(track.hurdle_yards):
        landed = fresh.take(landings, axis=2)  # by runner, level, tile and yard of its strip
        landed *= track.clears[:, :levels, :tiles]
        landed += tired.take(landings, axis=2) * track.clears[:, 1 : levels + 1, :tiles]
        falls = values[:, :, : levels + 1].take(track.first_spots[1:], axis=3)
        fresh = holds * falls[TRIPPED, :, :-1]
        tired = tires * falls[TRIPPED, :, 1:] + winds * falls[WINDED, :, 1:]
        fallen = fresh[:, :, None] * track.trips[:, :levels, :tiles]
        fallen += tired[:, :, None] * track.trips[:, 1 : levels + 1, :tiles]
        fallen = fallen.reshape(runners * levels, tiles, -1).swapaxes(0, 1) @ track.passes[:tiles].swapaxes(
            1, 2
        )
        landed += fallen.swapaxes(0, 1).reshape(landed.shape)
    else:
        landed = (fresh + tired).take(landings, axis=2)
    by_tile = landed @ track.strides[:, :levels].swapaxes(2, 3)
    by_gait = by_tile.reshape(runners, levels, tiles, len(GAITS), -1).swapaxes(2, 3)
    return np.asarray(by_gait.reshape(runners, levels, len(GAITS), -1))


def _add_finishes(track: Track, by_gait: Reals, prizes: Prizes, turn: int) -> None:
    (runners, levels, _, end), first = by_gait.shape, track.near * track.width
    if end <= first:
        return
    moves = track.moves[:, :levels].reshape(runners, -1, track.reach + 1)
    finishing = (moves @ prizes(turn, end - first).swapaxes(1, 2)).reshape(runners, levels, len(GAITS), -1)
    if len(track.hurdle_yards):
        finishing *= track.clears_home[:, :levels, None, first:end]
    by_gait[..., first:] += finishing


def _reachable(track: Track, turn: int) -> tuple[int, int]:
    """How many levels and tiles the runners could have reached after this many turns."""
    farthest = max(prospect.distance for prospect in track.prospects) + turn * track.reach
    return min(2 * turn + 1, track.levels), int(track.tile_yards.searchsorted(farthest, "right"))


def work(track: Track, turns: int) -> int:
    return sum(_work(track, *_reachable(track, turn)) for turn in range(turns))


def _work(track: Track, levels: int, tiles: int) -> int:
    cells, hurdles = (levels + 1) * tiles * (track.width + track.reach), len(track.hurdle_yards)
    finishing = max(tiles - track.near, 0) * track.width * track.reach * (18 + levels // 3)
    jumping = cells * (8 + hurdles // 6) + levels * tiles * hurdles * 3 if hurdles else 0
    return (150_000 if hurdles else 100_000) + len(track.prospects) * (cells * 13 + finishing + jumping)


def most_turns(track: Track) -> int:
    """The turns after which a track's one runner has all but surely stopped, however they choose.

    This is Chernoff's bound. To be still running they must not be spent, and their moves must total less
    than the yards left plus what trips can take back.
    """
    (prospect,) = track.prospects
    yards = track.goal - prospect.distance + len(prospect.hurdles) * track.reach
    enough = np.log(OUTLASTING) - _TILTS * yards
    tilted = track.moves[0] @ np.exp(-np.arange(track.reach + 1)[:, None] * _TILTS)
    holds, tires, winds = track.holds[0], track.tires[0], track.winds[0]
    free, winded = lasting = np.zeros((2, track.levels + 2, len(_TILTS)))
    lasting[:, : track.levels] = 1
    limit, bound = LAST_ROUND - prospect.round + 1, np.exp(enough)
    if track.jog:  # each turn gains at least the jog, or puts a hurdle behind them
        limit = min(limit, -(-(track.goal - prospect.distance) // track.jog) + len(prospect.hurdles))
    for turns in range(1, limit):
        if track.jog:
            lasting[:, track.levels :] = lasting[:, track.levels - 1, None]
        after = tilted * (holds * free[:-1] + tires * free[1:] + winds * winded[1:])[:, None]
        np.maximum(after[:-1, STEADY], after[1:, PUSHING], out=free[:-2])
        winded[:-2] = after[:-1, WINDED]
        if ((winded if prospect.winded else free)[0] < bound).any():
            return turns
    return limit
