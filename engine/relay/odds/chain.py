"""Every state that each team can reach alone, and the chance of going from one to another."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from engine.odds.budget import Budget
from engine.odds.comparison import TOO_CLOSE, Floats, Ints, tally
from engine.relay.odds import ranks
from engine.relay.odds.model import DISQUALIFIED, FINISHED, RUNNING, Model
from engine.relay.odds.moves import Moves, as_bytes, joined
from engine.relay.odds.rollers import EveryResult, Rows

_WORK_PER_TURN = 1_000_000
_NOTES = ("origin", "facing", "passer", "blasted", "bold")


class Links(NamedTuple):
    """From each choice to the states that can follow it. Safe choices come first, then the bold ones."""

    choices: Ints
    targets: Ints
    chances: Floats


class Chain:
    """States are numbered in three runs: `rolling` a check, then still `running` at a line, then ended."""

    def __init__(self, model: Model, seeds: Rows, turns: int, budget: Budget, work_per_link: float) -> None:
        """Explores as far as `turns` from the `seeds`."""
        self.model, moves = model, Moves(model, EveryResult(budget, work_per_link))
        self._found_as: dict[bytes, int] = {}
        states, origins, bold, targets, chances = self._explore(moves, seeds, turns, budget)

        kinds = np.where(states["status"] == RUNNING, moves.at_line(states), 2)
        order = kinds.argsort(kind="stable")
        self._numbers, states = order.argsort(), states.take(order)
        self.size, self.rolling = len(states), int((kinds == 0).sum())
        self.running = self.rolling + int((kinds == 1).sum())
        origins, targets = self._numbers.take(origins), self._numbers.take(targets)
        turn, lines = origins < self.rolling, self.running - self.rolling
        self.turns = _merged((origins + bold * self.rolling)[turn], targets[turn], chances[turn])
        self.exchanges = _merged(
            (origins - self.rolling + bold * lines)[~turn], targets[~turn], chances[~turn]
        )

        self.teams = states["team"].astype(int)
        self._describe_choices(moves, states[: self.running])
        self._describe_ends(states[self.running :])
        self.spent_ranks = ranks.spent_rank(model.totals(states))
        self.spent_ranks[states["status"] == DISQUALIFIED] = ranks.NO_PLACE

    def _describe_choices(self, moves: Moves, states: Rows) -> None:
        """Each of these is by running state."""
        self.at_line, self.plans = moves.at_line(states), moves.plans(states)
        self.legs, self.position_keys = states["leg"].copy(), moves.position_keys(states)
        self.positions, self.first_states, self.position_of = np.unique(
            self.position_keys, return_index=True, return_inverse=True
        )
        # What the bold choice must gain to be made. Where a team has a plan, it always or never is.
        self.thresholds = np.where(moves.is_free(states), TOO_CLOSE, np.where(self.plans, -np.inf, np.inf))

    def _describe_ends(self, states: Rows) -> None:
        """Each of these is by state that is over."""
        self.finished, self.holders = states["status"] == FINISHED, states["holder"].astype(int)

    def numbers(self, rows: Rows) -> Ints | None:
        """The number of each of these states, or None if one is not in the chain."""
        found = [self._found_as.get(key, -1) for key in as_bytes(_without_notes(rows)).tolist()]
        return None if -1 in found else self._numbers.take(found)

    def _explore(
        self, moves: Moves, seeds: Rows, turns: int, budget: Budget
    ) -> tuple[Rows, Ints, Ints, Ints, Floats]:
        """The states in the order found; and for each link its origin, choice, target and chance."""
        found: list[Rows] = []
        links = [(np.zeros(0, int),) * 3 + (np.zeros(0),)]
        self._keep_new(seeds, found)
        exchanged = turned = 0  # how much of `found` each move has been made from
        for _ in range(turns + 1):
            budget.spend(_WORK_PER_TURN)
            fresh, exchanged = joined(*found[exchanged:]), len(found)
            if len(rows := fresh.compress(moves.at_line(fresh))):
                links.append(self._follow(moves.exchange(_each_choice(rows, (False, True))), found))
            fresh, turned = joined(*found[turned:]), len(found)
            if not len(rows := fresh.compress((fresh["status"] == RUNNING) & ~moves.at_line(fresh))):
                break
            paces = (False, True) if self.model.race.push else (False,)
            links.append(self._follow(moves.take_turn(_each_choice(rows, paces)), found))
        origins, bold, targets, chances = map(np.concatenate, zip(*links, strict=True))
        return joined(*found), origins, bold, targets, chances

    def _follow(self, after: Rows, found: list[Rows]) -> tuple[Ints, Ints, Ints, Floats]:
        targets = self._keep_new(after, found)
        return after["origin"].astype(int), after["bold"].astype(int), targets, after["chance"].copy()

    def _keep_new(self, rows: Rows, found: list[Rows]) -> Ints:
        """Numbers these states, and adds to `found` those not met before."""
        states, numbers, known = _without_notes(rows), self._found_as, len(self._found_as)
        met = np.array([numbers.setdefault(key, len(numbers)) for key in as_bytes(states).tolist()], int)
        states["origin"] = met
        new = np.empty(len(numbers) - known, int)
        new[met[met >= known] - known] = np.flatnonzero(met >= known)
        found.append(states.take(new))
        return met


def _merged(choices: Ints, targets: Ints, chances: Floats) -> Links:
    """One link for all the rolls that lead from a choice to the same state."""
    pairs, places = np.unique((choices << 32) + targets, return_inverse=True)
    return Links(pairs >> 32, pairs & 0xFFFF_FFFF, tally(places, chances, len(pairs)))


def _without_notes(rows: Rows) -> Rows:
    states = as_bytes(rows).copy().view(rows.dtype)
    for note in _NOTES:
        states[note] = 0
    states["chance"] = 1
    return states


def _each_choice(rows: Rows, choices: Iterable[bool]) -> Rows:
    choices = list(choices)
    rows = rows.repeat(len(choices))
    rows["bold"] = np.resize(choices, len(rows))
    return rows
