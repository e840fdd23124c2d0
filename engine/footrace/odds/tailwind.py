"""The least tailwind with which everyone is all but sure to finish."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from operator import le

from msgspec.structs import replace

from engine.footrace.odds.forward import Spread, by_plan
from engine.footrace.odds.prospect import Prospect, prospect_of
from engine.footrace.odds.rolls import SINGLE
from engine.footrace.odds.sampled import sample_plans
from engine.footrace.odds.track import Track
from engine.footrace.state import SURE_TO_FINISH, TAILWINDS, FootRace, Runner
from engine.odds.budget import Budget, OverBudgetError
from engine.odds.search import deviations, first_that
from engine.state import LAST_ROUND

_EXACT_WORK = 2e7  # for one runner at one tailwind
_FIELD_WORK = 1.2e8  # for a whole field
_SAMPLING_WORK = 1e7
_ACCURACY = 2e-3
_NEGLIGIBLE = 1e-6
_DEVIATIONS_A_POINT = 0.6  # about what a point of tailwind adds to the chance of finishing


def least(lobby: FootRace, runners: Sequence[Runner]) -> tuple[int, list[Runner]]:
    """The strongest, if none will do. With it comes the runner who needs all of it, if anyone needs any."""
    tailwind, neediest = TAILWINDS[0], []
    short = _not_outdone(lobby, runners)
    while short and tailwind < TAILWINDS[1]:
        if (needed := _least_for(lobby, short[0], tailwind)) > tailwind:
            tailwind, neediest = needed, short[:1]
        chances = finishing(lobby, short[1:], tailwind, accuracy=1)
        short = [runner for runner in short[1:] if chances[runner.id] < SURE_TO_FINISH]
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
    """Any `lowest` but 0 is known to be too little. A guess and its neighbour mostly settle it."""

    def enough(tailwind: int) -> bool:
        return finishing(lobby, [runner], tailwind, accuracy=1)[runner.id] >= SURE_TO_FINISH

    guess = lowest + 1
    if not lowest:
        if (unaided := finishing(lobby, [runner], 0)[runner.id]) >= SURE_TO_FINISH:
            return 0
        guess = ceil((deviations(SURE_TO_FINISH) - deviations(unaided)) / _DEVIATIONS_A_POINT)
    return first_that(range(lowest + 1, TAILWINDS[1] + 1), guess, enough)


def finishing(
    lobby: FootRace, runners: Sequence[Runner], tailwind: int, accuracy: float = _ACCURACY
) -> dict[str, float]:
    """By runner, the chance of finishing from the start line, never pushing.

    However low the `accuracy`, it is on the right side of SURE_TO_FINISH.
    """
    race = replace(lobby, round=1, tailwind=tailwind)
    on_the_line = (replace(r.starting_at(0), push_within=0) for r in runners if not race.cannot_move(r))
    prospects = {runner.id: prospect for runner in on_the_line if (prospect := prospect_of(race, runner))}
    work = _EXACT_WORK if len(runners) * _EXACT_WORK <= _FIELD_WORK else _FIELD_WORK / len(runners)
    chances: dict[Prospect, float] = {}
    for prospect in prospects.values():
        if (chance := _exactly(prospect, work, accuracy)) is None:
            sampled, _ = sample_plans(prospects.values(), _SAMPLING_WORK)
            chances = {each: results.finish for each, results in sampled.items()}
            break
        chances[prospect] = chance
    return {runner.id: chances[prospects[runner.id]] if runner.id in prospects else 0.0 for runner in runners}


@lru_cache(4096)
def _exactly(prospect: Prospect, work: float, accuracy: float) -> float | None:
    """None if it is too much work."""
    track, budget = Track([prospect], SINGLE), Budget(work)
    try:
        budget.spend(track.setup_work)
        spread, plan = Spread(track, _NEGLIGIBLE), by_plan(track)
        for _ in range(LAST_ROUND):
            budget.spend(spread.work())
            spread.take_turn(plan, finishes=False)
            most = 1 - float(spread.spent.sum())
            finished = most - spread.running[0]
            if most - finished < accuracy and (finished >= SURE_TO_FINISH or most < SURE_TO_FINISH):
                break
    except OverBudgetError:
        return None
    return max(finished, 0)
