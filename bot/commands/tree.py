"""Every slash command: the shared ones, and each game's."""

from discord import app_commands

from bot.commands.game_commands import commands_for
from bot.discord.command_tree import command_groups
from engine.games import GAMES


def all_commands() -> list[app_commands.Group]:
    for game in GAMES:
        commands_for(game)
    return command_groups()
