"""Hands a race, as its players know it, to its game's odds."""

from typing import Any

from engine import games
from engine.actions import Action
from engine.footrace.odds.game import FootRaceOdds
from engine.footrace.state import FootRace
from engine.forecast import Chance, Forecast, NoPlaybook
from engine.forecast.budget import BOARD, PRECISE
from engine.forecast.game import GameOdds
from engine.race import RaceState
from engine.relay.odds.game import RelayOdds
from engine.relay.state import Relay

ODDS: dict[type[RaceState], GameOdds[Any]] = {FootRace: FootRaceOdds(), Relay: RelayOdds()}


def forecast(
    state: RaceState,
    autopilot: frozenset[str] = frozenset(),
    advise: frozenset[str] = frozenset(),
    *,
    precise: bool = False,
) -> Forecast:
    """Entrants in `autopilot` with no plan of their own play their best, and all others follow their plan.

    `advise` adds advice and a playbook for those entrants, and leaves the chances as they are.
    """
    state = games.public(state)
    if state.phase == "over" or not games.standings(state):
        return _result(state)
    return ODDS[type(state)].forecast(state, autopilot, advise, PRECISE if precise else BOARD)


def even_rival(state: RaceState) -> Action:
    """The action that adds a rival who, from the start, would win about their fair share of races."""
    return ODDS[type(state)].even_rival(games.public(state))


def _result(state: RaceState) -> Forecast:
    winners = games.winners(state)
    chances = {
        entrant.id: Chance(
            win=float(winners == (entrant.id,)),
            tie=float(entrant.id in winners and len(winners) > 1),
            finish=float(entrant.status == "finished"),
        )
        for entrant in games.standings(state)
    }
    return Forecast(chances=chances, rounds=state.round, playbook=NoPlaybook())
