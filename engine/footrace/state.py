"""A foot race at one moment."""

from collections.abc import Mapping
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import Refusal
from engine.footrace.arithmetic import HURDLE_DC, is_spent
from engine.footrace.athletes import Athlete
from engine.state import RaceState, Status

GOALS = (10, 2000)
JOGS = (0, 100)
TAILWINDS = (0, 30)
DCS = (1, 60)
MOST_RUNNERS = 24
MOST_HURDLES = 100
SURE_TO_FINISH = 0.95  # what a fitted tailwind gives every player


class Hurdle(Struct, frozen=True, omit_defaults=True):
    yard: int
    name: str = ""  # a plain hurdle has none
    skill: str = "acrobatics"  # a key from `read_skill`
    dc: int = HURDLE_DC
    hidden: bool = False
    secret_dc: bool = False
    revealed: bool = False  # it was hidden until someone rolled for it
    dropped: bool = False  # mid-race, so it is no part of the course as set
    description: str = ""  # the GM's words, for the commentary

    @property
    def label(self) -> str:
        return self.name or "Hurdle"


class Runner(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str  # also the lane of their dice
    athlete: Athlete
    push_within: int | None = None  # a public plan; without one, autopilot plays its best
    status: Status = "running"
    distance: int = 0
    strain: int = 0  # the penalty gained since the start
    winded: bool = False
    tripped: bool = False
    rolled_for: tuple[int, ...] = ()  # the yards of hurdles
    round_start: int = 0  # their distance as the round began, or as their finishing round did
    last_round: int = 0  # of their latest turn
    last_move: int = 0  # net of any trip
    pushed: bool = False  # on their latest turn
    head_start: int = 0
    npc: bool = False
    matched: bool = False  # their numbers follow the players' until the start
    set_by_gm: tuple[str, ...] = ()  # which of the athlete's numbers
    adjusted: bool = False  # the GM changed something else of theirs, or the course as they ran it

    @property
    def name(self) -> str:
        return self.athlete.name

    @property
    def penalty(self) -> int:
        return self.athlete.starting_penalty + self.strain

    @property
    def eligible(self) -> bool:
        """Whether they can set a course record."""
        return not (self.head_start or self.set_by_gm or self.adjusted)

    def starting_at(self, yard: int) -> Self:
        return replace(self, head_start=yard, distance=yard, round_start=yard)


class Fitted(Struct, frozen=True, omit_defaults=True):
    """Why a lobby was fitted as it was. Each is a chance by runner, and empty where nothing was fitted."""

    # Of finishing from the start line, never pushing: with no tailwind, for whoever needs the most; and with
    # the strongest, for all whom that was fitted to.
    finish_unaided: Mapping[str, float] = {}
    finish: Mapping[str, float] = {}
    # Of first place, without the head starts and with them.
    first_unaided: Mapping[str, float] = {}
    first: Mapping[str, float] = {}


class FootRace(RaceState, frozen=True, kw_only=True, tag="footrace"):
    goal: int
    hurdles: tuple[Hurdle, ...] = ()  # nearest the start first
    jog: int = 0
    runners: tuple[Runner, ...] = ()
    tailwind: int = 0
    fit_tailwind: bool = False  # it follows the field until the start
    even_odds: bool = False  # so do the head starts
    fitted: Fitted | None = None

    @property
    def field(self) -> tuple[Runner, ...]:
        return tuple(runner for runner in self.runners if runner.status != "withdrawn")

    @property
    def rollers(self) -> tuple[Runner, ...]:
        """Those of the field who move by the dice, and so whom the lobby fits."""
        return self.field

    @property
    def players(self) -> tuple[Runner, ...]:
        return tuple(runner for runner in self.rollers if not runner.npc)

    def runner(self, runner_id: str) -> Runner:
        for runner in self.runners:
            if runner.id == runner_id and runner.status != "withdrawn":
                return runner
        raise Refusal("That runner is not in this race.")

    def with_runner(self, changed: Runner) -> Self:
        return replace(self, runners=tuple(changed if r.id == changed.id else r for r in self.runners))

    def yet_to_run(self) -> list[Runner]:
        """Those with a turn left this round, in the order in which they take it."""
        waiting = (r for r in self.runners if r.status == "running" and r.last_round < self.round)
        return sorted(waiting, key=lambda runner: -runner.round_start)

    def next_to_run(self) -> list[Runner]:
        """The leader of those yet to run, and everyone who was level with them."""
        waiting = self.yet_to_run()
        return [runner for runner in waiting if runner.round_start == waiting[0].round_start]

    def hurdles_ahead(self, runner: Runner) -> list[Hurdle]:
        return [h for h in self.hurdles if h.yard >= runner.distance and h.yard not in runner.rolled_for]

    def why_no_push(self, runner: Runner) -> str | None:
        if self.round <= 1:
            return "Nobody can push in round 1"
        if runner.tripped:
            return "You tripped last round, so you can't push"
        return "You're winded, so you can't push" if runner.winded else None

    def cannot_move(self, runner: Runner) -> bool:
        return bool(is_spent(runner.athlete.move_bonus + self.tailwind, runner.penalty, self.jog))


R = TypeVar("R", bound=FootRace)  # a game built on the foot race keeps its own state through these modules
