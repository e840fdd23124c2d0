"""A foot race at one moment."""

from collections.abc import Mapping
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import Refusal
from engine.footrace import moves
from engine.footrace.arithmetic import HURDLE_DC, USUAL_PUSH_WITHIN, USUAL_TRICK_WITHIN, is_spent
from engine.footrace.athletes import Athlete
from engine.footrace.moves import PASS, PUSH, TRICKS, Move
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
    other_skills: tuple[str, ...] = ()  # a runner rolls the best of these and `skill`
    tailwind: bool = True  # whether the roll gets it
    card: str = ""  # its key in the deck that it was dealt from

    @property
    def skills(self) -> tuple[str, ...]:
        return self.skill, *self.other_skills

    @property
    def label(self) -> str:
        return self.name or "Hurdle"

    def found(self) -> Self:
        """As it is once somebody has met it."""
        return replace(self, hidden=False, revealed=True) if self.hidden else self


class Runner(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str  # also the lane of their dice
    athlete: Athlete
    push_within: int | None = None  # a public plan; without one, autopilot plays its best
    status: Status = "running"
    distance: int = 0
    strain: int = 0  # the penalty gained since the start
    winded: bool = False
    tripped: bool = False
    rolled_for: tuple[int, ...] = ()  # the yards of the hurdles that are behind them for good
    round_start: int = 0  # their distance as the round began, or as their finishing round did
    last_round: int = 0  # of their latest turn
    last_move: int = 0  # net of any trip
    last_choice: str = PASS.key  # the key of their latest turn's move
    head_start: int = 0
    npc: bool = False
    matched: bool = False  # their numbers follow the players' until the start
    set_by_gm: tuple[str, ...] = ()  # which of the athlete's numbers
    adjusted: bool = False  # the GM changed something else of theirs, or the course as they ran it
    trick: str = ""  # a key of TRICKS, if they have one in this race
    trick_name: str = ""
    trick_used: bool = False
    trick_within: int | None = None  # the rest of their plan. Without it, that is `push_within`

    @property
    def name(self) -> str:
        return self.athlete.name

    @property
    def penalty(self) -> int:
        return self.athlete.starting_penalty + self.strain

    @property
    def trick_label(self) -> str:
        return self.trick_name or (TRICKS[self.trick].name if self.trick else "")

    @property
    def repertoire(self) -> tuple[Move, ...]:
        """The moves that they could yet make alone, the most cautious first."""
        return (PASS, PUSH, TRICKS[self.trick]) if self.trick and not self.trick_used else (PASS, PUSH)

    def within(self, move: Move) -> int:
        """How near the goal their plan, or else the rule of thumb, makes a move. It takes the last it can."""
        if move.is_trick and self.trick_within is not None:
            return self.trick_within
        if move.is_trick or move == PUSH:
            usual = USUAL_TRICK_WITHIN if move.is_trick else USUAL_PUSH_WITHIN
            return usual if self.push_within is None else self.push_within
        return GOALS[1] if move == PASS else -GOALS[1]

    @property
    def eligible(self) -> bool:
        """Whether they can set a course record."""
        return not (self.head_start or self.set_by_gm or self.adjusted)

    @property
    def pushed(self) -> bool:
        return self.last_choice == PUSH.key

    def rested(self) -> Self:
        return replace(self, strain=min(self.strain, 0), winded=False)

    def past(self, *hurdles: Hurdle) -> Self:
        """With these behind them for good."""
        return replace(self, rolled_for=(*self.rolled_for, *(hurdle.yard for hurdle in hurdles)))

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
    tricks: bool = False  # everyone is given one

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

    def hurdles_before(self, runner: Runner, yard: int) -> tuple[Hurdle, ...]:
        """Those that they would pass on their way there. One at that very yard is still ahead."""
        return tuple(hurdle for hurdle in self.hurdles_ahead(runner) if hurdle.yard < yard)

    def open_moves(self, runner: Runner) -> tuple[Move, ...]:
        """What they may choose in this round, the most cautious first."""
        short = runner.winded or runner.tripped
        return tuple(
            move
            for move in runner.repertoire
            if moves.is_open(move, first_round=self.round <= 1, short_of_breath=short, has_trick=True)
        )

    def move_bonus(self, runner: Runner) -> int:
        """This and the next two are all that is added to a die before the penalty comes off."""
        return runner.athlete.move_bonus + self.tailwind

    def endurance_bonus(self, runner: Runner) -> int:
        return runner.athlete.mover.endurance + self.tailwind

    def hurdle_bonus(self, runner: Runner, hurdle: Hurdle) -> int:
        return runner.athlete.best_check(hurdle.skills).modifier + self.tailwind * hurdle.tailwind

    def why_no_push(self, runner: Runner) -> str | None:
        if self.round <= 1:
            return "Nobody can push in round 1"
        if runner.tripped:
            return "You tripped last round, so you can't push"
        return "You're winded, so you can't push" if runner.winded else None

    def cannot_move(self, runner: Runner) -> bool:
        return bool(is_spent(self.move_bonus(runner), runner.penalty, self.jog))


R = TypeVar("R", bound=FootRace)  # a game built on the foot race keeps its own state through these modules
