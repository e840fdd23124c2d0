"""Slash commands and controls: each reads its options, calls the table and shows the result.

Importing a module registers its commands.
"""

from bot.commands import footrace, gm, lobby, odds, opening, playing, viewing
from bot.commands.relay import commands as relay

__all__ = ["footrace", "gm", "lobby", "odds", "opening", "playing", "relay", "viewing"]
