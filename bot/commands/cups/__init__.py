"""/cup new, and the controls on a cup's message. Importing this registers them."""

from bot.commands.cups import courses, entering, opening, panel

__all__ = ["courses", "entering", "opening", "panel"]
