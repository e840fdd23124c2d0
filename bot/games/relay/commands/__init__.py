"""The commands and controls that belong to the relay alone. Importing this registers them."""

from bot.games.relay.commands import course, gm, new, support, teams

__all__ = ["course", "gm", "new", "support", "teams"]
