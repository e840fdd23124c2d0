"""A player's own characters: saved, imported, and taken into races."""

from bot.commands.characters import imports, new, saved

__all__ = ["imports", "new", "saved"]
