"""The least tailwind with which everyone is all but sure to finish."""

from collections.abc import Sequence
from functools import lru_cache
from operator import le

from msgspec.structs import replace

from engine.footrace.odds import alone
from engine.footrace.odds.finishing import given_time, may_run_out_of_time, work
from engine.footrace.odds.prospect import Prospect, prospect_of
from engine.footrace.odds.sampled import sample_plans
from engine.footrace.odds.track import Track, levels_of
from engine.footrace.state import SURE_TO_FINISH, TAILWINDS, FootRace, Runner
from engine.odds.budget import BOARD, Budget, OverBudgetError
from engine.odds.search import first_that

_EXACT_WORK = 4e8  # for a whole field
_TRIES = 2  # a runner's share must pay for this many forward passes
_SAMPLING_WORK = 1e7


def least(lobby: FootRace, runners: Sequence[Runner]) -> tuple[int, list[Runner]]:
    """The strongest, if none will do. With it comes the runner who needs all of it, if anyone needs any."""
    tailwind, neediest = TAILWINDS[0], []
    for runner in _not_outdone(lobby, runners):
        if tailwind < TAILWINDS[1] and (needed := _least_for(lobby, runner, tailwind)) > tailwind:
            tailwind, neediest = needed, [runner]
    return tailwind, neediest


def _not_outdone(lobby: FootRace, runners: Sequence[Runner]) -> list[Runner]:
    """Weakest first, and without those who are as good as a weaker one at every roll."""
    skills = {hurdle.skill for hurdle in lobby.hurdles}

    def nets(runner: Runner) -> list[int]:
        athlete = runner.athlete
        return [
            n - runner.penalty
            for n in (athlete.move_bonus, athlete.endurance, *map(athlete.modifier, skills))
        ]

    kept: list[Runner] = []
    for runner in sorted(runners, key=lambda runner: (sum(nets(runner)[:2]), sum(nets(runner)))):
        if not any(all(map(le, nets(weaker), nets(runner))) for weaker in kept):
            kept.append(runner)
    return kept


def _least_for(lobby: FootRace, runner: Runner, lowest: int) -> int:
    def enough(tailwind: int) -> bool:
        return finishing(lobby, [runner], tailwind)[runner.id] >= SURE_TO_FINISH

    return first_that(range(lowest, TAILWINDS[1] + 1), lowest, enough)


def finishing(lobby: FootRace, runners: Sequence[Runner], tailwind: int) -> dict[str, float]:
    """By runner, the chance of finishing from the start line, never pushing."""
    chances, inexact = {}, {}
    for runner in runners:
        unaided, aided = (_on_the_line(lobby, runner, each) for each in (0, tailwind))
        allowed = _EXACT_WORK / len(lobby.rollers)
        if work(unaided) <= allowed and not may_run_out_of_time(aided):
            chances[runner.id] = given_time(unaided)[tailwind]
        elif (chance := _round_by_round(aided, allowed / _TRIES)) is not None:
            chances[runner.id] = chance
        else:
            inexact[runner.id] = aided
    sampled, _ = sample_plans(inexact.values(), _SAMPLING_WORK)
    return chances | {lane: sampled[prospect].finish for lane, prospect in inexact.items()}


@lru_cache(1024)
def _round_by_round(prospect: Prospect, allowed: float) -> float | None:
    """None if it is too much work."""
    if not levels_of(prospect):
        return 0
    track, budget = Track([prospect]), Budget(allowed)
    try:
        budget.spend(track.setup_work)
        return alone.results(track, budget, BOARD.negligible).finish
    except OverBudgetError:
        return None


def _on_the_line(lobby: FootRace, runner: Runner, tailwind: int) -> Prospect:
    race = replace(lobby, round=1, tailwind=tailwind)
    prospect = prospect_of(race, replace(runner.starting_at(0), push_within=0))
    assert prospect
    return prospect
