"""Works out all that follows the field in a lobby: the tailwind, matched NPCs and head starts."""

from msgspec.structs import replace

from engine.footrace.fitting import Fit, apply_fit
from engine.footrace.matching import matches
from engine.footrace.odds import head_starts, tailwind
from engine.footrace.state import TAILWINDS, Fitted, FootRace, OnFoot


def fit(lobby: FootRace) -> Fit | None:
    action = fit_runners(lobby)
    if lobby.even_odds and lobby.field:
        yards, unaided = head_starts.even(apply_fit(lobby, action))
        fitted = replace(action.fitted or Fitted(), first_unaided=unaided)
        action = replace(action, head_starts=yards, fitted=fitted)
    return None if apply_fit(lobby, action) == lobby else action


def fit_runners(lobby: OnFoot) -> Fit:
    """The tailwind and the matched NPCs, from nothing that an earlier fit set."""
    if not lobby.fit_tailwind:
        return Fit(lobby.tailwind, {}, matches(lobby), None)
    given = [runner for runner in lobby.players or lobby.field if not runner.matched]
    least = tailwind.least(lobby, given)
    action = Fit(least, {}, matches(replace(lobby, tailwind=least)), None)
    lobby = apply_fit(lobby, action)
    served = lobby.players or lobby.field
    if not served:
        return action
    if len(served) > len(given):  # with no players it serves the matched NPCs too, now that they have numbers
        least = tailwind.least(lobby, served)
    short = served if least == TAILWINDS[1] else ()
    # Rounded down, to be short to store and never past the mark that they had to reach.
    finish = {each.id: int(tailwind.finishing(lobby, each, least) * 10_000) / 10_000 for each in short}
    return replace(action, tailwind=least, fitted=Fitted(finish))
