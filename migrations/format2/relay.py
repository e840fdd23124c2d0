"""The relay's steps from format 1 to format 2."""

from typing import Any

Json = dict[str, Any]


def state(old: Json) -> Json:
    """The game, in a race, a log entry or a saved course."""
    return old


def event(old: Json, game: Json) -> Json:
    """Any event of a relay, shared ones too. `game` is the format 1 state that was stored beside it."""
    return old


def race(old: Json) -> Json:
    """What a race holds for this game outside its state and events: choices and standing orders."""
    return old


def entry(old: Json) -> Json:
    """What a log entry holds for this game outside its state and events: the choices that it used."""
    return old
