"""Each game's desk."""

from typing import Any

from bot.commands.desk import Desk
from bot.commands.footrace import FootRaceDesk
from bot.commands.relay.desk import RelayDesk
from engine import games
from engine.race import S

DESKS: dict[str, Desk[Any]] = {"footrace": FootRaceDesk(), "relay": RelayDesk()}


def desk_of(state: S) -> Desk[S]:
    return DESKS[games.rules_of(state).key]
