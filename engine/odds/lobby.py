"""The lobby's check that a race will neither stall nor drag, and the fixes for one that would."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from engine import queries, reducer
from engine.actions import COURSE, Adjust
from engine.errors import Refusal
from engine.odds.budget import BOARD
from engine.odds.chances import forecast, oddsmaker_of
from engine.odds.forecasts import CourseCheck, Fix, Forecast
from engine.state import RaceState

STALLS_BELOW = 0.75  # any entrant's chance of finishing
FIXED_FROM = 0.9
MOST_FIXES = 2
_TRIES = 3
_MOST_NAMED = 4
# A fix has room to spare, so rougher odds will do to try it.
_TRYING = replace(BOARD, plans=BOARD.plans / 3, autopilot=BOARD.autopilot / 8, sampling=BOARD.sampling / 6)


def outlook(state: RaceState) -> CourseCheck:
    """The odds that a board shows, and in a lobby the course check."""
    return check_course(state) if state.phase == "lobby" else CourseCheck(forecast(state))


def check_course(state: RaceState) -> CourseCheck:
    state = queries.public(state)
    odds = forecast(state)
    warning = oddsmaker_of(state).warning(state) if state.phase == "lobby" else ""
    if warning is None:
        warning = _warning(state, odds) if odds.chances else ""
    fixes: list[Fix] = []
    if warning:
        for remedy in oddsmaker_of(state).remedies(state):
            allowed = [fix for fix in remedy if _is_allowed(state, fix)] if len(fixes) < MOST_FIXES else []
            if fix := _mildest(state, allowed):
                fixes.append(fix)
    return CourseCheck(odds, warning, tuple(fixes))


def _warning(state: RaceState, odds: Forecast) -> str:
    finishing = sorted(
        (odds.chances[entrant.id].finish, entrant.name) for entrant in queries.standings(state)
    )
    if stalling := [(finish, name) for finish, name in finishing if finish < STALLS_BELOW]:
        listed = [f"{name} {finish:.0%}" for finish, name in stalling[:_MOST_NAMED]]
        if len(stalling) > _MOST_NAMED:
            listed.append(f"and {len(stalling) - _MOST_NAMED} more under {STALLS_BELOW:.0%}")
        return f"This race is likely to stall. The chance of finishing: {', '.join(listed)}."
    if odds.rounds > oddsmaker_of(state).round_limits(state).drags_after:
        return f"This race is likely to drag: expect about {odds.rounds:.0f} rounds."
    return ""


def _mildest(state: RaceState, remedy: Sequence[Fix]) -> Fix | None:
    """A rough look finds the place in the list. Only a fix that passes the board's own odds is offered."""
    game = oddsmaker_of(state)

    def works(fixed: RaceState, finish: float, rounds: float) -> bool:
        return finish >= FIXED_FROM and rounds <= game.round_limits(fixed).brisk

    def looks_right(fix: Fix) -> bool:
        fixed = _fixed(state, fix)
        return works(fixed, *game.glance(fixed))

    first = bisect_left(remedy, True, key=looks_right)
    for fix in (remedy[index] for step in range(_TRIES) if (index := first + step**2) < len(remedy)):
        fixed = _fixed(state, fix)
        odds = game.forecast(fixed, (), _TRYING)
        if works(fixed, min(chance.finish for chance in odds.chances.values()), odds.rounds):
            return fix
    return None


def _is_allowed(state: RaceState, fix: Fix) -> bool:
    """A head start, for one, can rule out a shorter course."""
    try:
        _fixed(state, fix)
    except Refusal:
        return False
    return True


def _fixed(state: RaceState, fix: Fix) -> RaceState:
    for setting, value in fix.adjustables:
        state, _ = reducer.adjust(state, Adjust(COURSE, setting, str(value)))
    return state
