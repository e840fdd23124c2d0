"""The least tailwind with which everyone is all but sure to finish."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from engine.footrace.odds.forward import Spread, by_plan
from engine.footrace.odds.prospect import Prospect, prospect_of
from engine.footrace.odds.sampled import sample_plans
from engine.footrace.odds.track import Track
from engine.footrace.state import SURE_TO_FINISH, TAILWINDS, FootRace, Runner
from engine.odds.budget import Budget, OverBudgetError
from engine.odds.search import deviations, first_that
from engine.state import LAST_ROUND

_EXACT_WORK = 2e7  # for one runner at one tailwind
_FIELD_WORK = 1.2e8  # for a whole field
_SAMPLING_WORK = 1e7
_ACCURACY = 5e-4
_DEVIATIONS_A_POINT = 0.6  # about what a point of tailwind adds to the chance of finishing


def least(lobby: FootRace, runners: Sequence[Runner]) -> int:
    """The strongest, if none will do."""
    tailwind, strongest = TAILWINDS
    while runners and tailwind < strongest:
        chances = finishing(lobby, runners, tailwind)
        if min(chances.values()) >= SURE_TO_FINISH:
            break
        weakest = min(runners, key=lambda runner: (round(chances[runner.id], 2), _strength(runner)))
        tailwind = _least_for(lobby, weakest, tailwind, chances[weakest.id])
    return tailwind


def _strength(runner: Runner) -> int:
    return runner.athlete.move_bonus + runner.athlete.endurance - 2 * runner.penalty


def _least_for(lobby: FootRace, runner: Runner, too_little: int, chance: float) -> int:
    """`chance` is theirs with `too_little`. A guess and its neighbour mostly settle it."""

    def enough(tailwind: int) -> bool:
        return finishing(lobby, [runner], tailwind)[runner.id] >= SURE_TO_FINISH

    guess = too_little + ceil((deviations(SURE_TO_FINISH) - deviations(chance)) / _DEVIATIONS_A_POINT)
    return first_that(range(too_little + 1, TAILWINDS[1] + 1), guess, enough)


def finishing(lobby: FootRace, runners: Sequence[Runner], tailwind: int) -> dict[str, float]:
    """By runner, the chance of finishing from the start line, never pushing."""
    race = replace(lobby, round=1, tailwind=tailwind)
    on_the_line = (replace(r.starting_at(0), push_within=0) for r in runners if not race.cannot_move(r))
    prospects = {runner.id: prospect for runner in on_the_line if (prospect := prospect_of(race, runner))}
    work = min(_EXACT_WORK, _FIELD_WORK / len(runners))
    chances: dict[Prospect, float] = {}
    for prospect in prospects.values():
        if (chance := _exactly(prospect, work)) is None:
            sampled, _ = sample_plans(prospects.values(), _SAMPLING_WORK)
            chances = {each: results.finish for each, results in sampled.items()}
            break
        chances[prospect] = chance
    return {runner.id: chances[prospects[runner.id]] if runner.id in prospects else 0.0 for runner in runners}


@lru_cache(2048)
def _exactly(prospect: Prospect, work: float) -> float | None:
    """It is on the right side of SURE_TO_FINISH, and within `_ACCURACY`. None if that is too much work."""
    track, budget = Track([prospect]), Budget(work)
    try:
        budget.spend(track.setup_work)
        spread, plan = Spread(track, 1e-7), by_plan(track)
        for _ in range(LAST_ROUND):
            budget.spend(spread.work())
            spread.take_turn(plan, finishes=False)
            most = 1 - float(spread.spent.sum())
            finished = most - spread.running[0]
            if most - finished < _ACCURACY and (finished >= SURE_TO_FINISH or most < SURE_TO_FINISH):
                break
    except OverBudgetError:
        return None
    return max(finished, 0)
