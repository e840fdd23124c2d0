"""The /gm commands. The table checks the GM's powers on each; those that show secrets check first."""

from bot.commands.gm import course, hosting, runners, undo

__all__ = ["course", "hosting", "runners", "undo"]
