"""Slash commands and controls: each reads its options, calls the table and shows the result.

Importing a module registers its commands.
"""

from bot.commands import (
    betting,
    characters,
    courses,
    footrace,
    gm,
    leaving,
    lobby,
    odds,
    opening,
    playing,
    standings,
    viewing,
)
from bot.commands.relay import commands as relay

__all__ = [
    "betting",
    "characters",
    "courses",
    "footrace",
    "gm",
    "leaving",
    "lobby",
    "odds",
    "opening",
    "playing",
    "relay",
    "standings",
    "viewing",
]
