"""Who pushes, and who takes the baton running, in each round and position."""

from typing import NamedTuple

import numpy as np

from engine.odds.comparison import Bools, Ints


class Forced(NamedTuple):
    """One team's choice in the round under way, whatever it would otherwise do."""

    team: int
    at_line: bool  # its exchange, rather than its check
    bold: bool


class Policy(NamedTuple):
    """A team follows its plan wherever this has no choice for it. To be bold is to push, or to run."""

    positions: Ints  # sorted: see `Moves.position_keys`
    bold: Bools  # by round, counted from the one under way, and position
    forced: Forced | None = None

    def choices(self, rounds: slice, positions: Ints, teams: Ints, at_line: Bools, plans: Bools) -> Bools:
        """By round and row, given each row's position, team, whether it is at a line, and plan."""
        chosen = np.empty((rounds.stop - rounds.start, len(plans)), bool)
        chosen[:] = plans
        if (bold := self.bold[rounds]).size:
            found = self.positions.searchsorted(positions)
            covered = self.positions.take(found, mode="clip") == positions
            np.copyto(chosen[: len(bold)], bold.take(found, axis=1, mode="clip"), where=covered)
        if self.forced and rounds.start == 0:
            chosen[0, (teams == self.forced.team) & (at_line == self.forced.at_line)] = self.forced.bold
        return chosen


FOLLOWING_PLANS = Policy(np.zeros(0, int), np.zeros((0, 0), bool))
