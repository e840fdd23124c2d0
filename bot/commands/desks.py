"""Each game's desk."""

from typing import Any

from bot.commands.game_commands import GameCommands
from bot.games.footrace.commands import FootRaceCommands
from bot.games.relay.commands.obstacles import RelayCommands
from engine import games
from engine.state import S

DESKS: dict[str, GameCommands[Any]] = {"footrace": FootRaceCommands(), "relay": RelayCommands()}


def commands_of(state: S) -> GameCommands[S]:
    return DESKS[games.rules_of(state).key]
