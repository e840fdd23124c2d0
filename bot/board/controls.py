"""The buttons and menus under a board. Each is shown only while someone could use it."""

from collections.abc import Sequence

from bot.board.choices import Choices
from bot.board.components import BUTTONS_IN_ROW, Component, Style, button, control_id, rows
from bot.board.view import view_of
from bot.records.race import Race
from engine import games, queries
from engine.cups.naming import has_teams
from engine.cups.state import MOST_IN_A_RACE
from engine.odds.forecasts import CourseCheck
from engine.state import Entrant, RaceState

DETAILS = "Course and dice"


def lobby_controls(
    race: Race, state: RaceState, standings: Sequence[Entrant], outlook: CourseCheck | None
) -> list[Component]:
    fixes = (
        button(
            fix.label, control_id("fix", race.id, *(part for setting in fix.adjustables for part in setting))
        )
        for fix in (outlook.fixes[:BUTTONS_IN_ROW] if outlook else ())
    )
    can_bet = race.takes_bets and bool(standings)
    can_be_knockout = games.rules_of(state).has_places and not has_teams(state)
    is_full = can_be_knockout and len(standings) >= MOST_IN_A_RACE
    more = _tap(race, "Make it a knockout", "cup-from-lobby") if is_full else _tap(race, "Add rival", "rival")
    return [
        *rows(*fixes),
        *rows(
            *[_tap(race, "Join", "join", Style.PRIMARY), more] * (not race.cup),
            _tap(race, "Start", "start", Style.GO),
            _tap(race, "GM", "panel"),
        ),
        *rows(
            _tap(race, "My numbers", "numbers"),
            *[_tap(race, "Leave", "leave")] * bool(race.seats and not race.cup),
            *[_tap(race, "Bet", "bets")] * can_bet,
            _tap(race, "Rules", "rules"),
        ),
        *rows(*view_of(state).buttons(state, race.id), _tap(race, DETAILS, "details")),
    ]


def live_controls(
    race: Race, state: RaceState, standings: Sequence[Entrant], choices: Choices
) -> list[Component]:
    running = {entrant.id for entrant in standings if entrant.status == "running"}
    players = [m for m in queries.members(state).values() if m.id in race.seats and m.entrant in running]
    playing = bool(choices.open or players)
    has_stunt = state.stunts and any(not (each.npc or each.id in state.stunts_used) for each in players)
    away = [race.attendance_of(user).away for user in race.seats.values()]
    own_page = "My options" if len(choices.awaited) > 1 else "Choose early" * choices.leave_someone_out
    can_bet = race.takes_bets and not any(each.place for each in standings)
    return [
        *choices.controls(),
        *rows(
            *[_tap(race, "Resume", "resume", Style.GO)] * bool(race.paused),
            *[_tap(race, "Stunt", "stunt")] * has_stunt,
            *[_tap(race, own_page, "own-choice")] * bool(own_page),
            *[_tap(race, "My odds", "advice")] * (playing and race.options.odds),
            *[_tap(race, "Bet", "bets")] * can_bet,
            *view_of(state).buttons(state, race.id),
        ),
        *rows(
            *[button("Autopilot on", control_id("autopilot", race.id, "on"))] * (playing and not all(away)),
            *[button("Autopilot off", control_id("autopilot", race.id, "off"))] * (playing and any(away)),
            _tap(race, "Log", "log"),
            _tap(race, "GM", "panel"),
        ),
    ]


def result_controls(race: Race) -> list[Component]:
    return rows(
        *[_tap(race, "Rematch", "rematch", Style.PRIMARY)] * (not race.cup),
        _tap(race, "Log", "log"),
        _tap(race, "Export", "export"),
        _tap(race, "GM", "panel"),
        _tap(race, DETAILS, "details"),
    )


def _tap(race: Race, label: str, name: str, style: Style = Style.PLAIN) -> Component:
    return button(label, control_id(name, race.id), style)
