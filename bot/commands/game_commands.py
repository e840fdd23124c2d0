"""What the shared commands need from each game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from bot.board.components import Component, Item
from bot.board.text import listed
from bot.commands.lookup import offering
from bot.discord.routing import CommandOption
from engine import games, queries
from engine.actions import Action, Enter
from engine.characters import Character
from engine.errors import BadInput, Refusal
from engine.names import free_name
from engine.state import RaceState, S


class ObstacleRequest(NamedTuple):
    """What the GM says of a new obstacle, in any game."""

    name: str | None = None
    skill: str | None = None
    dc: int | None = None
    hidden: bool = False
    secret_dc: bool = False
    description: str = ""


class ReadyMade(NamedTuple):
    character: Character
    note: str  # how they differ from the others


class GameCommands(ABC, Generic[S]):
    """`own` holds those of this game's `options` that were given."""

    opens_with: str  # the command that opens a lobby
    options: ClassVar[Mapping[str, Sequence[CommandOption]]] = {}  # what it adds to shared commands, by name
    obstacle_names: Sequence[str] = ()
    obstacle_skills: Sequence[str] = ()  # at most 25, for a menu

    @abstractmethod
    def presets(self) -> dict[str, S]:
        """The lobbies that need nothing typed, by what a menu calls them. `opens_with` opens the first."""

    def ready_mades(self, state: S, name: str) -> dict[str, ReadyMade]:
        """What a player with no character picks from, by key. Join gives them the first."""
        return {"all-rounder": ReadyMade(games.rules_of(state).ready_made(name), "")}

    def teams(self, state: S, runner: str = "") -> list[Item]:
        """The teams or sides that a runner can be entered for. That of `runner` is chosen."""
        return []

    def rival(self, state: S) -> Action:
        """What Add rival does."""
        name = free_name(queries.names(state).values())
        return Enter(games.rules_of(state).ready_made(name), matched=True)

    def panel_buttons(self, state: S, race_id: int, runner: str = "") -> list[Component]:
        """Its own buttons on the GM's panel, or on that runner's page of it."""
        return []

    def npc(self, like: Character, own: Mapping[str, Any]) -> Character:
        """An NPC with the numbers given to /gm npc, and the rest of `like`."""
        return like

    def obstacle_place(self, state: S) -> Component:
        """The field of the obstacle's form that says where it goes. `drop` finds what was typed in `own`."""
        raise Refusal(f"A {games.rules_of(state).name} has no obstacles.")

    def drop(self, state: S, request: ObstacleRequest, own: Mapping[str, Any]) -> Action:
        raise Refusal(f"A {games.rules_of(state).name} has no obstacles.")

    def obstacles(self, state: S) -> list[Item]:
        """Those that the GM can clear, hidden ones included. One that can move has a description."""
        return []

    def move(self, state: S, obstacle: str, to: str | None) -> Action:
        """Moves one of `obstacles`, by its value, to a place as it was typed. With None it clears it."""
        raise Refusal(f"A {games.rules_of(state).name} has no obstacles.")


@cache
def commands_for(key: str) -> GameCommands[Any]:
    commands: GameCommands[Any] = import_module(f"bot.games.{key}.commands").COMMANDS
    return commands


def commands_of(state: S) -> GameCommands[S]:
    return commands_for(games.rules_of(state).key)


def options_of_all_games(command: str) -> Callable[[], list[CommandOption]]:
    """For the `more_options` of a shared command. Pass what it is given through `own_options`."""
    return lambda: [option for key in games.GAMES for option in commands_for(key).options.get(command, ())]


def own_options(state: RaceState, command: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Those that were given, which must all be this game's."""
    own = {name: value for name, value in given.items() if value not in (None, "") and value is not False}
    known = {option.name for option in commands_of(state).options.get(command, ())}
    if foreign := own.keys() - known:
        raise BadInput(
            f"A {games.rules_of(state).name} has no use for {listed(sorted(foreign), 'or')}, "
            "which belongs to another game. Leave it out."
        )
    return own


def game_option(description: str) -> Callable[[], list[CommandOption]]:
    """For the `more_options` of a command whose `game` is one of the games' keys."""
    return lambda: [CommandOption("game", Literal[tuple(games.GAMES)], description)]


teams_or_sides = offering(lambda game: commands_of(game).teams(game))  # completes a `team` option


def how_to_open(keys: Sequence[str] = ()) -> str:
    """The commands that open these games, or any game."""
    return listed((f"/{commands_for(key).opens_with}" for key in keys or games.GAMES), "or")
