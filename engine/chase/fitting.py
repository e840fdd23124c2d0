"""Where everyone starts, and the action that fits a lobby to its field."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.actions import Action
from engine.chase.state import Chase
from engine.footrace import fitting as on_foot


class Fit(Action, frozen=True):
    phases = ("lobby",)
    runners: on_foot.Fit
    paces: Mapping[str, int]  # of the hazards that match the players
    gap: int


def apply_fit(lobby: Chase, fit: Fit) -> Chase:
    fitted = replace(on_foot.apply_fit(lobby, fit.runners), gap=fit.gap, paces={**lobby.paces, **fit.paces})
    return lined_up(fitted)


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
