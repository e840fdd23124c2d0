"""Slash commands and controls: each reads its options, calls the table and shows the result.

Importing a module registers its commands.
"""

from bot.commands import (
    betting,
    characters,
    courses,
    cups,
    deletion,
    gm,
    help_pages,
    joining,
    lobby,
    odds,
    opening,
    panel,
    playing,
    preparing,
    privacy,
    retyping,
    standings,
    stunts,
    viewing,
)

__all__ = [
    "betting",
    "characters",
    "courses",
    "cups",
    "deletion",
    "gm",
    "help_pages",
    "joining",
    "lobby",
    "odds",
    "opening",
    "panel",
    "playing",
    "preparing",
    "privacy",
    "retyping",
    "standings",
    "stunts",
    "viewing",
]
