"""The reducer for a race of either game, and the questions that have one answer for both."""

from typing import Any, TypeVar

from engine.events import SharedEvent
from engine.footrace.events import FootRaceEvent
from engine.footrace.rules import FootRaceRules
from engine.footrace.state import FootRace
from engine.relay.events import RelayEvent
from engine.relay.rules import RelayRules
from engine.relay.state import Relay
from engine.rules import Rules
from engine.state import RaceState

State = FootRace | Relay
GameEvent = SharedEvent | FootRaceEvent | RelayEvent
S = TypeVar("S", bound=RaceState)

GAMES: dict[type[RaceState], Rules[Any]] = {FootRace: FootRaceRules(), Relay: RelayRules()}
RULES = {rules.key: rules for rules in GAMES.values()}


def rules_of(state: S) -> Rules[S]:
    return GAMES[type(state)]
