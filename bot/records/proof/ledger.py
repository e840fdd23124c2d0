"""Checks an export of format 1, which has events but no lobby to replay them from."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, ClassVar

from bot.records.proof.replay import Mismatch
from engine.events import Ended, Entered, Event, Finished, RoundBegan, Spent, Started, Withdrew, Won

Rank = tuple[int, ...]


class Ledger(ABC):
    """Follows the events that stand, and requires each to agree with those before it.

    A game that was released with format 1 has a `LEDGER` in bot/games/<key>/format1.py.
    """

    stand_in: ClassVar[Mapping[str, Any]] = {}  # for the state that a migration expects beside an event
    unchecked: ClassVar[str]

    def __init__(self, course: str, names: Mapping[str, str], events: Sequence[Event]) -> None:
        self.names, self.events = names, events
        self.round = 0
        self.status: dict[str, str] = {}
        self.last_turn: dict[str, int] = {}
        self._excused: set[str] = set()
        self._winners: tuple[str, ...] = ()
        self.read_course(course)

    @abstractmethod
    def read_course(self, course: str) -> None: ...

    @abstractmethod
    def follow(self, event: Event) -> None:
        """Checks one event against the game's own rules."""

    @abstractmethod
    def rank(self, entrant: str) -> Rank | None:
        """Lowest first, among those with the same status. None if the events do not tell."""

    def check(self, places: list[list[str]]) -> None:
        last = next((event for event in reversed(self.events) if isinstance(event, Ended)), None)
        if last is None:
            raise Mismatch("the log does not reach the end of the race.")
        for event in self.events:
            self._follow_shared(event)
            self.follow(event)
        for entrant, status in self.status.items():
            self.require(last.early or status != "running", entrant, "never finishes or drops out")
        self._check_places(places, ("finished",) if last.early else ("finished", "spent"))

    def require(self, true: bool, entrant: str, otherwise: str) -> None:
        if not true:
            raise Mismatch(f"in round {self.round}, {self.names.get(entrant, entrant)} {otherwise}.")

    def take_turn(self, entrant: str) -> None:
        rounds_since = self.round - self.last_turn.get(entrant, 0)
        self.require(rounds_since > 0, entrant, "takes a turn out of order")
        if entrant not in self._excused:
            self.require(self.status.get(entrant, "running") == "running", entrant, "runs on after stopping")
            self.require(rounds_since == 1, entrant, "has missed a turn")
        self._excused.discard(entrant)
        self.last_turn[entrant], self.status[entrant] = self.round, "running"

    def excuse_the_stopped(self) -> None:
        """For an act of the GM's that may have put someone back in the race."""
        self._excused |= {each for each in self.names if self.status.get(each) not in ("running", "finished")}

    def _follow_shared(self, event: Event) -> None:
        match event:
            case Started():
                self.status, self._excused = {}, set()
            case RoundBegan(number):
                if number != self.round + 1 or Started() not in self.events:
                    raise Mismatch(f"round {number} comes out of order.")
                self.round = number
            case Entered():
                self.excuse_the_stopped()
            case Finished(entrant):
                self.status[entrant] = "finished"
            case Spent(entrant):
                self.status[entrant] = "spent"
            case Withdrew(entrant):
                self.status[entrant] = "withdrawn"
            case Won(entrants):
                self._winners = entrants

    def _check_places(self, places: list[list[str]], placed: tuple[str, ...]) -> None:
        given = [sorted(place) for place in places]
        for status in placed:
            ranks = {each: self.rank(each) for each, its in self.status.items() if its == status}
            ordered = sorted(ranks, key=lambda each: ranks[each] or ())
            due = [sorted(self.names.get(e, e) for e in level) for _, level in groupby(ordered, ranks.get)]
            if None in ranks.values():  # then only who they are is known
                given, due = [sorted(name for p in given for name in p)], [sorted(n for p in due for n in p)]
            if given[: len(due)] != due:
                raise Mismatch("its places are not those that its log leads to.")
            del given[: len(due)]
        won = sorted(self.names.get(each, each) for each in self._winners)
        if given or (places and won != sorted(places[0])):
            raise Mismatch("its places are not those that its log leads to.")
