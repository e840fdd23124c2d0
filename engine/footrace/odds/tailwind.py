"""The least tailwind with which everyone is all but sure to finish."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.footrace.odds import forward
from engine.footrace.odds.prospect import Prospect, prospect_of
from engine.footrace.odds.track import Track
from engine.footrace.state import SURE_TO_FINISH, TAILWINDS, FootRace, Runner
from engine.odds.budget import Budget


def least(lobby: FootRace, runners: Sequence[Runner]) -> int:
    tailwind = 0
    for runner in runners:
        while tailwind < TAILWINDS[1] and finishing(lobby, runner, tailwind) < SURE_TO_FINISH:
            tailwind += 1
    return tailwind


def finishing(lobby: FootRace, runner: Runner, tailwind: int) -> float:
    """Their chance of finishing from the start line, never pushing."""
    race = replace(lobby, round=1, tailwind=tailwind)
    runner = replace(runner.starting_at(0), push_within=0)
    prospect = None if race.cannot_move(runner) else prospect_of(race, runner)
    return _finishing(prospect) if prospect else 0.0


@lru_cache(2048)
def _finishing(prospect: Prospect) -> float:
    track = Track(prospect)
    return forward.run(track, forward.by_plan(track), Budget(1e10), 1e-9).finish
