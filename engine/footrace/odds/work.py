"""What following a runner will cost, in the units of `Budget`. It is judged before any work is done."""

from collections.abc import Iterable
from functools import lru_cache

from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.moves import PASS, yards_moved
from engine.footrace.odds.sampler import MOST_SAMPLES
from engine.footrace.odds.situation import Situation
from engine.footrace.odds.turn_table import FACES, table_for

FEWEST_SAMPLES = 100
_BEST_PLAY_PASSES = 3  # the best play and its results cost about this many passes under a plan


def of_one_pass(runners: Iterable[Situation], most: float) -> float | None:
    """The work of one pass of the solver for each of them, or None if it is more than `most`."""
    total = 0.0
    for runner in dict.fromkeys(runners):
        if (total := total + _one_pass(runner)) > most:
            return None
    return total


def of_best_play(runners: Iterable[Situation], most: float) -> float | None:
    """The work of finding and following each one's best play, or None if it is more than `most`."""
    one_pass = of_one_pass(runners, most / _BEST_PLAY_PASSES)
    return one_pass and one_pass * _BEST_PLAY_PASSES


def samples_for(runners: Iterable[Situation], work: float) -> int:
    """How many copies of each the sampler can follow with this much work."""
    each = sum(100 * _usual_turns(runner) + 60 * len(runner.hurdles) for runner in runners)
    return min(max(int(work / each) // FEWEST_SAMPLES, 1) * FEWEST_SAMPLES, MOST_SAMPLES)


@lru_cache(1024)
def _one_pass(runner: Situation) -> float:
    table, turns = table_for(runner), min(1.5 * _usual_turns(runner) + 3, runner.turns_left)
    yards = runner.goal - runner.distance + table.longest * (1 + len(runner.hurdles))
    return turns * (130_000 + 7 * len(table.penalty) * yards + 20 * table.longest**2)


@lru_cache(1024)
def _usual_turns(runner: Situation) -> float:
    """Roughly the turns that they take to finish or be spent, at a steady pace."""
    turns, to_go, penalty = (
        1.0 + len(runner.hurdles) / 2,
        float(runner.goal - runner.distance),
        runner.penalty,
    )
    while (
        to_go > 0 and turns < runner.turns_left and not rule.is_spent(runner.move_bonus, penalty, runner.jog)
    ):
        totals = rule.check_total(FACES, runner.move_bonus, penalty)
        pace = yards_moved(totals, PASS.stride, winded=False, jog=runner.jog).sum() / D20
        tiring = rule.tires(rule.check_total(FACES, runner.endurance_bonus, penalty)).sum() / D20
        if tiring * to_go <= pace or pace == runner.jog:  # they get there before they are any slower
            return min(turns + float(to_go / pace), runner.turns_left)
        turns, to_go, penalty = turns + 1 / tiring, to_go - pace / tiring, penalty + rule.TIRING_COST
    return max(min(turns, runner.turns_left), 1)
