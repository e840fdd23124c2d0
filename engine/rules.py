"""The interface through which a game is played."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from engine.actions import Action
from engine.adjustable import Adjustable
from engine.characters import Character
from engine.decisions import Decision, Orders
from engine.dice import Claim, Dice
from engine.events import Event
from engine.state import Entrant, Events, Member, S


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
    def adjustables(self, state: S, target: str) -> tuple[Adjustable, ...]: ...

    @abstractmethod
    def adjust(self, state: S, target: str, dial: str, value: int) -> tuple[S, Events]:
        """Sets one of `adjustables` to a value within its range, and returns whatever follows from that."""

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
