"""The best place that a runner who cannot win can still take."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.odds.comparison import Floats, Ints, Results, as_chance
from engine.odds.forecasts import Reachable

OUT_OF_REACH = 5e-4  # a chance that would be shown as 0.0%


def reachable(options: Mapping[str, Results], rivals: Sequence[Results]) -> Reachable:
    """`options` are the runner's results after each choice."""
    ahead = [_better_than(each) for each in rivals]
    by_option = {option: _place_or_better(results, ahead) for option, results in options.items()}
    beaten_by = int(np.argmax(np.max(list(by_option.values()), axis=0) >= OUT_OF_REACH))
    return Reachable(
        beaten_by + 1, {option: as_chance(each[beaten_by]) for option, each in by_option.items()}
    )


def _better_than(results: Results) -> tuple[Ints, Floats]:
    """The ranks in order, and the chance of a result better than each, and then of any."""
    order = results.ranks.argsort(kind="stable")
    return results.ranks[order], np.append(0, results.chances[order].cumsum())


def _place_or_better(results: Results, rivals: Sequence[tuple[Ints, Floats]]) -> Floats:
    """By number of rivals: the chance that no more than that many do better."""
    counts = np.zeros((len(rivals) + 1, len(results.ranks)))  # by that number, and the runner's own result
    counts[0] = results.chances
    for seen, (ranks, chances) in enumerate(rivals, 1):
        overtaken = counts[:seen] * chances[ranks.searchsorted(results.ranks)]
        counts[:seen] -= overtaken
        counts[1 : seen + 1] += overtaken
    return np.asarray(counts.sum(axis=1).cumsum())
