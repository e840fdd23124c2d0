"""The parts of a stored value whose types depend on its game."""

from typing import Any

from typing_extensions import TypeVar

from bot.records.notes import Note
from engine.events import Event, SharedEvent
from engine.rules import Rules
from engine.state import RaceState

GameState = TypeVar("GameState", bound=RaceState, default=RaceState)
AnyEvent = TypeVar("AnyEvent", bound=Event, default=Event)


def logged_events(rules: Rules[Any]) -> Any:
    """The union of all the events that the log of one of this game's races can hold."""
    return SharedEvent | Note | rules.events
