"""The buttons and menus under a board. Each is shown only while someone could use it."""

from collections.abc import Sequence

from bot.board.components import BUTTONS_IN_ROW, Component, Item, Style, button, control_id, menu, rows
from bot.board.view import view_of
from bot.records.race import Race
from engine import queries
from engine.decisions import Decision
from engine.odds.forecasts import CourseCheck
from engine.state import Entrant, RaceState

MOMENTS_SHOWN = 2


def offered(race: Race, state: RaceState) -> list[list[Decision]]:
    """The players' decisions, by moment. All who have one at a moment share its buttons."""
    moments: dict[str, list[Decision]] = {}
    for decision in queries.decisions(state):
        if decision.runner in race.seats and (race.options.real_dice or not decision.automatic):
            moments.setdefault(decision.moment, []).append(decision)
    return list(moments.values())[:MOMENTS_SHOWN]


def lobby_controls(race: Race, state: RaceState, outlook: CourseCheck | None) -> list[Component]:
    fixes = (
        button(
            fix.label, control_id("fix", race.id, *(part for setting in fix.adjustables for part in setting))
        )
        for fix in (outlook.fixes[:BUTTONS_IN_ROW] if outlook else ())
    )
    can_bet = race.options.bets and bool(queries.standings(state))
    return [
        *rows(*fixes),
        *rows(
            _tap(race, "Join", "join", Style.PRIMARY),
            _tap(race, "Add rival", "rival"),
            _tap(race, "Start", "start", Style.GO),
            _tap(race, "GM", "panel"),
        ),
        *rows(
            _tap(race, "My numbers", "numbers"),
            *[_tap(race, "Leave", "leave")] * bool(race.seats),
            *[_tap(race, "Bet", "bets")] * can_bet,
            _tap(race, "Rules", "rules"),
        ),
        *rows(*view_of(state).buttons(state, race.id)),
    ]


def live_controls(
    race: Race, state: RaceState, standings: Sequence[Entrant], choices: Sequence[Sequence[Decision]]
) -> list[Component]:
    running = {entrant.id for entrant in standings if entrant.status == "running"}
    playing = bool(choices) or any(
        member.entrant in running for member in queries.members(state).values() if member.id in race.seats
    )
    can_bet = race.options.bets and not race.betting_closed and not any(each.place for each in standings)
    return [
        *(row for decisions in choices for row in _choice(race, decisions)),
        *rows(
            *[_tap(race, "Resume", "resume", Style.GO)] * bool(race.paused),
            *[_tap(race, "My odds", "advice")] * (playing and race.options.odds),
            *[_tap(race, "Autopilot", "autopilot")] * playing,
            *[_tap(race, "Bet", "bets")] * can_bet,
            *view_of(state).buttons(state, race.id),
            _tap(race, "Log", "log"),
            _tap(race, "GM", "panel"),
        ),
    ]


def result_controls(race: Race) -> list[Component]:
    return rows(
        _tap(race, "Rematch", "rematch", Style.PRIMARY),
        _tap(race, "Log", "log"),
        _tap(race, "Export", "export"),
        _tap(race, "GM", "panel"),
    )


def _tap(race: Race, label: str, name: str, style: Style = Style.PLAIN) -> Component:
    return button(label, control_id(name, race.id), style)


def _choice(race: Race, decisions: Sequence[Decision]) -> list[Component]:
    """All options have one style, so that none looks advised. The table knows who tapped."""
    moment = decisions[0].moment
    fullest_first = sorted(decisions, key=lambda decision: -len(decision.options))
    options = {option.id: option.label for decision in fullest_first for option in decision.options}
    if decisions[0].menu or len(options) > BUTTONS_IN_ROW:
        items = (Item(*option) for option in options.items())
        return [menu(control_id("choose", race.id, moment), decisions[0].prompt or "Choose", items)]
    return rows(
        *(
            button(label, control_id("choose", race.id, moment, option), Style.PRIMARY)
            for option, label in options.items()
        )
    )
