"""A sack race that lives in the tests alone, laid out as any game is. No shared file knows of it."""

import copy
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import bot.games
import engine
from bot.commands import game_commands
from bot.commands.tree import all_commands
from bot.discord import routing
from engine import games

HERE = Path(__file__).parent


@contextmanager
def plugged_in():
    """Adds its two folders and its line in the list of games."""
    all_commands()  # so that only the toy's are taken away again
    groups = copy.copy(routing.GROUPS)
    with (
        patch.object(engine, "__path__", [*engine.__path__, str(HERE / "engine")]),
        patch.object(bot.games, "__path__", [*bot.games.__path__, str(HERE / "games")]),
    ):
        games.GAMES.append("sack")
        try:
            yield
        finally:
            games.GAMES.remove("sack")
            routing.GROUPS[:] = groups
            sys.modules.pop("bot.games.sack.commands", None)
            game_commands.commands_for.cache_clear()
