"""The backward pass: one runner's best choice in every round, at every level and spot."""

import zlib

import numpy as np

from engine.footrace.odds.forward import FREE, TRIPPED, Policy, by_plan
from engine.footrace.odds.playbook import ChoiceTable
from engine.footrace.odds.prospect import spent_rank
from engine.footrace.odds.track import GAITS, PUSHING, STEADY, WINDED, Track
from engine.odds.budget import Budget
from engine.odds.comparison import TOO_CLOSE, Bools, Floats, Worth
from engine.state import LAST_ROUND

OUTLASTING = 1e-5  # the most that the chance can be of a runner outlasting their table
_TILTS = np.array([0, 0.02, 0.04, 0.08, 0.16, 0.3, 0.6, 1.5, 5])


def best_play(track: Track, worth: Worth, budget: Budget) -> ChoiceTable:
    prospect = track.prospect
    turns = _most_turns(track)
    windows = [_reachable(track, turn) for turn in range(turns)]
    budget.spend(sum(_work(track, *window) for window in windows))

    stalled = worth.of(spent_rank(track.yards), finished=False)
    values = np.zeros((len(GAITS), track.levels + 2, track.spots + 1))  # by condition, level and spot
    values[..., :-1] = stalled
    rounds = []
    for turn, (levels, tiles) in reversed(list(enumerate(windows))):
        by_gait = _running_on(track, values, levels + 1, tiles)
        _add_finishes(track, by_gait, worth, prospect.round + turn)
        steady, pushing, spots = by_gait[:-1, STEADY], by_gait[1:, PUSHING], tiles * track.width
        pushes = pushing > steady + TOO_CLOSE
        values[FREE, :levels, :spots] = np.where(pushes, pushing, steady)
        values[TRIPPED, :levels, :spots] = steady
        values[WINDED, :levels, :spots] = by_gait[:-1, WINDED]
        if prospect.terms.jog:
            values[:, track.levels :] = values[:, track.levels - 1, None]
        rounds.append((levels, spots, _pack(pushes & track.real[:spots])))
    return ChoiceTable(prospect, track.levels, tuple(track.first_spots.tolist()), tuple(reversed(rounds)))


def by_table(track: Track, table: ChoiceTable) -> Policy:
    plan = by_plan(track)

    def policy(round_number: int) -> Bools:
        turn = round_number - table.prospect.round
        if turn >= len(table.rounds):
            return plan(round_number)
        levels, spots, packed = table.rounds[turn]
        bits = np.unpackbits(np.frombuffer(zlib.decompress(packed), np.uint8), count=levels * spots)
        return bits.view(bool).reshape(levels, spots)

    return policy


def _pack(pushes: Bools) -> bytes:
    packer = zlib.compressobj(1, wbits=10, memLevel=2)  # a small window is much quicker to set up
    return packer.compress(np.packbits(pushes).tobytes()) + packer.flush()


def _running_on(track: Track, values: Floats, levels: int, tiles: int) -> Floats:
    """By level, gait and spot: the worth of a turn's outcomes that do not finish."""
    holds, tires, winds = track.holds[:levels], track.tires[:levels], track.winds[:levels]
    now, worse = values[:, :levels], values[:, 1 : levels + 1]
    fresh, tired = holds * now[FREE], tires * worse[FREE] + winds * worse[WINDED]
    landings = track.landings[:tiles]
    if track.prospect.hurdles:
        landed = fresh.take(landings, axis=1) * track.clears[:levels, :tiles]
        landed += tired.take(landings, axis=1) * track.clears[1 : levels + 1, :tiles]
        falls = track.first_spots[1:]
        fresh = holds * now[TRIPPED][:, falls]
        tired = tires * worse[TRIPPED][:, falls] + winds * worse[WINDED][:, falls]
        fallen = fresh[:, None] * track.trips[:levels, :tiles]
        fallen += tired[:, None] * track.trips[1 : levels + 1, :tiles]
        landed += (fallen.swapaxes(0, 1) @ track.passes[:tiles].swapaxes(1, 2)).swapaxes(0, 1)
    else:
        landed = (fresh + tired).take(landings, axis=1)
    by_tile = landed @ track.strides[:levels].swapaxes(1, 2)
    by_gait = by_tile.reshape(levels, tiles, len(GAITS), -1).swapaxes(1, 2)
    return np.asarray(by_gait.reshape(levels, len(GAITS), -1))


def _add_finishes(track: Track, by_gait: Floats, worth: Worth, round_number: int) -> None:
    levels, first = len(by_gait), track.near * track.width
    spots = by_gait.shape[2] - first
    if spots <= 0:
        return
    home, ranks = (each[:spots] for each in track.finishes)
    prizes = np.zeros(home.shape)
    prizes[home] = worth.of(ranks[home][::-1] + track.rank_shift(round_number), finished=True)[::-1]
    finishing = (track.moves[:levels].reshape(-1, track.reach + 1) @ prizes.T).reshape(levels, len(GAITS), -1)
    if track.prospect.hurdles:
        finishing *= track.clears_home[:levels, None, track.near :].repeat(track.width, axis=2)[..., :spots]
    by_gait[..., first:] += finishing


def _reachable(track: Track, turn: int) -> tuple[int, int]:
    """How many levels and tiles the runner could have reached after this many turns."""
    farthest = track.prospect.distance + turn * track.reach
    return min(2 * turn + 1, track.levels), int(track.tile_yards.searchsorted(farthest, "right"))


def _work(track: Track, levels: int, tiles: int) -> int:
    cells, hurdles = (levels + 1) * tiles * (track.width + track.reach), len(track.prospect.hurdles)
    finishing = max(tiles - track.near, 0) * track.width * track.reach * (12 + levels // 4)
    jumping = 30_000 + cells * (5 + hurdles // 8) + levels * tiles * hurdles * 3 if hurdles else 0
    return 70_000 + cells * 9 + finishing + jumping


def _most_turns(track: Track) -> int:
    """The turns after which the runner has all but surely stopped, however they choose.

    This is Chernoff's bound. To be still running they must not be spent, and their moves must total less
    than the yards left plus what trips can take back.
    """
    prospect = track.prospect
    yards = prospect.terms.goal - prospect.distance + len(prospect.hurdles) * track.reach
    enough = np.log(OUTLASTING) - _TILTS * yards
    tilted = track.moves @ np.exp(-np.arange(track.reach + 1)[:, None] * _TILTS)
    free, winded = lasting = np.zeros((2, track.levels + 2, len(_TILTS)))
    lasting[:, : track.levels] = 1
    limit, bound = LAST_ROUND - prospect.round + 1, np.exp(enough)
    if prospect.terms.jog:  # each turn gains at least the jog, or puts a hurdle behind them
        jogged = -(-(prospect.terms.goal - prospect.distance) // prospect.terms.jog)
        limit = min(limit, jogged + len(prospect.hurdles))
    for turns in range(1, limit):
        if prospect.terms.jog:
            lasting[:, track.levels :] = lasting[:, track.levels - 1, None]
        after = (
            tilted * (track.holds * free[:-1] + track.tires * free[1:] + track.winds * winded[1:])[:, None]
        )
        np.maximum(after[:-1, STEADY], after[1:, PUSHING], out=free[:-2])
        winded[:-2] = after[:-1, WINDED]
        if ((winded if prospect.winded else free)[0] < bound).any():
            return turns
    return limit
