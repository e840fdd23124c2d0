"""The log: one entry for everything that happened in a race."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, Literal

from msgspec import Struct
from msgspec.structs import astuple

from bot.records.per_game import AnyEvent, GameState
from bot.records.race import NOBODY, Choice
from engine.dice import Die


class Entry(Struct, Generic[GameState, AnyEvent], frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """It holds the game as it stood afterwards, so that undo and replay never rerun the rules."""

    number: int
    kind: Literal["turn", "act", "note"]  # notes cannot be undone
    at: float = 0
    actor: int = NOBODY
    events: tuple[AnyEvent, ...]
    game: GameState
    seats: Mapping[str, int] = {}
    choices: Mapping[str, Choice] = {}  # those that a turn used, by decision id
    chances_before: Mapping[str, float] | None = None  # of first place, as players saw them
    undone: bool = False


def dice_in(values: Iterable[object]) -> Iterator[Die]:
    """Every die in some events, however deep."""
    for value in values:
        if isinstance(value, Die):
            yield value
        elif isinstance(value, Struct):
            yield from dice_in(astuple(value))
        elif isinstance(value, tuple):
            yield from dice_in(value)
