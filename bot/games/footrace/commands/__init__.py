"""The commands and controls of the foot race."""

from bot.games.footrace.commands.game_commands import FootRaceCommands
from engine.footrace.state import OnFoot

COMMANDS = FootRaceCommands[OnFoot]()
