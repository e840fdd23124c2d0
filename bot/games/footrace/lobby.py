"""What a foot race's lobby has fitted to its field, and the buttons that change that."""

from bot.board.components import Component, button, control_id
from bot.board.text import Names, percent
from engine.footrace.state import Fitted, OnFoot


def tailwind(race: OnFoot) -> list[str]:
    if not race.tailwind:
        return []
    return [f"🌬️ Tailwind: +{race.tailwind}{', to help all finish' * race.fit_tailwind}."]


def head_starts(race: OnFoot, names: Names) -> list[str]:
    """Why people start apart, once they do."""
    if not (race.even_odds and any(runner.head_start for runner in race.field)):
        return []
    unaided = {key: chance for key, chance in (race.fitted or Fitted()).first_unaided.items() if key in names}
    if not unaided:
        return ["⚖️ Head starts even the odds."]
    best = max(unaided, key=unaided.__getitem__)
    return [f"⚖️ Head starts even the odds, or {names[best]} would win {percent(unaided[best])} of the time."]


def trick_button(race: OnFoot, race_id: int) -> list[Component]:
    has_tricks, has_mounts = any(r.trick for r in race.players), any(r.athlete.mount for r in race.field)
    label = "Trick and mount" if has_tricks else "Mount"
    return [button(label, control_id("trick-and-mount", race_id))] * bool(
        race.players and (has_tricks or has_mounts)
    )


def evening_button(race: OnFoot, race_id: int, *, can_be_evened: bool) -> list[Component]:
    """Like the next, it is a switch whose label says what a tap does."""
    if race.even_odds:
        return [button("Drop head starts", control_id("even", race_id, "no"))]
    return [button("Even the odds", control_id("even", race_id, "yes"))] * can_be_evened


def as_written_button(race: OnFoot, race_id: int) -> list[Component]:
    if race.tricks or (race.fit_tailwind and (race.tailwind or race.even_odds)):
        return [button("Rules as written", control_id("as-written", race_id, "yes"))]
    if race.field and not (race.fit_tailwind or race.tailwind):
        return [button("Fit to the party", control_id("as-written", race_id, "no"))]
    return []
