"""Stored values as bytes: JSON, deflated. Each row keeps the format that it was written in."""

import operator
import zlib
from functools import cache, reduce
from typing import Any, Generic, TypeVar

import msgspec

from engine import games
from engine.state import RaceState

T = TypeVar("T")

FORMAT = 3
_EFFORT = 1


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), _EFFORT)


def unpack(kind: type[T], data: bytes) -> T:
    """`kind` may be RaceState or, as Race is, generic in one. A state's tag says which game it is of."""
    value: T = _decoder(kind, *games.GAMES).decode(zlib.decompress(data))  # type: ignore[arg-type]
    return value


@cache
def _decoder(kind: Any, *keys: str) -> msgspec.json.Decoder[Any]:
    any_state = reduce(operator.or_, (games.rules_for(key).state for key in keys))
    if issubclass(kind, Generic):
        return msgspec.json.Decoder(kind[any_state])
    return msgspec.json.Decoder(any_state if kind is RaceState else kind)
