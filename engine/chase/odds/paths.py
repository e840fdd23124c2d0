"""Imagined paths: where one runner stands at the end of each round. No runner's path affects another's."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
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
from engine.state import LAST_ROUND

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

    def _roll(self, ids: Ints) -> Ints:
        self._seed = crc32(b"next", self._seed)
        window = _DICE[self._seed % (len(_DICE) - self.samples) :][: self.samples]
        return window.take(ids if self.size == self.samples else ids % self.samples)


class _Turns:
    """One runner's turns under each plan, run only as far as anyone has asked."""

    def __init__(self, prospect: Prospect, plans: tuple[Plan, ...], samples: int, lane: str) -> None:
        trials = [(prospect._replace(push_within=plan.push_within), plan.opening) for plan in plans]
        self._goal = prospect.terms.goal
        self._turns = _SharedDice(trials, samples, crc32(f"{lane} {prospect.round}".encode())).turns(
            LAST_ROUND
        )
        self._distances = np.full((1, len(plans), samples), prospect.distance, np.int16)
        self._running = threading.Lock()

    def after(self, turns: int) -> Ints:
        """Distances by number of turns taken, plan and sample. It stops short once every copy has."""
        with self._running:
            later = [self._distances[-1]]
            for turn in islice(self._turns, max(turns + 1 - len(self._distances), 0)):
                later.append(later[-1].copy())
                later[-1].put(turn.ids, np.minimum(turn.distances, self._goal))
            if len(later) > 1:
                self._distances = np.concatenate((self._distances, later[1:]))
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
    return own.after(int(turns[-1])).take(turns, axis=0, mode="clip")
