"""Fits a lobby: the tailwind and the NPCs as in a foot race, then the gap, then any head starts."""

from collections.abc import Callable
from statistics import fmean

from msgspec.structs import replace

from engine.chase import sides, turn
from engine.chase.fitting import FitChase, apply_fit, lined_up
from engine.chase.odds.pursuit import Pursuit
from engine.chase.state import USUAL_GAP, Chase
from engine.footrace.odds.fit import fit_runners
from engine.footrace.state import Fitted
from engine.odds.search import deviations

PLAYERS_WAY = 0.7
# On the usual course: about how many standard deviations of luck a yard is worth, and the gap for even odds.
FIRST_SLOPE, EVEN_GAP = 0.05, 28


def fit(lobby: Chase, pursuit_of: Callable[[Chase], Pursuit]) -> FitChase | None:
    runners = fit_runners(lobby)
    action = FitChase(runners, {}, min(USUAL_GAP, lobby.goal // 2) if lobby.fit_gap else lobby.gap)
    level = apply_fit(replace(lobby, even_odds=False), action)
    paces = {r.id: sides.hazard_pace(level) for r in lobby.live_hazards if r.matched}
    action = replace(action, paces=paces)
    level = apply_fit(level, action)

    def pursuit_at(gap: int) -> Pursuit | None:
        """None if the pursuers are spent before they begin."""
        chase, _ = turn.start(lined_up(replace(level, gap=gap)))
        return pursuit_of(chase) if chase.phase == "running" else None

    def mean_escape(gap: int) -> float:
        return fmean(pursuit.escapes.values()) if (pursuit := pursuit_at(gap)) else 1

    movable = [runner for runner in level.on_side("quarry") if runner.id not in lobby.own_starts]
    if movable and level.pursuers():
        if lobby.fit_gap:
            pursuing = level.players and not any(runner.id in level.quarry for runner in level.players)
            target = 1 - PLAYERS_WAY if pursuing else PLAYERS_WAY
            guess = min(round(EVEN_GAP + deviations(target) / FIRST_SLOPE), lobby.goal // 2)
            action = replace(action, gap=_nearest(mean_escape, target, guess, lobby.goal))
        if lobby.even_odds and (pursuit := pursuit_at(action.gap)):
            unaided = pursuit.escapes
            starts = {r.id: _start_for(pursuit, r.id, fmean(unaided.values())) for r in movable}
            fitted = replace(
                runners.fitted or Fitted(), first_unaided={k: round(v, 4) for k, v in unaided.items()}
            )
            action = replace(action, runners=replace(runners, head_starts=starts, fitted=fitted))
    return None if apply_fit(lobby, action) == lobby else action


def _start_for(pursuit: Pursuit, lane: str, target: float) -> int:
    """The head start that gives one of the quarry this chance of escape, with the others as they are."""

    def escape_from(yard: int) -> float:
        return pursuit.escape(pursuit.best_path(pursuit.chase.runner(lane).starting_at(yard)))

    return _nearest(escape_from, target, pursuit.chase.runner(lane).distance, pursuit.chase.goal)


def _nearest(chance_at: Callable[[int], float], target: float, guess: int, goal: int) -> int:
    """The yard short of the goal at which a rising chance comes nearest the target, in two or three tries."""
    tried: dict[int, float] = {}
    below, above, yard = 0, goal, guess
    while above - below > 1:
        tried[yard] = chance_at(yard)
        if abs(deviations(tried[yard]) - deviations(target)) < FIRST_SLOPE / 2:
            return yard  # within the sampling error
        below, above = (yard, above) if tried[yard] < target else (below, yard)
        if below in tried and above in tried:
            slope = (deviations(tried[above]) - deviations(tried[below])) / (above - below)
        else:
            slope = FIRST_SLOPE / 2 ** max(len(tried) - 2, 0)
        step = (
            (deviations(target) - deviations(tried[yard])) / slope
            if slope > 0
            else (above + below) / 2 - yard
        )
        yard = min(max(round(yard + step), below + 1), above - 1)
    return min((each for each in (below, above) if each in tried), key=lambda each: abs(tried[each] - target))
