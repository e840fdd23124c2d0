"""The forward pass: the exact spread of one runner's results, given when they push."""

from collections.abc import Callable

import numpy as np

from engine.footrace import arithmetic as rule
from engine.footrace.odds.prospect import spent_rank
from engine.footrace.odds.track import GAITS, PUSHING, STEADY, WINDED, Track
from engine.odds.budget import Budget
from engine.odds.comparison import Bools, Floats, Ints, Results, as_chance, tally
from engine.state import LAST_ROUND

Policy = Callable[[int], Bools]  # for a round: whether to push, by level and spot
FREE, TRIPPED = STEADY, PUSHING  # with WINDED, the conditions in which a runner begins a turn
_SHORT_RACE = 25  # turns


def by_plan(track: Track) -> Policy:
    prospect = track.prospect
    pushes = rule.plan_pushes(track.yards, prospect.terms.goal, prospect.push_within)
    table = np.broadcast_to(pushes, (track.levels, track.spots))
    return lambda _: table


def run(
    track: Track,
    policy: Policy,
    budget: Budget,
    negligible: float,
    *,
    opening: bool | None = None,
    until: int = LAST_ROUND,
) -> Results:
    """`opening` overrules the policy on the next turn. Whoever is running after round `until` is spent."""
    prospect = track.prospect
    spread = _Spread(track, negligible)
    last_rounds = np.zeros(LAST_ROUND + 1)
    running = 1.0
    for round_number in range(prospect.round, until + 1):
        budget.spend(spread.work())
        pushes = policy(round_number)
        if round_number == prospect.round and opening is not None:
            pushes = np.array([[opening]]).repeat(track.width, axis=1)
        # What is dropped adds up, so a long race drops less each round.
        spread.negligible = negligible * min(1, _SHORT_RACE / (round_number - prospect.round + 1)) ** 2
        left = spread.take_turn(round_number, pushes)
        last_rounds[round_number], running = max(running - left, 0), left
        if not left:
            break
    else:
        spread.retire(spread.chances)
        last_rounds[until] += running
    stalls = np.flatnonzero(spread.spent)[::-1]
    return Results(
        np.concatenate([*spread.finish_ranks, spent_rank(track.yards[stalls])]),
        np.concatenate([*spread.finish_chances, spread.spent[stalls]]),
        as_chance(sum(each.sum() for each in spread.finish_chances)),
        last_rounds,
    )


class _Spread:
    """Where a runner may be. Only the window of levels and tiles that holds any real chance is kept."""

    def __init__(self, track: Track, negligible: float) -> None:
        self.track, self.negligible = track, negligible
        prospect = track.prospect
        self.level = self.tile = 0  # the window's corner
        self.chances = np.zeros((len(GAITS), 1, track.width))  # by condition, level and spot
        self.chances[WINDED if prospect.winded else FREE if prospect.may_push else TRIPPED, 0, 0] = 1
        self.spent = np.zeros(track.spots)
        self.finish_ranks: list[Ints] = []
        self.finish_chances: list[Floats] = []

    def work(self) -> int:
        track, (_, levels, spots) = self.track, self.chances.shape
        reach, tiles = track.reaches[self.level], spots // track.width
        cells = (levels + 1) * tiles * (track.width + reach)
        finishing = max(self.tile + tiles - track.near, 0)
        work = 70_000 + cells * 10 + min(finishing, tiles) * track.width * reach * (8 + levels // 4)
        met = track.hurdles_met(self.tile, self.tile + tiles)
        return work + (40_000 + cells * (6 + (met.stop - met.start) // 6) if met.stop > met.start else 0)

    def take_turn(self, round_number: int, pushes: Bools) -> float:
        """Returns the chance that the runner is still running."""
        gaits = self._choose(pushes)
        self._finish(gaits, round_number)
        self._run(gaits)
        self._retire_the_spent()
        return self._trim()

    def _choose(self, pushes: Bools) -> Floats:
        """The chances by level, tile, gait and spot of the tile, once any push has been paid for."""
        free, tripped, winded = self.chances
        (levels, spots), width = free.shape, self.track.width
        first = self.tile * width
        pushing = free * pushes[self.level : self.level + levels, first : first + spots]
        gaits = np.zeros((levels + 1, spots // width, len(GAITS), width))
        gaits[:-1, :, STEADY] = (free - pushing + tripped).reshape(levels, -1, width)
        gaits[1:, :, PUSHING] = pushing.reshape(levels, -1, width)
        gaits[:-1, :, WINDED] = winded.reshape(levels, -1, width)
        return gaits

    def _finish(self, gaits: Floats, round_number: int) -> None:
        track = self.track
        first, end = max(self.tile, track.near), self.tile + gaits.shape[1]
        if first >= end:
            return
        levels, moves = slice(self.level, self.level + len(gaits)), track.reaches[self.level] + 1
        near = gaits[:, first - self.tile :]
        if track.prospect.hurdles:
            near = near * track.clears_home[levels, first:end, None, None]
        by_spot = near.transpose(0, 2, 1, 3).reshape(len(gaits) * len(GAITS), -1).T
        chances = by_spot @ track.moves[levels, :, :moves].reshape(-1, moves)
        spots = slice((first - track.near) * track.width, (end - track.near) * track.width)
        home, ranks = track.finishes
        kept = home[spots, :moves] & (chances > self.negligible / 1000)
        self.finish_chances.append(chances[kept][::-1])
        self.finish_ranks.append(ranks[spots, :moves][kept][::-1] + track.rank_shift(round_number))

    def _run(self, gaits: Floats) -> None:
        """The move, the Endurance check and the hurdles, for all who do not finish."""
        track, (count, tiles) = self.track, gaits.shape[:2]
        levels, window = slice(self.level, self.level + count), slice(self.tile, self.tile + tiles)
        strip, first = track.width + track.reaches[self.level], self.tile * track.width
        moved = gaits.reshape(count, tiles, -1) @ track.strides[levels, :, :strip]

        landings = track.landings[window, :strip]
        spots = min((int(landings[-1, -1]) // track.width + 1) * track.width, track.spots) - first
        cells = (landings + np.arange(-first, count * (spots + 1) - first, spots + 1)[:, None, None]).ravel()

        def land(chances: Floats) -> Floats:
            return tally(cells, chances.ravel(), count * (spots + 1)).reshape(count, -1)[:, :-1]

        after = self.chances = np.zeros((len(GAITS), count + 1, spots))
        holds, tires, winds = track.holds[levels], track.tires[levels], track.winds[levels]
        met = track.hurdles_met(window.start, window.stop)
        if met.stop > met.start:
            worse = slice(levels.start + 1, levels.stop + 1)
            fresh = land(moved * track.clears[levels, window, :strip])
            tired = land(moved * track.clears[worse, window, :strip])
        else:
            fresh = tired = land(moved)
        np.multiply(holds, fresh, out=after[FREE, :-1])
        after[FREE, 1:] += tires * tired
        np.multiply(winds, tired, out=after[WINDED, 1:])
        if met.stop > met.start:
            falls = track.first_spots[1:][met] - first
            falls = falls[falls < spots]
            met = slice(met.start, met.start + len(falls))
            tried = (moved.swapaxes(0, 1) @ track.passes[window, :strip, met]).swapaxes(0, 1)
            tired = (tried * track.trips[worse, window, met]).sum(axis=1)
            after[TRIPPED][:-1, falls] = holds * (tried * track.trips[levels, window, met]).sum(axis=1)
            after[TRIPPED][1:, falls] += tires * tired
            after[WINDED][1:, falls] += winds * tired

    def _retire_the_spent(self) -> None:
        kept = self.track.levels - self.level
        if self.chances.shape[1] <= kept:
            return
        self.chances, beyond = self.chances[:, :kept], self.chances[:, kept:]
        if self.track.prospect.terms.jog:
            self.chances[:, -1] += beyond.sum(axis=1)
        else:
            self.retire(beyond)

    def retire(self, chances: Floats) -> None:
        first = self.tile * self.track.width
        self.spent[first : first + chances.shape[2]] += chances.sum(axis=(0, 1))

    def _trim(self) -> float:
        width = self.track.width
        by_tile = self.chances.sum(axis=0).reshape(-1, width) @ np.ones(width)
        levels, tiles = (by_tile.reshape(self.chances.shape[1], -1) > self.negligible).nonzero()
        if not len(levels):
            return 0
        listed = tiles.tolist()
        low, high, first, last = int(levels[0]), int(levels[-1]), min(listed), max(listed)
        self.chances = self.chances[:, low : high + 1, first * width : (last + 1) * width]
        self.level += low
        self.tile += first
        return float(by_tile.sum())
