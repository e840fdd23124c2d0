"""What both games share: the shape of a race, and the one interface through which the bot plays it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from engine.actions import Action, Phase
from engine.characters import Character
from engine.dice import Claim, Dice
from engine.errors import BadInput, Refusal, quoted
from engine.events import Event
from engine.reading import whole_number

LAST_ROUND = 300
Status = Literal["running", "finished", "spent", "disqualified", "withdrawn"]
Events = tuple[Event, ...]
_ANSWERS = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "off", "0"), False
)


class RaceState(Struct, frozen=True, kw_only=True, tag_field="rules", omit_defaults=True):
    """Holds no player, no clock, no seed and nobody's pending choice."""

    title: str
    phase: Phase = "lobby"
    round: int = 0
    ended_early: bool = False


S = TypeVar("S", bound=RaceState)


class Option(Struct, frozen=True):
    id: str
    label: str


class Decision(Struct, frozen=True, kw_only=True):
    """A choice open to one runner. It is `due` when the next step needs it, and else can be made early.

    Decisions that share a `moment` share their buttons. A moment is short, holds no colon, and never
    comes round again for the same runner.
    """

    moment: str
    runner: str
    entrant: str
    due: bool
    options: tuple[Option, ...]
    default: str  # the runner's plan from the race file, or the game's rule of thumb
    advised: bool = False  # autopilot asks the odds, as the runner has no plan of their own
    automatic: bool = False  # there is nothing to choose, so nobody is asked
    barred: Mapping[str, str] = {}  # options that the rules forbid this time, each with the reason
    menu: bool = False
    prompt: str = ""  # what is being asked, where the options do not say
    rolls: tuple[str, ...] = ()  # the purposes of the d20s that a player with real dice may type

    @property
    def id(self) -> str:
        return f"{self.moment}/{self.runner}"

    def option(self, option_id: str) -> Option:
        for option in self.options:
            if option.id == option_id:
                return option
        offered = " or ".join(option.label for option in self.options)
        raise Refusal(self.barred.get(option_id, f"That is not a choice right now. Choose {offered}."))


def runner_of(decision_id: str) -> str:
    return decision_id.rpartition("/")[2]


class Orders(Struct, frozen=True, omit_defaults=True):
    """A player's private standing orders. Each game reads the ones that it knows."""

    push_within: int | None = None
    roll: bool = False
    exchange: Literal["standing", "running"] | None = None


class Member(Struct, frozen=True):
    """Anyone whom a player can control: a runner, or a bystander with no entrant."""

    id: str
    character: Character
    entrant: str | None
    withdrawn: bool = False
    npc: bool = False  # their character is the GM's, even while a player coaches them

    @property
    def name(self) -> str:
        return self.character.name


class Entrant(Struct, frozen=True, kw_only=True):
    """Whoever takes a place: a runner in a foot race, a team in a relay."""

    id: str
    name: str
    status: Status
    progress: int  # yards, or total Progress
    finish: tuple[int, ...] = ()  # ranks finishers, lowest first, and begins with the round
    place: int | None = None  # set by `standings`, once it is decided


class Dial(Struct, frozen=True):
    """A number or condition that the GM can adjust. A condition's value is a bool."""

    name: str
    value: int
    low: int = 0
    high: int = 1

    def read(self, text: str) -> int:
        if isinstance(self.value, bool):
            if (answer := _ANSWERS.get(text.strip().casefold())) is None:
                raise BadInput(f"{self.name}: Give yes or no, not {quoted(text)}.")
            return answer
        try:
            return whole_number(text, self.low, self.high)
        except BadInput as error:
            raise BadInput(f"{self.name}: {error}") from None

    def show(self, value: int) -> str:
        return ("yes" if value else "no") if isinstance(self.value, bool) else str(value)


class Rules(ABC, Generic[S]):
    """One game. Call `engine.games.apply` rather than `apply`: it adds what both games share."""

    key: ClassVar[str]
    name: ClassVar[str]
    character: ClassVar[type[Character]]
    scripted_rolls: ClassVar[tuple[str, ...]]  # the purposes that a dice script gives
    orders: ClassVar[tuple[str, ...]]  # the fields of Orders that it reads

    @abstractmethod
    def read(self, data: Mapping[str, Any]) -> S:
        """The lobby that a race file's keys describe, `rules` aside."""

    @abstractmethod
    def apply(self, state: S, action: Action, dice: Dice) -> tuple[S, Events]:
        """Every action but End and Adjust. A Step's choices have been checked against `decisions`."""

    @abstractmethod
    def decisions(self, state: S) -> tuple[Decision, ...]:
        """The open decisions of a running race, due ones first. With none due, a Step needs no choice."""

    @abstractmethod
    def ordered(self, state: S, decision: Decision, orders: Orders) -> str | None:
        """The option that standing orders pick, if they cover this decision."""

    @abstractmethod
    def roster(self, state: S) -> tuple[Member, ...]: ...

    @abstractmethod
    def entrants(self, state: S) -> tuple[Entrant, ...]:
        """In the order entered, withdrawn ones included."""

    @abstractmethod
    def public(self, state: S) -> S:
        """The race as players know it: no hidden obstacle, and the default in place of a secret DC."""

    @abstractmethod
    def dials(self, state: S, target: str) -> tuple[Dial, ...]: ...

    @abstractmethod
    def turn_dial(self, state: S, target: str, dial: str, value: int) -> tuple[S, Events]:
        """Sets one of `dials` to a value within its range, and returns whatever follows from that."""

    @abstractmethod
    def recast(self, state: S, runner: str, character: Character) -> S:
        """Swaps a member's character and nothing else, in any phase."""

    @abstractmethod
    def ready_made(self, name: str) -> Character:
        """A character who can be expected to finish."""

    @abstractmethod
    def rematch(self, state: S) -> S:
        """A lobby for the same course and field, under the same ids, without what was dropped mid-race."""

    @abstractmethod
    def course(self, state: S) -> S:
        """A lobby for the same course with nobody in it."""

    @abstractmethod
    def course_name(self, state: S) -> str:
        """Describes the public course. Races whose courses have one name compete for one record."""

    @abstractmethod
    def claims(self, event: Event) -> Iterable[Claim]:
        """One for each die in an event."""

    @abstractmethod
    def report(self, history: Sequence[tuple[S, Events]]) -> dict[str, Any]:
        """The game's own part of `play --json`, from the state and events after each action."""


def free_id(prefix: str, taken: Iterable[str]) -> str:
    used = set(taken)
    return next(f"{prefix}{n}" for n in range(1, len(used) + 2) if f"{prefix}{n}" not in used)


def require_unique(name: str, taken: Iterable[str]) -> None:
    if name.casefold() in map(str.casefold, taken):
        raise BadInput(f"The name {quoted(name)} is already in this race. Choose another.")
