"""The table's steps from format 1 to format 2. The game's own have been taken already."""

from typing import Any

Json = dict[str, Any]


def race(old: Json) -> Json:
    return old


def entry(old: Json) -> Json:
    return old


def event(old: Json, game: Json) -> Json:
    """Any event or note. `game` is the format 1 state that was stored beside it."""
    return old


def course(old: Json) -> Json:
    """A saved course, which in format 1 is a lobby's state."""
    return old
