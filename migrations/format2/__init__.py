"""Format 1 to format 2, as pure steps from JSON to JSON, with one module for each area.

A step imports nothing from `bot` or `engine`, whose types move on. It returns a new value, and leaves the one
that it was given as it was. Characters are stepped first, then the game, then the table.
"""

from typing import Any

from migrations.format2 import characters, footrace, relay, table

Json = dict[str, Any]

ROWS_IN_A_BATCH = 100

_GAMES = {"footrace": footrace, "relay": relay}
_CHARACTER_KEYS = ("athlete", "character")


def race(old: Json) -> Json:
    old = _with_new_characters(old)
    return table.race(_game_of(old["game"]).race(old | {"game": _state(old["game"])}))


def entry(old: Json) -> Json:
    old = _with_new_characters(old)
    new = old | {"events": events(old["events"], old["game"]), "game": _state(old["game"])}
    return table.entry(_game_of(old["game"]).entry(new))


def course(old: Json) -> Json:
    return table.course(_state(_with_new_characters(old)))


def _game_of(state: Json) -> Any:
    return _GAMES[state["rules"]]


def _state(old: Json) -> Json:
    new: Json = _game_of(old).state(old)
    return new


def events(old: list[Json], state: Json) -> list[Json]:
    return [table.event(_typed(_game_of(state).event(each, state)), state) for each in old]


def _typed(event: Json) -> Json:
    """An adjustment holds its values as what they are, where format 1 held "yes" and "12"."""
    if event["event"] != "Adjusted" or event["dial"] == "name":
        return event
    return event | {side: _value(event[side]) for side in ("old", "new")}


def _value(text: Any) -> Any:
    if text in ("yes", "no"):
        return text == "yes"
    return int(text) if str(text).removeprefix("-").isdecimal() else text


def _with_new_characters(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_new_characters(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: characters.character(each)
        if key in _CHARACTER_KEYS and isinstance(each, dict)
        else _with_new_characters(each)
        for key, each in value.items()
    }
