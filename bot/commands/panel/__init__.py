"""The GM's private panel, from which a race of any game is prepared and run without a command."""

from bot.commands.panel import adjusting, home, obstacles, rulings, runners, settings

__all__ = ["adjusting", "home", "obstacles", "rulings", "runners", "settings"]
