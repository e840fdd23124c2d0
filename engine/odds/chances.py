"""Hands a race, as its players know it, to its game's odds."""

from functools import cache
from importlib import import_module
from typing import Any

from engine import games, queries
from engine.actions import Action
from engine.odds.budget import BOARD, FIRST_ONLY, PRECISE, Effort
from engine.odds.forecasts import Forecast
from engine.odds.oddsmaker import Oddsmaker
from engine.state import RaceState, S


@cache
def _oddsmaker(key: str) -> Oddsmaker[Any]:
    oddsmaker: Oddsmaker[Any] = import_module(f"engine.{key}.odds.oddsmaker").ODDSMAKER
    return oddsmaker


def oddsmaker_of(state: S) -> Oddsmaker[S]:
    return _oddsmaker(games.rules_of(state).key)


def everyone(state: RaceState) -> frozenset[str]:
    """Those whom a board's odds take to play their best.

    Were players held to a fixed plan, an NPC with the very same numbers would be the clear favourite.
    """
    return frozenset(entrant.id for entrant in queries.standings(state))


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
    return _forecast(state, autopilot, advise, PRECISE if precise else BOARD)


def first_places(
    state: RaceState, autopilot: frozenset[str] = frozenset(), advise: frozenset[str] = frozenset()
) -> Forecast:
    """`forecast` for the board after a turn. It may be `first_only`, which costs far less."""
    return _forecast(state, autopilot, advise, FIRST_ONLY)


def _forecast(
    state: RaceState, autopilot: frozenset[str], advise: frozenset[str], effort: Effort
) -> Forecast:
    state = queries.public(state)
    if state.phase == "over" or not queries.standings(state):
        return oddsmaker_of(state).outcome(state)
    return oddsmaker_of(state).forecast(state, autopilot, advise, effort)


def fit(lobby: RaceState) -> Action | None:
    """The action that fits a lobby to its field, or None if it fits already."""
    return oddsmaker_of(lobby).fit(queries.public(lobby)) if lobby.phase == "lobby" else None
