"""A chase at one moment. Quarry who have escaped are "finished", and those caught are "disqualified"."""

from collections.abc import Mapping
from typing import Literal, get_args

from engine.events import Event
from engine.footrace.events import FootRaceEvent
from engine.footrace.state import FootRace, Hurdle, Runner

Side = Literal["quarry", "pursuer"]
SIDES: tuple[Side, ...] = get_args(Side)
PACES = (1, 200)
USUAL_GAP = 20


class Chase(FootRace, frozen=True, kw_only=True, tag="chase"):
    gap: int = USUAL_GAP
    fit_gap: bool = False  # it follows the field until the start
    quarry: tuple[str, ...] = ()  # every other runner pursues
    paces: Mapping[str, int] = {}  # of the hazards
    own_starts: tuple[str, ...] = ()  # those whose head start is not the lobby's to set
    players_side: Side = "quarry"  # the one that Join puts them on
    # What the other side gets while the GM has added nobody to it, and the runners who stand for that.
    fills_with: Literal["", "runners", "hazard"] = ""
    stand_ins: tuple[str, ...] = ()

    @property
    def rollers(self) -> tuple[Runner, ...]:
        return tuple(runner for runner in self.field if runner.id not in self.paces)

    @property
    def other_side(self) -> Side:
        """The one that opposes the players, even if all of them have changed sides."""
        taken = {self.side_of(runner) for runner in self.players}
        theirs = taken.pop() if len(taken) == 1 else self.players_side
        return "pursuer" if theirs == "quarry" else "quarry"

    def side_of(self, runner: Runner) -> Side:
        return "quarry" if runner.id in self.quarry else "pursuer"

    def on_side(self, side: Side) -> list[Runner]:
        return [runner for runner in self.field if self.side_of(runner) == side]

    def at_large(self) -> list[Runner]:
        """The quarry who are still on the course, spent ones too."""
        return [runner for runner in self.on_side("quarry") if runner.status in ("running", "spent")]

    def front(self) -> Runner | None:
        """The farthest pursuer."""
        return max(self.on_side("pursuer"), key=lambda runner: runner.distance, default=None)

    def cannot_move(self, runner: Runner) -> bool:
        return runner.id not in self.paces and super().cannot_move(runner)

    def hurdles_ahead(self, runner: Runner) -> list[Hurdle]:
        return [] if runner.id in self.paces else super().hurdles_ahead(runner)


class Advanced(Event, frozen=True):
    """A hazard's turn."""

    runner: str
    yards: int
    distance: int


class Caught(Event, frozen=True):
    runner: str
    by: str  # the farthest pursuer


class Outlasted(Event, frozen=True):
    """Quarry who escape as every pursuer is spent, or as the rounds have run out."""

    runners: tuple[str, ...]


ChaseEvent = FootRaceEvent | Advanced | Caught | Outlasted
