"""What the board needs from each game. The defaults suit a race with places and a winner."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple

from bot.board import placings
from bot.board.components import Component
from bot.board.markdown import Markdown
from bot.board.text import Names, counted, percent
from bot.records.story import StoryEntry
from engine import games
from engine.decisions import Decision
from engine.events import Event
from engine.odds.forecasts import Forecast
from engine.state import Entrant, S


class Line(NamedTuple):
    """One thing that happened, in plain text. Any part may be empty."""

    sentence: str = ""
    working: str = ""  # the arithmetic, for the small print
    who: str = ""  # a name that opens the sentence
    description: str = ""  # the GM's own words for the place
    log_only: bool = False


class Stakes(NamedTuple):
    """What a decision is about, in plain text."""

    situation: str = ""
    terms: Sequence[str] = ()  # what the options cost and gain, the same for anyone who has them
    numbers: Sequence[str] = ()  # this runner's checks. Where several are awaited, only the first is shown


class GameView(ABC, Generic[S]):
    """States are public unless `secrets` is set. `names` holds every id's name, shortened if need be."""

    rules_page: ClassVar[Markdown]

    @abstractmethod
    def course(self, state: S, *, secrets: bool = False) -> list[str]:
        """The course, most important line first. With `secrets` it is for the GM, and shows secret DCs."""

    @abstractmethod
    def narrate(self, event: Event, entry: StoryEntry, names: Names) -> Line | None:
        """One of the entry's events. None leaves an event that all games have to its usual words."""

    def label(self, adjustable: str) -> str:
        """An adjustable's key in words, as they would stand in the middle of a sentence."""
        return adjustable.replace("_", " ")

    def headline(self, state: S) -> str:
        """What follows the title."""
        return {"lobby": "lobby", "running": f"round {state.round}", "over": "result"}[state.phase]

    def summary(self, state: S) -> str:
        """The one short line about the course that a live board has room for."""
        return ""

    def numbers(self, state: S, entrant: str, names: Names) -> str:
        """An entrant's numbers, for the lobby."""
        return ""

    def fitting(self, state: S, forecast: Forecast | None, names: Names) -> list[str]:
        """What the lobby has fitted to the field and why, and what kind of race to expect."""
        if not forecast:
            return []
        rounds = counted(max(round(forecast.rounds), 1), "round")
        return [f"Expect {'a winner' if forecast.first_only else 'all places settled'} in about {rounds}."]

    def marks(self, state: S, standings: Sequence[Entrant]) -> list[str]:
        """What opens each line of the standings."""
        return placings.marks(standings)

    def position(self, state: S, entrant: Entrant, names: Names) -> list[str]:
        """Where an entrant stands, and then any details: all that the picture shows of them."""
        return [str(entrant.progress)]

    def odds(self, state: S, standings: Sequence[Entrant], forecast: Forecast) -> placings.Odds:
        return placings.odds(standings, forecast, finishing=state.phase == "lobby")

    def all_odds(self, state: S, entrant: str, forecast: Forecast) -> str:
        """An entrant's chances in full, or nothing to leave them off the list."""
        chance, estimated = forecast.chances[entrant], bool(forecast.samples)
        win, finish = (percent(each, estimated=estimated) for each in (chance.first, chance.finish))
        return f"win {win} · finish {finish}"

    def aim(self, state: S, entrant: str) -> str:
        """What follows a chance in an entrant's advice."""
        return "to win"

    def result(self, state: S, standings: Sequence[Entrant], names: Names) -> list[str]:
        """The outcome and then the reasons for it, as soon as there is one."""
        return placings.result(state, standings, names)

    def recap(self, rounds: Sequence[S], names: Names) -> list[str]:
        """The story of a game without places, from the state at the end of each round."""
        return []

    def stakes(self, state: S, decision: Decision, names: Names) -> Stakes:
        return Stakes(decision.prompt)

    def pending(self, state: S, names: Names) -> list[str]:
        """What is under way besides the turn."""
        return []

    def buttons(self, state: S, race_id: int) -> list[Component]:
        """This game's own buttons for the lobby or the board: at most ten."""
        return []


@cache
def view_for(key: str) -> GameView[Any]:
    view: GameView[Any] = import_module(f"bot.games.{key}.view").VIEW
    return view


def view_of(state: S) -> GameView[S]:
    return view_for(games.rules_of(state).key)
