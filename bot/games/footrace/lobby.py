"""What a foot race's lobby has fitted to its field, and the buttons that change that."""

from bot.board.components import Component, button, control_id
from bot.board.text import Names, percent
from engine.footrace.state import Fitted, OnFoot

NEXT_TO_NEVER = 0.01


def tailwind(race: OnFoot, names: Names) -> list[str]:
    if not race.tailwind:
        return []
    line = f"🌬️ Tailwind: +{race.tailwind} on every roll"
    unaided = {
        key: chance for key, chance in (race.fitted or Fitted()).finish_unaided.items() if key in names
    }
    if not (race.fit_tailwind and unaided):
        return [f"{line}."]
    slowest = min(unaided, key=unaided.__getitem__)
    if unaided[slowest] < NEXT_TO_NEVER:
        return [f"{line}. Without it, {names[slowest]} would hardly ever finish."]
    return [
        f"{line}. Without it, {names[slowest]} would finish only {percent(unaided[slowest])} of the time."
    ]


def head_starts(race: OnFoot, names: Names) -> list[str]:
    if not race.even_odds:
        return []
    unaided = {key: chance for key, chance in (race.fitted or Fitted()).first_unaided.items() if key in names}
    if not (unaided and any(runner.head_start for runner in race.field)):
        return ["⚖️ Head starts will even the odds, as soon as anyone needs one."]
    best = max(unaided, key=unaided.__getitem__)
    why = f"Without them, {names[best]} would win {percent(unaided[best])} of the time."
    return [f"⚖️ Head starts even the odds. {why}"]


def buttons(race: OnFoot, race_id: int, *, can_be_evened: bool) -> list[Component]:
    """Each is a toggle, labelled with what a tap does."""
    shown = []
    if can_be_evened or race.even_odds:
        shown.append(
            button("No head starts" if race.even_odds else "Even the odds", control_id("even", race_id))
        )
    if race.fit_tailwind and (race.tailwind or race.even_odds):
        shown.append(button("Rules as written", control_id("as-written", race_id)))
    elif race.field and not (race.fit_tailwind or race.tailwind):
        shown.append(button("Fit to the party", control_id("as-written", race_id)))
    return shown
