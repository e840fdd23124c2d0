"""The interface through which a game is played."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from engine.actions import Action
from engine.adjustable import Adjustable
from engine.characters import Character
from engine.decisions import Decision, Orders
from engine.dice import Claim, Dice
from engine.effects import EffectOption, StuntTerms
from engine.errors import Refusal
from engine.events import Event
from engine.odds.forecasts import Chance
from engine.real_dice import RealRoll
from engine.state import Entrant, Events, Member, RaceState, S


class Rules(ABC, Generic[S]):
    """One game. Call `reducer.apply` rather than `apply`: it adds what all games share.

    Arguments are positional, so that a game can give a function of its own as a `staticmethod`.
    """

    key: ClassVar[str]  # also its folders' name, and the tag of its state
    state: ClassVar[type[RaceState]]
    events: ClassVar[Any]  # the union of its own events, which may share names with another game's
    entrant_noun: ClassVar[str] = "runner"
    has_places: ClassVar[bool] = True  # without them, a game has no winner, records or bets either
    name: ClassVar[str]
    systems: ClassVar[tuple[str, ...]]  # of the characters that it takes, the one it was written for first
    scripted_rolls: ClassVar[tuple[str, ...]]  # the purposes that a dice script gives
    scripted_choices: ClassVar[tuple[str, ...]] = ()  # the options that it lists rounds for, as orders

    @abstractmethod
    def read(self, data: Mapping[str, Any], /) -> S:
        """The lobby that a race file's keys describe, `rules` aside."""

    @abstractmethod
    def apply(self, state: S, action: Action, dice: Dice, /) -> tuple[S, Events]:
        """Every action but End, Adjust and SetLook. A Step's choices are among its `decisions`."""

    @abstractmethod
    def decisions(self, state: S, /) -> Iterable[Decision]:
        """The open decisions of a running race, due ones first. With none due, a Step needs no choice."""

    def ordered(self, state: S, decision: Decision, orders: Orders, /) -> str | None:
        """The option that standing orders pick, if they cover this decision."""
        return None

    @abstractmethod
    def roster(self, state: S, /) -> tuple[Member, ...]: ...

    @abstractmethod
    def entrants(self, state: S, /) -> tuple[Entrant, ...]:
        """In the order entered, withdrawn ones included."""

    def public(self, state: S, /) -> S:
        """The race as players know it: no hidden obstacle, and the default in place of a secret DC."""
        return state

    def adjustables(self, state: S, target: str, /) -> tuple[Adjustable, ...]:
        return ()

    def adjust(self, state: S, target: str, setting: str, value: int, /) -> tuple[S, Events]:
        """Sets one of `adjustables` to a value within its range, and returns whatever follows from that."""
        raise NotImplementedError

    @abstractmethod
    def recast(self, state: S, runner: str, character: Character, /) -> S:
        """Swaps a member's character and nothing else, in any phase."""

    @abstractmethod
    def ready_made(self, name: str, /) -> Character:
        """A character who can be expected to finish."""

    def refreshed(self, lobby: S, /) -> S:
        """The lobby with all that follows its field, title and deal brought up to date, but for its fit."""
        return lobby

    def effects(self, state: S, /) -> Sequence[EffectOption]:
        """What the GM's rulings can do. `apply` is given them in an `Affect`."""
        return ()

    def stunt_terms(self, state: S, runner: str, /) -> StuntTerms:
        """What a stunt could do, as far as players know. Raises a Refusal if the runner cannot try one."""
        raise Refusal(f"A {self.name} has no stunts.")

    def real_rolls(self, state: S, decision: Decision, option: str, /) -> Sequence[RealRoll]:
        """The d20s that a player with real dice may type for an option. The state is the public one."""
        return ()

    def odds_figures(self, state: S, entrant: str, chance: Chance, /) -> dict[str, float]:
        """An entrant's part of `odds --json`."""
        return {"win": chance.win, "tie": chance.tie, "finish": chance.finish}

    def awaiting_gm(self, state: S, /) -> int:
        """How many things in a running race wait for the GM's ruling."""
        return 0

    def settled(self, state: S, /) -> bool:
        """Whether first place is decided, and no choice can change a player's place."""
        return False

    @abstractmethod
    def rematch(self, state: S, /) -> S:
        """A lobby for the same course and field, under the same ids, without what was dropped mid-race."""

    @abstractmethod
    def course_name(self, state: S, /) -> str:
        """Describes the course as players knew it at the start."""

    def course_key(self, state: S, /) -> str:
        """Equal for races that compete for one record. It is stored, so it holds no wording."""
        return self.course_name(state)

    @abstractmethod
    def claims(self, event: Event, /) -> Iterable[Claim]:
        """One for each die in one of this game's own events."""

    @abstractmethod
    def report(self, history: Sequence[tuple[S, Events]], /) -> dict[str, Any]:
        """The game's own part of `play --json`, from the state and events after each action."""
