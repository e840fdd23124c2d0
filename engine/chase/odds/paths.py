"""Imagined paths: where each runner stands at the end of each round. No runner's path affects another's."""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from cachetools import LRUCache
from numpy.lib.stride_tricks import sliding_window_view

from engine.chase.odds.crowd import Crowd
from engine.chase.odds.prospect import Plan, Prospect
from engine.chase.state import Chase
from engine.dice import D20
from engine.footrace.state import Runner
from engine.odds.budget import SAMPLING_SEED
from engine.odds.comparison import Ints

MOST_SAMPLES = 20_000
_MOST_COPIES = 30_000  # in one crowd, past which it is no quicker for each

# Each roll of a crowd is a window on these. Every run of 20 has each face once, so a window has the same
# share of each, and that halves the variance of a chance.
_WINDOWS = 200_003
_DICE = (
    np.random.default_rng(SAMPLING_SEED)
    .permuted(
        np.tile(np.arange(1, D20 + 1, dtype=np.int16), ((2 * _WINDOWS + MOST_SAMPLES) // D20 + 1, 1)), axis=1
    )
    .ravel()
)
_ROLLS = sliding_window_view(_DICE, MOST_SAMPLES)
_NEXT_ROLL, _NEXT_YARD = 76_393, 30_011  # how far apart their windows are


class Asked(NamedTuple):
    """A runner whose paths are wanted, under each of some plans."""

    runner: Runner
    prospect: Prospect | None  # None if they will roll no more
    plans: tuple[Plan, ...]


class _Key(NamedTuple):
    lane: str
    prospect: Prospect
    plans: tuple[Plan, ...]
    samples: int


# Few runners move between two forecasts, so the others' paths serve again. Its size is in bytes.
_KEPT = LRUCache[_Key, Ints](32_000_000, lambda turns: turns.nbytes)
_KEEPING = threading.Lock()


class _SharedDice(Crowd):
    """A runner has the same dice under every plan, so that plans differ by their merits and not by luck."""

    def __init__(self, keys: Sequence[_Key]) -> None:
        super().__init__([(key.prospect, plan) for key in keys for plan in key.plans], keys[0].samples)
        seeds = [crc32(f"{key.lane} {key.prospect.round}".encode()) % _WINDOWS for key in keys]
        self._windows = np.repeat(seeds, [len(key.plans) for key in keys])  # by trial
        self._places = np.add.outer(self._windows, np.arange(self.samples)).ravel()  # by copy
        self._hurdle_windows = self._hurdle_yards * np.intp(_NEXT_YARD) % _WINDOWS + 1
        self._rolled = 0

    def _roll(self) -> Ints:
        self._rolled += 1
        rolls: Ints = _ROLLS[self._rolled * _NEXT_ROLL % _WINDOWS :, : self.samples][self._windows]
        return rolls.ravel()

    def _roll_for_hurdles(self, copies: Ints, hurdles: Ints) -> Ints:
        rolls: Ints = _DICE[self._places[copies] + self._hurdle_windows[hurdles]]
        return rolls


def paths(chase: Chase, asked: Sequence[Asked], samples: int, rounds: int) -> list[Ints]:
    """For each runner, distances by round, plan and sample. None is past the goal."""
    keys = [
        prospect and _Key(runner.id, prospect._replace(round_start=0), plans, samples)
        for runner, prospect, plans in asked
    ]
    with _KEEPING:
        kept = {key: _KEPT.get(key) for key in keys if key}
    known = {key: turns for key, turns in kept.items() if turns is not None and len(turns) > rounds}
    for group in _groups([key for key in kept if key not in known]):
        known |= _run(group, rounds)
    found = []
    for (runner, _, plans), key in zip(asked, keys, strict=True):
        first = int(runner.last_round < chase.round)  # the turns that they take in the round under way
        if key:
            found.append(known[key][first : first + rounds])
        else:
            yards = runner.distance + getattr(runner, "pace", 0) * np.arange(first, first + rounds)
            steady = np.minimum(yards, chase.goal).astype(np.int16)
            found.append(np.broadcast_to(steady[:, None, None], (rounds, len(plans), samples)))
    return found


def _groups(keys: list[_Key]) -> Iterator[list[_Key]]:
    if keys:
        size = max(_MOST_COPIES // max(len(key.plans) * key.samples for key in keys), 1)
        yield from (keys[first : first + size] for first in range(0, len(keys), size))


def _run(keys: list[_Key], turns: int) -> dict[_Key, Ints]:
    """Distances by the number of turns taken, plan and sample."""
    crowd = _SharedDice(keys)
    distances = np.empty((turns + 1, len(crowd.distances)), np.int16)
    distances[0], goals = crowd.distances, np.full_like(crowd.distances, crowd.goal)
    for row in distances[1:]:
        crowd.take_turn()
        crowd.distances = np.minimum(crowd.distances, goals, out=row)
    made: dict[_Key, Ints] = {}
    left = distances.reshape(turns + 1, -1, crowd.samples)
    for key in keys:
        made[key], left = left[:, : len(key.plans)].copy(), left[:, len(key.plans) :]
    with _KEEPING:
        _KEPT.update((key, own) for key, own in made.items() if own.nbytes < _KEPT.maxsize / 10)
    return made
