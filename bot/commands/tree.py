"""Every slash command: the shared ones, and each game's."""

from importlib import import_module
from pkgutil import walk_packages

from discord import app_commands

from bot.discord.command_tree import command_groups
from engine.games import GAMES


def all_commands() -> list[app_commands.Group]:
    """Imports every module of commands, which also registers their controls."""
    for name in ("bot.commands", *(f"bot.games.{game}.commands" for game in GAMES)):
        for module in walk_packages(getattr(import_module(name), "__path__", ()), f"{name}."):
            import_module(module.name)
    return command_groups()
