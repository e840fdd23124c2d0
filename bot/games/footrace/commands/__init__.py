"""The commands and controls of the foot race. Importing this registers them."""

from bot.games.footrace.commands import mounts, new, switches, trick_and_mount, turns
from bot.games.footrace.commands.game_commands import FootRaceCommands
from engine.footrace.state import OnFoot

COMMANDS = FootRaceCommands[OnFoot]()

__all__ = ["COMMANDS", "mounts", "new", "switches", "trick_and_mount", "turns"]
