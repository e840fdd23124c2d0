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

    def choices(self, step: int, positions: Ints, teams: Ints, at_line: Bools, plans: Bools) -> Bools:
        """Whether each row is bold `step` rounds from now. The other arguments are by row too."""
        chosen = plans
        if step < len(self.bold) and len(self.positions):
            found = self.positions.searchsorted(positions)
            covered = self.positions.take(found, mode="clip") == positions
            chosen = np.where(covered, self.bold[step].take(found, mode="clip"), plans)
        if self.forced and step == 0:
            forced = (teams == self.forced.team) & (at_line == self.forced.at_line)
            chosen = np.where(forced, self.forced.bold, chosen)
        return chosen


FOLLOWING_PLANS = Policy(np.zeros(0, int), np.zeros((0, 0), bool))
