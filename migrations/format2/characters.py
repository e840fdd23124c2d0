"""Characters' steps from format 1 to format 2."""

from typing import Any

Json = dict[str, Any]


def character(old: Json) -> Json:
    """A character of either system, whether saved or in a race."""
    return old


def review(old: Json) -> Json:
    """What an unconfirmed import's preview says."""
    return old


def system(game: str) -> str:
    """A saved character's system. Format 1 filed it under the one game that took it."""
    return {"footrace": "4e", "relay": "5e"}[game]
