"""One runner on a track of their own: the exact spread of their results, and their best play."""

from collections.abc import Callable

import numpy as np

from engine.footrace.odds import backward
from engine.footrace.odds.choices import choice_table, pack, unpack
from engine.footrace.odds.forward import Spread, by_plan
from engine.footrace.odds.playbook import ChoiceTable
from engine.footrace.odds.prospect import finish_rank, spent_rank
from engine.footrace.odds.rolls import Reals
from engine.footrace.odds.track import Track
from engine.odds.budget import Budget
from engine.odds.comparison import Results, Worth, as_chance
from engine.state import LAST_ROUND

_SHORT_RACE = 25  # turns


def results(
    track: Track,
    budget: Budget,
    negligible: float,
    table: ChoiceTable | None = None,
    *,
    opening: bool | None = None,
) -> Results:
    """They follow the table while it lasts, then their plan. `opening` overrules both on the next turn."""
    (prospect,) = track.prospects
    spread, plan, (home, start, distance) = Spread(track, negligible), by_plan(track), track.finishes
    first_ranks, shift = finish_rank(0, start, distance), _rank_shifts(track)
    ranks, chances, running = [], [], [1.0]
    for turn in range(LAST_ROUND - prospect.round + 1):
        budget.spend(spread.work())
        pushes = unpack(table.rounds[turn])[None] if table and turn < len(table.rounds) else plan
        if not turn and opening is not None:
            pushes = np.full_like(plan, opening)
        # What is dropped adds up, so a long race drops less each round.
        spread.negligible = negligible * min(1, _SHORT_RACE / (turn + 1)) ** 2
        if finishes := spread.take_turn(pushes):
            kept = home[finishes.cells] & (finishes.chances[0] > spread.negligible / 1000)
            chances.append(finishes.chances[0][kept][::-1])
            ranks.append(first_ranks[finishes.cells][kept][::-1] + shift(turn))
        running += spread.running
        if not running[-1]:
            break
    spread.retire(0)
    running[-1] = 0
    last_rounds = np.zeros(LAST_ROUND + 1)
    last_rounds[prospect.round :][: len(running) - 1] = np.maximum(-np.diff(running), 0)
    stalls = np.flatnonzero(spread.spent[0])[::-1]
    every = np.concatenate([*chances, spread.spent[0, stalls]])
    return Results(
        np.concatenate([*ranks, spent_rank(track.yards[stalls])]),
        every,
        as_chance(every[: len(every) - len(stalls)].sum()),
        last_rounds,
    )


def best_play(track: Track, worth: Worth, budget: Budget) -> ChoiceTable:
    turns = backward.most_turns(track)
    budget.spend(backward.work(track, turns))
    home, start, distance = track.finishes
    ranks, shift = finish_rank(0, start, distance), _rank_shifts(track)

    def prizes(turn: int, spots: int) -> Reals:
        worths, finishing = np.zeros(home[:spots].shape), home[:spots]
        # Ranks are looked up more quickly in ascending order.
        worths[finishing] = worth.of(ranks[:spots][finishing][::-1] + shift(turn), finished=True)[::-1]
        return worths[None]

    stalled = worth.of(spent_rank(track.yards), finished=False)[None]
    gains = backward.gains(track, turns, prizes, stalled)
    rounds = [pack(each[0] > backward.too_close(track)) for each in gains]
    return choice_table(track, 0, rounds[::-1])


def _rank_shifts(track: Track) -> Callable[[int], int]:
    """What turns a rank in round 0 into one on a given turn. The GM may have moved the runner this round."""
    (prospect,) = track.prospects
    moved_back, nought = prospect.round_start - prospect.distance, finish_rank(0, 0, 0)
    return lambda turn: finish_rank(prospect.round + turn, 0 if turn else moved_back, 0) - nought
