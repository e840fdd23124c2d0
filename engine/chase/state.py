"""A chase at one moment."""

from typing import Any, Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import Refusal
from engine.events import Event
from engine.footrace import moves
from engine.footrace.arithmetic import N
from engine.footrace.events import FootRaceEvent
from engine.footrace.moves import HELP, Move
from engine.footrace.state import OnFoot, Runner

Side = Literal["quarry", "pursuer"]
SIDES: tuple[Side, ...] = get_args(Side)
PACES = (1, 200)
USUAL_GAP = 20


class Hazard(Struct, frozen=True, omit_defaults=True, gc=False):
    """A pursuer with a fixed pace, such as a boulder. It has no character, no player and no dice."""

    id: str
    name: str
    pace: int
    status: Literal["running", "withdrawn"] = "running"
    distance: int = 0
    round_start: int = 0
    last_round: int = 0
    head_start: int = 0
    matched: bool = False  # its pace follows the players until the start

    def starting_at(self, yard: int) -> Self:
        return replace(self, head_start=yard, distance=yard, round_start=yard)


Pursuer = Runner | Hazard


class Chase(OnFoot, frozen=True, kw_only=True, tag="chase"):
    usual_scenery = "rooftops"
    usual_goal = 150

    gap: int = USUAL_GAP
    fit_gap: bool = False  # it follows the field until the start
    quarry: tuple[str, ...] = ()  # every other runner pursues
    hazards: tuple[Hazard, ...] = ()
    own_starts: tuple[str, ...] = ()  # the runners whose head start is not the lobby's to set
    players_side: Side = "quarry"  # the one that Join puts them on
    # What the other side gets while the GM has added nobody to it, and who stands for that.
    fills_with: Literal["", "runners", "hazard"] = ""
    stand_ins: tuple[str, ...] = ()

    @property
    def other_side(self) -> Side:
        """The one that opposes the players, even if all of them have changed sides."""
        taken = {self.side_of(runner) for runner in self.players}
        theirs = taken.pop() if len(taken) == 1 else self.players_side
        return "pursuer" if theirs == "quarry" else "quarry"

    @property
    def live_hazards(self) -> tuple[Hazard, ...]:
        return tuple(hazard for hazard in self.hazards if hazard.status == "running")

    def side_of(self, entrant: Pursuer) -> Side:
        return "quarry" if entrant.id in self.quarry else "pursuer"

    def on_side(self, side: Side) -> list[Runner]:
        return [runner for runner in self.field if self.side_of(runner) == side]

    def pursuers(self) -> list[Pursuer]:
        return [*self.on_side("pursuer"), *self.live_hazards]

    def hazard(self, lane: str) -> Hazard | None:
        return next((hazard for hazard in self.live_hazards if hazard.id == lane), None)

    def entrant(self, lane: str) -> Pursuer:
        return self.hazard(lane) or self.runner(lane)

    def with_hazard(self, changed: Hazard) -> Self:
        return replace(self, hazards=tuple(changed if h.id == changed.id else h for h in self.hazards))

    def at_large(self) -> list[Runner]:
        """The quarry who are still on the course, spent ones too."""
        return [runner for runner in self.on_side("quarry") if runner.status in ("running", "spent")]

    def front(self) -> Pursuer | None:
        """The farthest pursuer."""
        return max(self.pursuers(), key=lambda pursuer: pursuer.distance, default=None)

    def hazards_yet_to_move(self) -> list[Hazard]:
        return [hazard for hazard in self.live_hazards if hazard.last_round < self.round]

    def friend_of(self, helper: Runner) -> Runner | None:
        """Whom Help would go to."""
        if helper.id not in self.quarry:
            return None
        behind = (r for r in self.runners if can_be_helped(r.round_start, r.distance, helper.round_start))
        friends = (r for r in behind if r.status == "running" and r.id in self.quarry)
        return min(friends, key=lambda friend: friend.distance, default=None)

    def open_moves(self, runner: Runner) -> tuple[Move, ...]:
        may_help = moves.is_open(HELP, first_round=self.round <= 1, short_of_breath=False, has_trick=False)
        return (*super().open_moves(runner), *[HELP] * bool(may_help and self.friend_of(runner)))

    def turn_comes_from(self) -> int | None:
        waiting: list[Pursuer] = [*self.yet_to_run(), *self.hazards_yet_to_move()]
        return max((each.round_start for each in waiting), default=None)

    def lanes(self) -> dict[str, str | None]:
        return super().lanes() | {h.id: h.name if h.status == "running" else None for h in self.hazards}

    def require_on_course(self, lane: str) -> None:
        entrant = self.entrant(lane)
        if fate := {"escaped": "has escaped", "caught": "has been caught"}.get(entrant.status):
            raise Refusal(f"{entrant.name} {fate}, and that stands. /gm undo can take it back.")


def is_caught(distance: N, farthest_pursuer: N) -> Any:
    return distance <= farthest_pursuer


def can_be_helped(began_at: N, distance: N, helper_began_at: N) -> Any:
    return (began_at < helper_began_at) & (distance < helper_began_at)


class Advanced(Event, frozen=True):
    """A hazard's turn."""

    runner: str
    yards: int
    distance: int


class Caught(Event, frozen=True):
    runner: str
    by: str = ""  # the farthest pursuer, unless the GM ruled it


class Escaped(Event, frozen=True):
    runner: str
    ruled: bool = False  # by the GM, short of the goal


class Outlasted(Event, frozen=True):
    """Quarry who escape as every pursuer is spent, or as the rounds have run out."""

    runners: tuple[str, ...]


ChaseEvent = FootRaceEvent | Advanced | Caught | Escaped | Outlasted
