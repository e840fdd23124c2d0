"""A foot race at one moment, and all that a chase shares with it."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Self, TypeVar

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
    follows: bool = False  # it is dealt again as the party changes, until the start

    @property
    def skills(self) -> tuple[str, ...]:
        return self.skill, *self.other_skills

    @property
    def label(self) -> str:
        return self.name or "Hurdle"

    def veiled(self) -> Self:
        return replace(self, dc=HURDLE_DC) if self.secret_dc else self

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
    tripped_at: tuple[int, ...] = ()  # those of them where they fell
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
    own_mount: bool = False  # they chose what to ride, or to go on foot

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

    finish: Mapping[str, float] = {}  # of finishing at a steady pace, where the tailwind is the strongest
    first_unaided: Mapping[str, float] = {}  # of first place, without the head starts


class OnFoot(RaceState, frozen=True, kw_only=True):
    """A course and its runners."""

    usual_goal: ClassVar[int] = 170  # of the default course, on foot

    goal: int
    hurdles: tuple[Hurdle, ...] = ()  # nearest the start first
    jog: int = 0
    runners: tuple[Runner, ...] = ()
    tailwind: int = 0
    fit_tailwind: bool = False  # it follows the field until the start
    even_odds: bool = False  # so do the head starts
    fitted: Fitted | None = None
    tricks: bool = False  # everyone is given one
    stable: tuple[str, ...] = ()  # the creatures that runners are mounted on as they enter
    fit_goal: bool = False  # it follows the mounts' speed until the start
    shelved: tuple[Hurdle, ...] = ()  # past a lobby's shortened goal, and back if that is lengthened

    @property
    def field(self) -> tuple[Runner, ...]:
        return tuple(runner for runner in self.runners if runner.status != "withdrawn")

    @property
    def players(self) -> tuple[Runner, ...]:
        return tuple(runner for runner in self.field if not runner.npc)

    @property
    def is_full(self) -> bool:
        return sum(map(bool, self.lanes().values())) >= MOST_RUNNERS

    def lanes(self) -> dict[str, str | None]:
        """Every lane that is in use, with its entrant's name unless they have withdrawn."""
        return {r.id: None if r.status == "withdrawn" else r.name for r in self.runners}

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

    def turn_comes_from(self) -> int | None:
        """Where those whose turn it is began the round. None if the round has no turn left."""
        return max((runner.round_start for runner in self.yet_to_run()), default=None)

    def next_to_run(self) -> list[Runner]:
        """The leader of those yet to run, and everyone who was level with them."""
        leading = self.turn_comes_from()
        return [runner for runner in self.yet_to_run() if runner.round_start == leading]

    def hurdles_ahead(self, runner: Runner) -> list[Hurdle]:
        return [h for h in self.hurdles if h.yard >= runner.distance and h.yard not in runner.rolled_for]

    def hurdles_before(self, runner: Runner, yard: int) -> tuple[Hurdle, ...]:
        """Those that they would pass on their way there. One at that very yard is still ahead."""
        return tuple(hurdle for hurdle in self.hurdles_ahead(runner) if hurdle.yard < yard)

    def carried_to(self, runner: Runner, yard: int) -> Runner:
        """The runner moved by other means than a turn: short of the goal, and with no roll for a hurdle."""
        yard = min(max(yard, 0), max(self.goal - 1, runner.distance))
        return replace(runner.past(*self.hurdles_before(runner, yard)), distance=yard)

    def having_found(self, met: Iterable[Hurdle]) -> Self:
        found = {hurdle.yard for hurdle in met}
        if not found:
            return self
        return replace(self, hurdles=tuple(h.found() if h.yard in found else h for h in self.hurdles))

    def as_players_know_it(self) -> Self:
        if not any(hurdle.hidden or hurdle.secret_dc for hurdle in (*self.hurdles, *self.shelved)):
            return self
        hidden = {hurdle.yard for hurdle in self.hurdles if hurdle.hidden}
        return replace(
            self,
            hurdles=tuple(hurdle.veiled() for hurdle in self.hurdles if not hurdle.hidden),
            shelved=tuple(hurdle.veiled() for hurdle in self.shelved if not hurdle.hidden),
            runners=tuple(
                replace(r, rolled_for=tuple(y for y in r.rolled_for if y not in hidden)) for r in self.runners
            ),
        )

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


class FootRace(OnFoot, frozen=True, kw_only=True, tag="footrace"):
    pass


R = TypeVar("R", bound=OnFoot)
