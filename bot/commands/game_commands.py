"""What the shared commands need from each game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Generic, NamedTuple

from bot.board.components import Component, Item
from engine import games
from engine.actions import Action
from engine.characters import Character
from engine.state import S


class ObstacleRequest(NamedTuple):
    """The options of /gm obstacle."""

    yard: int | None
    name: str | None
    skill: str | None
    dc: int | None
    hidden: bool
    secret_dc: bool
    team: str | None
    setback: int | None


class GameCommands(ABC, Generic[S]):
    obstacle_names: Sequence[str] = ()
    obstacle_skills: Sequence[str] = ()

    @abstractmethod
    def drop(self, state: S, request: ObstacleRequest) -> Action: ...

    @abstractmethod
    def obstacles(self, state: S) -> list[Item]:
        """Those that the GM can move or clear, hidden ones included."""

    @abstractmethod
    def move(self, state: S, obstacle: str, to: int | None) -> Action:
        """Moves one of `obstacles`, by its value, to a yard or a leg. With None it clears it."""

    @abstractmethod
    def form(self, character: Character) -> list[Component]:
        """The fields of the form for a character's numbers, filled in."""

    @abstractmethod
    def read_form(self, typed: Mapping[str, Any]) -> Character: ...


@cache
def commands_for(key: str) -> GameCommands[Any]:
    """The first call imports the game's commands, which declares them."""
    commands: GameCommands[Any] = import_module(f"bot.games.{key}.commands").COMMANDS
    return commands


def commands_of(state: S) -> GameCommands[S]:
    return commands_for(games.rules_of(state).key)
