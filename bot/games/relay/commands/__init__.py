"""The commands and controls that belong to the relay alone."""

from bot.games.relay.commands.game_commands import RelayCommands

COMMANDS = RelayCommands()
