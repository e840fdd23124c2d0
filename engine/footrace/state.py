"""A foot race at one moment."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from engine.characters import Character4e
from engine.errors import Refusal
from engine.footrace.arithmetic import HURDLE_DC, starting_penalty
from engine.state import RaceState, Status

GOALS = (10, 2000)
JOGS = (0, 100)
DCS = (1, 60)
MOST_RUNNERS = 24
MOST_HURDLES = 100
Skill = Literal["acrobatics", "athletics", "endurance"]
SKILLS: tuple[Skill, ...] = get_args(Skill)


class Hurdle(Struct, frozen=True, omit_defaults=True):
    yard: int
    name: str = "Hurdle"
    skill: Skill = "acrobatics"
    dc: int = HURDLE_DC
    hidden: bool = False
    secret_dc: bool = False
    revealed: bool = False  # it was hidden until someone rolled for it
    dropped: bool = False  # mid-race, so it is no part of the course as set


class Runner(Struct, frozen=True, omit_defaults=True):
    id: str  # also the lane of their dice
    athlete: Character4e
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

    @property
    def name(self) -> str:
        return self.athlete.name

    @property
    def penalty(self) -> int:
        return starting_penalty(self.athlete) + self.strain


class FootRace(RaceState, frozen=True, kw_only=True, tag="footrace"):
    goal: int
    hurdles: tuple[Hurdle, ...] = ()  # nearest the start first
    jog: int = 0
    runners: tuple[Runner, ...] = ()

    @property
    def field(self) -> tuple[Runner, ...]:
        return tuple(runner for runner in self.runners if runner.status != "withdrawn")

    def runner(self, runner_id: str) -> Runner:
        for runner in self.runners:
            if runner.id == runner_id and runner.status != "withdrawn":
                return runner
        raise Refusal("That runner is not in this race.")

    def with_runner(self, changed: Runner) -> "FootRace":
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
