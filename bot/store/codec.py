"""Stored values as bytes: JSON, deflated. Each row keeps the format that it was written in."""

import zlib
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec

from bot.records.per_game import logged_events
from engine import games
from engine.state import RaceState

T = TypeVar("T")

FORMAT = 3
_EFFORT = 1


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), _EFFORT)


def unpack(kind: type[T], data: bytes) -> T:
    """A generic `kind`, such as a Race or an Entry, is read with the types of the game that it holds."""
    text = zlib.decompress(data)
    game = game_in(text) if issubclass(kind, Generic) else None
    value: T = decoder(kind, game).decode(text)  # type: ignore[arg-type]
    return value


def unpack_as(kind: Any, data: bytes) -> Any:
    """For a generic `kind` whose types the caller has filled in."""
    return decoder(kind).decode(zlib.decompress(data))


def game_in(text: bytes) -> str:
    """The key of the game that a race or an entry holds."""
    key: str = decoder(_HoldsGame).decode(text).game.rules
    return key


def unpack_state(data: bytes) -> RaceState:
    return unpack(games.rules_for(unpack(_Game, data).rules).state, data)


class _Game(msgspec.Struct):
    rules: str


class _HoldsGame(msgspec.Struct):
    game: _Game


@cache
def decoder(kind: Any, game: str | None = None, state: Any = None) -> msgspec.json.Decoder[Any]:
    """`state` is a type to read in place of the game's own."""
    if game:
        rules = games.rules_for(game)
        kind = kind[(state or rules.state, logged_events(rules))[: len(kind.__parameters__)]]
    return msgspec.json.Decoder(kind)
