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
from bot.games.footrace import commands as footrace
from bot.games.relay import commands as relay

__all__ = [
    "betting",
    "characters",
    "courses",
    "deletion",
    "footrace",
    "gm",
    "lobby",
    "odds",
    "opening",
    "playing",
    "relay",
    "standings",
    "viewing",
]
