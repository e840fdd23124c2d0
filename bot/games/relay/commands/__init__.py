"""The commands and controls that belong to the relay alone. Importing this registers them."""

from bot.games.relay.commands import course, gm, new, support, teams
from bot.games.relay.commands.game_commands import RelayCommands

COMMANDS = RelayCommands()

__all__ = ["COMMANDS", "course", "gm", "new", "support", "teams"]
