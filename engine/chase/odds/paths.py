"""Imagined paths: where one runner stands at the end of each round. No runner's path affects another's."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from engine.chase.odds.playbook import Plan
from engine.chase.state import Chase
from engine.dice import D20
from engine.footrace.odds.crowd import Crowd, Trial
from engine.footrace.odds.prospect import Prospect, prospect_of
from engine.footrace.state import Runner
from engine.odds.budget import SAMPLING_SEED
from engine.odds.comparison import Ints

# Only one runner moves between two forecasts, so the others' paths serve again, unless they are this large.
MOST_CELLS_KEPT = 60_000
PATHS_KEPT = 512

# Each roll of a crowd is a window on these, which is much quicker than drawing afresh.
_DICE = np.random.default_rng(SAMPLING_SEED).permutation(np.arange(1, D20 + 1, dtype=np.int16).repeat(20_000))


class _SharedDice(Crowd):
    """Every trial gets the same dice, so that plans differ by their merits and not by luck."""

    def __init__(self, trials: Sequence[Trial], samples: int, seed: int) -> None:
        super().__init__(trials, samples)
        self._seed = seed
        self._sample_of = np.tile(np.arange(samples), len(trials))

    def _roll(self, copies: Ints | None = None) -> Ints:
        self._seed = crc32(b"next", self._seed)
        window = _DICE[self._seed % (len(_DICE) - self.samples) :][: self.samples]
        if copies is not None:
            return window.take(self._sample_of.take(copies))
        return window if len(self._sample_of) == self.samples else window.take(self._sample_of)


class _Turns:
    """One runner's turns under each plan, run only as far as anyone has asked."""

    def __init__(self, prospect: Prospect, plans: tuple[Plan, ...], samples: int, lane: str) -> None:
        trials = [(prospect._replace(push_within=plan.push_within), plan.opening) for plan in plans]
        self._crowd = _SharedDice(trials, samples, crc32(f"{lane} {prospect.round}".encode()))
        self._distances = np.full((1, len(plans), samples), prospect.distance, np.int16)
        self._running = threading.Lock()

    def after(self, turns: int) -> Ints:
        """Distances by number of turns taken, plan and sample, for at least so many turns."""
        with self._running:
            crowd, known = self._crowd, self._distances
            if turns >= len(known):
                self._distances = np.empty((turns + 1, *known.shape[1:]), np.int16)
                self._distances[: len(known)] = known
                for row in self._distances.reshape(turns + 1, -1)[len(known) :]:
                    crowd.take_turn()
                    crowd.distances = np.minimum(crowd.distances, crowd.goal, out=row)
            return self._distances


_kept_turns = lru_cache(PATHS_KEPT)(_Turns)


def paths(chase: Chase, runner: Runner, plans: Sequence[Plan], samples: int, rounds: int) -> Ints:
    """Distances by round, plan and sample, for so many rounds from this one. None is past the goal."""
    turns = np.arange(rounds) + (runner.last_round < chase.round)
    pace = chase.paces.get(runner.id, 0)
    if pace or not (prospect := prospect_of(chase, runner)):
        yards = np.minimum(runner.distance + pace * turns, chase.goal).astype(np.int16)
        return np.broadcast_to(yards[:, None, None], (rounds, len(plans), samples))
    run = _kept_turns if len(plans) * samples * rounds <= MOST_CELLS_KEPT else _Turns
    own = run(prospect._replace(round_start=0, push_within=0), tuple(plans), samples, runner.id)
    return own.after(int(turns[-1]))[turns[0] : turns[-1] + 1]
