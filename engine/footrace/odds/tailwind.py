"""The least tailwind with which everyone is all but sure to finish."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.footrace.matching import mean_move
from engine.footrace.odds import work
from engine.footrace.odds.forecast import planned
from engine.footrace.odds.sampler import sample
from engine.footrace.odds.situation import Situation
from engine.footrace.state import SURE_TO_FINISH, TAILWINDS, OnFoot, Runner
from engine.odds.budget import BOARD
from engine.odds.search import first_that

_WORK = 2e8  # for one try of a whole field
_NEGLIGIBLE = BOARD.negligible / 100  # what is dropped counts as not finishing
_USUAL = 7  # where the search begins


def least(lobby: OnFoot, runners: Sequence[Runner]) -> tuple[int, list[Runner]]:
    """The strongest, if none will do. With it comes the runner who needs all of it, if anyone needs any."""
    tailwind, neediest = TAILWINDS[0], []
    calm = replace(lobby, tailwind=0)
    # Slowest first, so that each of the rest takes one try.
    for runner in sorted(runners, key=lambda each: mean_move(calm, each.athlete)):
        if tailwind < TAILWINDS[1] and (needed := _least_for(lobby, runner, tailwind)) > tailwind:
            tailwind, neediest = needed, [runner]
    return tailwind, neediest


def _least_for(lobby: OnFoot, runner: Runner, lowest: int) -> int:
    def is_enough(tailwind: int) -> bool:
        return finishing(lobby, runner, tailwind) >= SURE_TO_FINISH

    return lowest if is_enough(lowest) else first_that(range(lowest + 1, TAILWINDS[1] + 1), _USUAL, is_enough)


def finishing(lobby: OnFoot, runner: Runner, tailwind: int) -> float:
    """Their chance of finishing from the start line, at a steady pace."""
    race, allowed = replace(lobby, round=1, tailwind=tailwind), _WORK / len(lobby.field)
    steady = Situation.of(race, runner.starting_at(0)).at_a_steady_pace()
    if work.of_one_pass([steady], allowed) is not None:
        return planned(steady, _NEGLIGIBLE).finish
    return sample([steady], work.samples_for([steady], allowed))[0].finish
