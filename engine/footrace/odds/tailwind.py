"""The least tailwind with which everyone is all but sure to finish."""

from collections.abc import Sequence
from functools import partial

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


def least(lobby: OnFoot, runners: Sequence[Runner]) -> int:
    """The strongest, if none will do."""
    tailwind, calm = TAILWINDS[0], replace(lobby, tailwind=0)
    # Slowest first, so that each of the rest takes one try.
    for tried, runner in enumerate(sorted(runners, key=lambda each: mean_move(calm, each.athlete))):
        is_enough = partial(_is_sure_to_finish, lobby, runner)
        tailwind = first_that(range(tailwind, TAILWINDS[1] + 1), tailwind if tried else _USUAL, is_enough)
    return tailwind


def _is_sure_to_finish(lobby: OnFoot, runner: Runner, tailwind: int) -> bool:
    return finishing(lobby, runner, tailwind) >= SURE_TO_FINISH


def finishing(lobby: OnFoot, runner: Runner, tailwind: int) -> float:
    """Their chance of finishing from the start line, at a steady pace."""
    race, allowed = replace(lobby, round=1, tailwind=tailwind), _WORK / len(lobby.field)
    steady = Situation.of(race, runner.starting_at(0)).at_a_steady_pace()
    if work.of_one_pass([steady], allowed) is not None:
        return planned(steady, _NEGLIGIBLE).finish
    return sample([steady], work.samples_for([steady], allowed))[0].finish
