"""The least tailwind with which everyone is all but sure to finish."""

from collections.abc import Sequence
from operator import le

from msgspec.structs import replace

from engine.footrace.odds.finishing import given_time, may_run_out_of_time
from engine.footrace.odds.prospect import Prospect, prospect_of
from engine.footrace.odds.sampled import sample_plans
from engine.footrace.state import SURE_TO_FINISH, TAILWINDS, FootRace, Runner
from engine.odds.search import first_that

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

    chances, tailwinds = given_time(_on_the_line(lobby, runner, 0)), range(lowest, TAILWINDS[1] + 1)
    likely = next((each for each in tailwinds if chances[each] >= SURE_TO_FINISH), TAILWINDS[1])
    return first_that(tailwinds, likely, enough)


def finishing(lobby: FootRace, runners: Sequence[Runner], tailwind: int) -> dict[str, float]:
    """By runner, the chance of finishing from the start line, never pushing."""
    prospects = [_on_the_line(lobby, runner, tailwind) for runner in runners]
    sampled, _ = sample_plans(filter(may_run_out_of_time, prospects), _SAMPLING_WORK)
    return {
        runner.id: sampled[prospect].finish
        if prospect in sampled
        else given_time(_on_the_line(lobby, runner, 0))[tailwind]
        for runner, prospect in zip(runners, prospects, strict=True)
    }


def _on_the_line(lobby: FootRace, runner: Runner, tailwind: int) -> Prospect:
    race = replace(lobby, round=1, tailwind=tailwind)
    prospect = prospect_of(race, replace(runner.starting_at(0), push_within=0))
    assert prospect
    return prospect
