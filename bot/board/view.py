"""What the board needs from each game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic

from bot.board.components import Component
from bot.board.markdown import Markdown
from engine import games
from engine.events import Event
from engine.state import S

Names = Mapping[str, str]
DETAIL = "↳"  # opens a line of narration that the board shows small


class GameView(ABC, Generic[S]):
    """`names` holds every id's name, shortened when space is short."""

    rules_page: ClassVar[Markdown]
    plural: ClassVar[bool] = False  # whether an entrant is a they: Foxes win, but Wren wins

    @abstractmethod
    def course(self, state: S, *, secrets: bool = False) -> list[str]:
        """The course, most important line first. With `secrets` it is for the GM, and shows secret DCs."""

    @abstractmethod
    def numbers(self, state: S, entrant: str, names: Names) -> str:
        """An entrant as the lobby lists them."""

    @abstractmethod
    def position(self, state: S, entrant: str, names: Names) -> list[str]:
        """Where an entrant stands, and then any details: all that the picture shows of them."""

    @abstractmethod
    def narrate(self, event: Event, names: Names, *, brief: bool) -> list[str]:
        """One of this game's events, with the arithmetic of every roll unless `brief`."""

    def pending(self, state: S, names: Names) -> list[str]:
        """What is under way besides the turn."""
        return []

    def controls(self, state: S, race_id: int) -> list[Component]:
        """Rows of this game's own controls for the lobby or the board, within 15 components."""
        return []


@cache
def view_for(key: str) -> GameView[Any]:
    view: GameView[Any] = import_module(f"bot.games.{key}.view").VIEW
    return view


def view_of(state: S) -> GameView[S]:
    return view_for(games.rules_of(state).key)
