"""What the board needs from each game. The defaults suit a race with places and a winner."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple

from bot.board import placings
from bot.board.components import Component
from bot.board.history import History
from bot.board.markdown import Markdown
from bot.board.text import Names
from bot.records.story import StoryEntry
from engine import games
from engine.decisions import Decision
from engine.events import Event
from engine.odds.forecasts import Forecast
from engine.state import Entrant, S


class Weight(IntEnum):
    """How much a line matters, when a board has no room for them all."""

    MINOR = 0
    USUAL = 1
    NEWS = 2  # its arithmetic comes before the sentences of lesser lines
    VITAL = 3  # the standings make no sense without it


class Line(NamedTuple):
    """One thing that happened, in plain text. Any part may be empty."""

    sentence: str = ""
    working: str = ""  # the arithmetic, for the small print
    who: str = ""  # a name that opens the sentence
    description: str = ""  # the GM's own words for the place
    log_only: bool = False
    weight: Weight = Weight.USUAL
    full_working: Callable[[], str] | None = None  # for the log, where `working` leaves out some sums
    topic: str = ""  # of the vital lines on one topic, such as who leads, only the latest stays vital


class Stakes(NamedTuple):
    """What a decision is about, in plain text."""

    situation: str = ""
    terms: Sequence[str] = ()  # what the options cost and gain, the same for anyone who has them
    numbers: Sequence[str] = ()  # this runner's own
    brief: str = ""  # stands for `numbers` where several are awaited. Without it, the first of them does


class Position(NamedTuple):
    """An entrant's line in the standings: all that the picture shows of them."""

    where: str  # empty if another entrant's line speaks for them
    detail: str = ""  # small print
    mark: str | None = None  # opens the line, in place of their rank


class GameView(ABC, Generic[S]):
    """States are public unless `secrets` is set. `names` holds every id's name, shortened if need be."""

    rules_page: ClassVar[Markdown]

    @abstractmethod
    def course(self, state: S, *, secrets: bool = False) -> list[str]:
        """The course. A live board shows only the first line. With `secrets` it is for the GM."""

    @abstractmethod
    def narrate(self, event: Event, entry: StoryEntry, names: Names) -> Line | None:
        """One of the entry's events. None leaves an event that all games have to its usual words."""

    def label(self, adjustable: str) -> str:
        """An adjustable's key in words, as they would stand in the middle of a sentence."""
        return adjustable.replace("_", " ")

    def numbers(self, state: S, entrant: str, names: Names) -> str:
        """An entrant's numbers, for the lobby. A full one shows only what comes before the first dot."""
        return ""

    def position(self, state: S, entrant: Entrant, names: Names) -> Position:
        """Where an entrant stands, once the race has started."""
        return Position(str(entrant.progress))

    def notes(self, state: S, forecast: Forecast | None, names: Names) -> list[str]:
        """Small print: what a lobby has fitted to its field and why, or what is under way in the race."""
        return []

    def odds(
        self, state: S, standings: Sequence[Entrant], forecast: Forecast, *, in_full: bool = False
    ) -> placings.Odds:
        """The chances that the board has room for, or `in_full` for whoever asks."""
        if in_full:
            return placings.odds_in_full(standings, forecast)
        return placings.odds(standings, forecast, finishing=state.phase == "lobby")

    def result(self, state: S, standings: Sequence[Entrant], names: Names) -> list[str]:
        """The outcome and then the reasons for it, as soon as there is one."""
        return placings.result(state, standings, names)

    def recap(self, history: History, names: Names) -> list[str]:
        """What a finished race is remembered for, besides its places and its stunts."""
        return []

    def stakes(self, state: S, decision: Decision, names: Names) -> Stakes:
        """What a runner should know before they choose."""
        return Stakes(decision.prompt)

    def buttons(self, state: S, race_id: int) -> list[Component]:
        """This game's own buttons for the lobby or the board: at most ten."""
        return []


@cache
def view_for(key: str) -> GameView[Any]:
    view: GameView[Any] = import_module(f"bot.games.{key}.view").VIEW
    return view


def view_of(state: S) -> GameView[S]:
    return view_for(games.rules_of(state).key)
