"""Fits a lobby: the tailwind and the NPCs as in a foot race, then the gap, then any head starts."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.chase import sides, turn
from engine.chase.fitting import FitChase, apply_fit, lined_up
from engine.chase.odds.pursuit import BOARD_SAMPLES, Pursuit
from engine.chase.state import USUAL_GAP, Chase
from engine.footrace.odds.fit import fit_runners
from engine.footrace.state import Fitted
from engine.odds.comparison import Bools
from engine.odds.search import deviations

PLAYERS_WAY = 0.65  # the chance that all of them escape, or that all their quarry is caught
# On the usual course: about how many standard deviations of luck a yard is worth, and the gap for even odds.
FIRST_SLOPE, EVEN_GAP = 0.04, 30
_LEVELLING_STEPS = 7
_HELPED = 1.5  # Help shares out some of each yard that one of the quarry is given, so it takes more


def fit(lobby: Chase) -> FitChase | None:
    runners = fit_runners(lobby)
    action = FitChase(runners, {}, min(USUAL_GAP, lobby.goal // 2) if lobby.fit_gap else lobby.gap)
    level = apply_fit(replace(lobby, even_odds=False), action)
    paces = {hazard.id: sides.hazard_pace(level) for hazard in lobby.live_hazards if hazard.matched}
    action = replace(action, paces=paces)
    level = apply_fit(level, action)

    if level.pursuers() and any(runner.id not in lobby.own_starts for runner in level.on_side("quarry")):
        if lobby.fit_gap:
            action = replace(action, gap=_fitted_gap(level))
        if lobby.even_odds:
            starts, unaided = _level_starts(apply_fit(level, action))
            fitted = replace(runners.fitted or Fitted(), first_unaided=unaided)
            action = replace(action, runners=replace(runners, head_starts=starts, fitted=fitted))
    return None if apply_fit(lobby, action) == lobby else action


def _escaped(lobby: Chase) -> Bools:
    """By quarry and sample, as the lobby's board will have it."""
    chase, _ = turn.start(lobby)
    if chase.phase != "running":  # the pursuers are spent before they begin
        return np.ones((len(lobby.on_side("quarry")), 1), bool)
    escaped: Bools = Pursuit(chase).fates(BOARD_SAMPLES).escaped[0]
    return escaped


def _players_pursue(lobby: Chase) -> bool:
    return bool(lobby.players) and not any(runner.id in lobby.quarry for runner in lobby.players)


def _quarrys_way(lobby: Chase, escaped: Bools) -> tuple[float, float]:
    """The chance that the gap is fitted by, which rises with it, and what it should come to."""
    if _players_pursue(lobby):
        return float(escaped.any(axis=0).mean()), 1 - PLAYERS_WAY
    return float(escaped.all(axis=0).mean()), PLAYERS_WAY


def _fitted_gap(lobby: Chase) -> int:
    def chance_at(gap: int) -> float:
        return _quarrys_way(lobby, _escaped(lined_up(replace(lobby, gap=gap))))[0]

    target = 1 - PLAYERS_WAY if _players_pursue(lobby) else PLAYERS_WAY
    guess = min(round(EVEN_GAP + deviations(target) / FIRST_SLOPE), lobby.goal // 2)
    return _nearest(chance_at, target, guess, lobby.goal)


class _Starts(NamedTuple):
    """Some head starts that were tried. Each mapping is by quarry."""

    miss: float
    yards: dict[str, int]
    chances: dict[str, float]
    short: dict[str, float]  # by about how many yards each is short of the right one


def _level_starts(lobby: Chase) -> tuple[dict[str, int], dict[str, float]]:
    """By quarry: head starts that level their chances of escape, and those chances without them."""
    movable = (runner for runner in lobby.on_side("quarry") if runner.id not in lobby.own_starts)
    latest = _tried(lobby, {runner.id: runner.distance for runner in movable})
    tried, step = [latest], 1.0
    for _ in range(_LEVELLING_STEPS):
        moved = {lane: round(yard + step * latest.short[lane]) for lane, yard in latest.yards.items()}
        tried.append(_tried(lobby, {lane: min(max(y, 1), lobby.goal - 1) for lane, y in moved.items()}))
        overshot = sum(short * tried[-1].short[lane] for lane, short in latest.short.items()) < 0
        latest, step = (latest, step / 2) if overshot else (tried[-1], step)
    return min(tried, key=lambda each: each.miss).yards, tried[0].chances


def _tried(lobby: Chase, yards: dict[str, int]) -> _Starts:
    for lane, yard in yards.items():
        lobby = lobby.with_runner(lobby.runner(lane).starting_at(yard))
    escaped, quarry = _escaped(lobby), lobby.on_side("quarry")
    chances = {r.id: round(float(own.mean()), 4) for r, own in zip(quarry, escaped, strict=True)}
    chance, target = _quarrys_way(lobby, escaped)
    shift = (deviations(target) - deviations(chance)) * lobby.fit_gap
    own = [chances[lane] for lane in yards]
    mean = fmean(map(deviations, own))
    short = {lane: (_HELPED * (mean - deviations(chances[lane])) + shift) / FIRST_SLOPE for lane in yards}
    return _Starts(max(own) - min(own) + abs(chance - target) * lobby.fit_gap, yards, chances, short)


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
