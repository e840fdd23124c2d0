"""Every state that each team can reach alone, and the chance of going from one to another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.odds.budget import Budget
from engine.odds.comparison import TOO_CLOSE, Bools, Floats, Ints, tally
from engine.relay.odds.model import RUNNING, Model
from engine.relay.odds.moves import Move, Moves, as_bytes, joined
from engine.relay.odds.rollers import EveryResult, Rows

WORK_PER_LINK = 700  # to find it
_WORK_PER_STEP = 1_000_000  # away from the seeds, however few states it finds
_NOTES = ("origin", "facing", "passer", "blasted", "bold")
_ONLY_WHILE_RUNNING = ("met", "dropped", "found", "skips", "carried", "conditions", "hp")


class Links(NamedTuple):
    """From each choice to the states that can follow it. Each of these is by link."""

    choices: Ints  # twice the number of the state, plus 1 for its bold choice
    targets: Ints
    chances: Floats

    def onward(self, chances: Floats, bold: Bools) -> Floats:
        """The chance of each state after this move, from that of each before it and the choice made there."""
        chosen = np.column_stack((chances * ~bold, chances * bold))
        return tally(self.targets, chosen.take(self.choices) * self.chances, len(chances))

    def worths(self, values: Floats) -> Floats:
        """By choice (safe, then bold) and state, its worth, from that of each state that can follow."""
        return tally(self.choices, values.take(self.targets) * self.chances, 2 * len(values)).reshape(-1, 2).T


class Chain:
    """States are numbered in the order found, so the seeds come first and the nearest to them next."""

    def __init__(self, model: Model, seeds: Rows, budget: Budget, work_per_link: float) -> None:
        moves = Moves(model, EveryResult(budget, work_per_link))
        self._numbers: dict[bytes, int] = {}
        self._found: list[Rows] = []
        self._numbered(seeds)
        paces = (False, True) if model.race.push else (False,)
        checks, exchanges, followed = [], [], 0
        while followed < len(self._found):
            budget.spend(_WORK_PER_STEP)
            fresh, followed = joined(*self._found[followed:]), len(self._found)
            at_line = moves.at_line(fresh)
            rolling = (fresh["status"] == RUNNING) & ~at_line
            checks.append(self._follow(moves.take_turn, fresh.compress(rolling), paces))
            exchanges.append(self._follow(moves.exchange, fresh.compress(at_line), (False, True)))
        self.checks = Links(*map(np.concatenate, zip(*checks, strict=True)))
        self.exchanges = Links(*map(np.concatenate, zip(*exchanges, strict=True)))
        self.links = len(self.checks.targets) + len(self.exchanges.targets)

        # Each of these is by state.
        self.states = states = joined(*self._found)
        self.teams, self.ended = states["team"], states["status"] != RUNNING
        self.at_line, self.plans = moves.at_line(states), moves.plans(states)
        self.positions, self.stopped_ranks = moves.position_keys(states), model.ranks_if_stopped(states)
        # What the bold choice must gain to be made. Where a team has a plan, it always or never is.
        self.thresholds = np.where(moves.is_free(states), TOO_CLOSE, np.where(self.plans, -np.inf, np.inf))

    def numbers(self, rows: Rows) -> Ints:
        """The number of each row's state, or -1 if it is not in the chain."""
        return np.array([self._numbers.get(key, -1) for key in as_bytes(_as_states(rows)).tolist()], int)

    def _follow(self, move: Move, states: Rows, choices: Sequence[bool]) -> Links:
        if not len(states):
            return Links(np.zeros(0, int), np.zeros(0, int), np.zeros(0))
        rows = states.repeat(len(choices))
        rows["bold"] = np.resize(choices, len(rows))
        after = move(rows)
        return Links(2 * after["origin"] + after["bold"], self._numbered(after), after["chance"].copy())

    def _numbered(self, rows: Rows) -> Ints:
        """The number of each row's state. Those not met before are kept, to be followed."""
        states, numbers, known = _as_states(rows), self._numbers, len(self._numbers)
        met = np.array([numbers.setdefault(key, len(numbers)) for key in as_bytes(states).tolist()], int)
        states["origin"] = met
        distinct, firsts = np.unique(met, return_index=True)
        self._found.append(states.take(firsts[distinct >= known]))
        return met


def _as_states(rows: Rows) -> Rows:
    """The rows without anything that cannot matter again."""
    states, over = as_bytes(rows).copy().view(rows.dtype), rows["status"] != RUNNING
    for note in _NOTES:
        states[note] = 0
    for field in _ONLY_WHILE_RUNNING:
        states[field][over] = 0
    states["chance"] = 1
    return states
