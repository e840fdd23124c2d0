"""Importing this registers the relay's commands, which build on those that both games share."""

from bot.commands.relay import course, gm, new, support, teams

__all__ = ["course", "gm", "new", "support", "teams"]
