"""Hands a race, as its players know it, to its game's odds."""

from typing import Any

from engine import queries
from engine.actions import Action
from engine.footrace.odds.oddsmaker import FootRaceOdds
from engine.footrace.state import FootRace
from engine.odds.budget import BOARD, PRECISE
from engine.odds.forecasts import Chance, Forecast, NoPlaybook
from engine.odds.oddsmaker import Oddsmaker
from engine.relay.odds.oddsmaker import RelayOdds
from engine.relay.state import Relay
from engine.state import RaceState

ODDS: dict[type[RaceState], Oddsmaker[Any]] = {FootRace: FootRaceOdds(), Relay: RelayOdds()}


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
    state = queries.public(state)
    if state.phase == "over" or not queries.standings(state):
        return _result(state)
    return ODDS[type(state)].forecast(state, autopilot, advise, PRECISE if precise else BOARD)


def even_rival(state: RaceState) -> Action:
    """The action that adds a rival who, from the start, would win about their fair share of races."""
    return ODDS[type(state)].even_rival(queries.public(state))


def _result(state: RaceState) -> Forecast:
    winners = queries.winners(state)
    chances = {
        entrant.id: Chance(
            win=float(winners == (entrant.id,)),
            tie=float(entrant.id in winners and len(winners) > 1),
            finish=float(entrant.status == "finished"),
        )
        for entrant in queries.standings(state)
    }
    return Forecast(chances=chances, rounds=state.round, playbook=NoPlaybook())
