"""Works out all that follows the field in a lobby: the tailwind, matched NPCs and head starts."""

from msgspec.structs import replace

from engine.footrace.fitting import Fit, apply_fit
from engine.footrace.matching import matches
from engine.footrace.odds import tailwind
from engine.footrace.state import Fitted, FootRace


def fit(lobby: FootRace) -> Fit | None:
    action = fit_runners(lobby)
    return None if apply_fit(lobby, action) == lobby else action


def fit_runners(lobby: FootRace) -> Fit:
    """The tailwind and the matched NPCs, from nothing that an earlier fit set."""
    if not lobby.fit_tailwind:
        return Fit(lobby.tailwind, {}, matches(lobby), None)
    given = [runner for runner in lobby.players or lobby.rollers if not runner.matched]
    lobby = replace(lobby, tailwind=tailwind.least(lobby, given))
    action = Fit(lobby.tailwind, {}, matches(lobby), None)
    lobby = apply_fit(lobby, action)
    served = lobby.players or lobby.rollers
    wind = tailwind.least(lobby, served)
    unaided, aided = (
        {r.id: round(tailwind.finishing(lobby, r, each), 4) for r in served} for each in (0, wind)
    )
    return replace(action, tailwind=wind, fitted=Fitted(unaided, aided) if served else None)
