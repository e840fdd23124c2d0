"""Stored values as bytes: JSON, deflated. Each row keeps the format that it was written in."""

import zlib
from functools import cache
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

FORMAT = 2
_FASTEST = 1


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), _FASTEST)


def unpack(kind: type[T], data: bytes) -> T:
    value: T = _decoder(kind).decode(zlib.decompress(data))  # type: ignore[arg-type]
    return value


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
