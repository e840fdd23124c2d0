"""How much work an answer may take. Work is counted, never timed, so one race always gets one answer."""

from msgspec import Struct
from msgspec.structs import replace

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
    autopilot: float  # for the autopilots' tables and results
    advice: float  # for the tables and results of those advised
    sampling: float  # for an estimate, where one of those runs out
    most_results: int  # held in memory at once, across the field
    # A game may look no further than first place, and give no advice. The playbook then serves the advised
    # whose turn is due, and may serve others.
    first_only: bool = False


BOARD = Effort(negligible=1e-7, plans=3.5e8, autopilot=6e8, advice=3e8, sampling=3e8, most_results=1_500_000)
PRECISE = Effort(
    negligible=1e-13, plans=1e10, autopilot=2e10, advice=1e10, sampling=5e9, most_results=10_000_000
)
FIRST_ONLY = replace(BOARD, negligible=1e-5, first_only=True)
