"""Hands a race, as its players know it, to its game's odds."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from engine import games, queries
from engine.actions import Action
from engine.odds.budget import BOARD, PRECISE
from engine.odds.forecasts import Forecast
from engine.odds.oddsmaker import Oddsmaker
from engine.state import RaceState, S


@cache
def _oddsmaker(key: str) -> Oddsmaker[Any]:
    oddsmaker: Oddsmaker[Any] = import_module(f"engine.{key}.odds.oddsmaker").ODDSMAKER
    return oddsmaker


def oddsmaker_of(state: S) -> Oddsmaker[S]:
    return _oddsmaker(games.rules_of(state).key)


def forecast(state: RaceState, advise: frozenset[str] = frozenset(), *, precise: bool = False) -> Forecast:
    """Everyone's chances, if those with a plan follow it and the rest play their best.

    `advise` adds advice for those entrants, and leaves the chances as they are.
    """
    state = queries.public(state)
    if state.phase == "over" or not queries.standings(state):
        return oddsmaker_of(state).outcome(state)
    return oddsmaker_of(state).forecast(state, advise, PRECISE if precise else BOARD)


def choices(state: RaceState) -> Mapping[str, str]:
    """Autopilot's option for each decision that is due, by its id. It follows from the public state alone."""
    state = queries.public(state)
    due = queries.due(state)
    best = oddsmaker_of(state).choices(state) if any(decision.advised for decision in due) else {}
    return {decision.id: best.get(decision.id, decision.default) for decision in due}


def fit(lobby: RaceState) -> Action | None:
    """The action that fits a lobby to its field, or None if it fits already."""
    return oddsmaker_of(lobby).fit(queries.public(lobby)) if lobby.phase == "lobby" else None
