"""How much work an answer may take. Work is counted, never timed, so one race always gets one answer."""

from msgspec import Struct

SAMPLING_SEED = 20  # fixed, and nothing to do with any race's dice


class OverBudgetError(Exception):
    """The exact answer would cost too much."""


class Budget:
    """An allowance of work. A unit is about a nanosecond on one modest core."""

    def __init__(self, work: float) -> None:
        self.left = work

    def spend(self, work: float) -> None:
        if work > self.left:
            raise OverBudgetError
        self.left -= work


class Effort(Struct, frozen=True, kw_only=True):
    negligible: float  # a chance this small is dropped from a round
    plans: float  # the work allowed for everyone's exact results under their plans
    autopilot: float  # for the best play of all who have no plan, and its results
    sampling: float  # for an estimate, where the exact results would cost too much


BOARD = Effort(negligible=1e-6, plans=3.5e8, autopilot=6e8, sampling=3e8)
PRECISE = Effort(negligible=1e-13, plans=1e10, autopilot=2e10, sampling=5e9)
