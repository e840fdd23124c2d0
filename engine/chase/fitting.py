"""Where everyone starts, and the action that fits a lobby to its field."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.actions import Action
from engine.chase import sides
from engine.chase.state import Chase
from engine.footrace import courses
from engine.footrace import fitting as on_foot


class FitChase(Action, frozen=True):
    phases = ("lobby",)
    runners: on_foot.Fit
    paces: Mapping[str, int]  # of the hazards that match the players
    gap: int


def apply_fit(lobby: Chase, fit: FitChase) -> Chase:
    hazards = tuple(replace(hazard, pace=fit.paces.get(hazard.id, hazard.pace)) for hazard in lobby.hazards)
    return lined_up(replace(on_foot.apply_fit(lobby, fit.runners), gap=fit.gap, hazards=hazards))


def refreshed(lobby: Chase) -> Chase:
    lobby = courses.refreshed(sides.filled(lobby))
    return lined_up(replace(lobby, gap=min(lobby.gap, lobby.goal - 1)))


def lined_up(lobby: Chase) -> Chase:
    """Pursuers at 0 and quarry at the gap, but for their own head starts and those that even the odds."""
    for runner in lobby.field:
        if runner.id in lobby.own_starts:
            continue
        if runner.id not in lobby.quarry:
            lobby = lobby.with_runner(runner.starting_at(0))
        elif not (lobby.even_odds and runner.head_start):
            lobby = lobby.with_runner(runner.starting_at(lobby.gap))
    return lobby
