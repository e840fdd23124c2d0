"""Characters' steps from format 1 to format 2."""

from typing import Any

Json = dict[str, Any]


def character(old: Json) -> Json:
    """A character of either system, whether saved or in a race."""
    return old


def review(old: Json) -> Json:
    """What an unconfirmed import's preview says."""
    return old


def rules(old: str, character: Json) -> str:
    """A saved character's `rules` column, which in format 1 is "footrace" or "relay"."""
    return old
