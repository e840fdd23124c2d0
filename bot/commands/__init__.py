"""Slash commands and controls: each reads its options, calls the table and shows the result.

Importing a module registers its commands.
"""

from bot.commands import (
    betting,
    characters,
    courses,
    deletion,
    gm,
    lobby,
    odds,
    opening,
    playing,
    standings,
    viewing,
)

__all__ = [
    "betting",
    "characters",
    "courses",
    "deletion",
    "gm",
    "lobby",
    "odds",
    "opening",
    "playing",
    "standings",
    "viewing",
]
