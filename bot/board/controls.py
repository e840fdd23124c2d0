"""The buttons and menus under a board."""

from bot.board.components import BUTTONS_IN_ROW, Component, Item, Style, button, control_id, menu, rows
from bot.board.view import view_of
from bot.records.race import Race
from engine import queries
from engine.decisions import Decision
from engine.odds.forecasts import CourseCheck
from engine.state import RaceState

MOMENTS_SHOWN = 2


def controls(race: Race, state: RaceState, outlook: CourseCheck | None) -> list[Component]:
    def tap(label: str, name: str, style: Style = Style.PLAIN) -> Component:
        return button(label, control_id(name, race.id), style)

    if state.phase == "over":
        return rows(tap("Rematch", "rematch", Style.PRIMARY), tap("Log", "log"), tap("Export", "export"))
    own = view_of(state).controls(state, race.id)
    if state.phase == "lobby":
        fixes = (
            button(
                fix.label, control_id("fix", race.id, *(part for dial in fix.adjustables for part in dial))
            )
            for fix in (outlook.fixes[:BUTTONS_IN_ROW] if outlook else ())
        )
        return [
            *rows(*fixes),
            *rows(
                tap("Join", "join", Style.PRIMARY), tap("Add rival", "rival"), tap("Start", "start", Style.GO)
            ),
            *rows(
                tap("My numbers", "numbers"), tap("Leave", "leave"), *[tap("Bet", "bets")] * race.options.bets
            ),
            *own,
        ]
    extras = [tap("Resume", "resume", Style.GO)] if race.paused else []
    extras += [tap("My odds", "advice")] * race.options.odds + [
        tap("Autopilot", "autopilot"),
        tap("Log", "log"),
    ]
    extras += [tap("Bet", "bets")] * (
        race.options.bets and not race.betting_closed and not queries.winners(state)
    )
    return [*_choices(race), *rows(*extras), *own]


def _choices(race: Race) -> list[Component]:
    """Everyone with a decision at one moment shares its buttons. The table knows who tapped."""
    moments: dict[str, list[Decision]] = {}
    for decision in queries.decisions(race.game):
        if decision.runner in race.seats and (race.options.real_dice or not decision.automatic):
            moments.setdefault(decision.moment, []).append(decision)
    shown = []
    for moment, decisions in list(moments.items())[:MOMENTS_SHOWN]:
        fullest_first = sorted(decisions, key=lambda decision: -len(decision.options))
        options = {option.id: option.label for decision in fullest_first for option in decision.options}
        if decisions[0].menu or len(options) > BUTTONS_IN_ROW:
            items = (Item(*option) for option in options.items())
            shown.append(menu(control_id("choose", race.id, moment), decisions[0].prompt or "Choose", items))
        else:
            shown += rows(
                *(
                    button(
                        label,
                        control_id("choose", race.id, moment, option),
                        Style.PLAIN if n else Style.PRIMARY,
                    )
                    for n, (option, label) in enumerate(options.items())
                )
            )
    return shown
