"""A race as it unfolded: what the chart, the replay and the recap are made from."""

import bisect
import heapq
import itertools
import time
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine import queries
from engine.odds.chances import forecast
from engine.state import Events, RaceState

FORECAST_SECONDS = 0.4  # of processor time, for a whole history


class Moment(Struct, frozen=True):
    state: RaceState
    events: Events = ()  # what led to this state
    chances: Mapping[str, float] | None = None  # each entrant's public chance of first place, if computed


History = Sequence[Moment]  # one for each step, from the Start on


def round_of(history: History, index: int) -> int:
    """The round in which a moment came about. A round's last step leaves the state in the next."""
    return history[max(index - 1, 0)].state.round


def round_ends(history: History) -> list[int]:
    """The indexes of the moments that close a round, the latest moment included."""
    last = len(history) - 1
    return [n for n in range(1, last + 1) if n == last or history[n].state.round != round_of(history, n)]


def contested(history: History) -> History:
    """The history up to the moment at which first place was decided, or to just before it was called off."""
    decided = bisect.bisect_left(history, True, key=lambda moment: bool(queries.winners(moment.state)))
    called_off = decided == len(history) > 1 and history[-1].state.ended_early
    return history[:-1] if called_off else history[: decided + 1]


def ranks(state: RaceState) -> dict[str, int]:
    """Each entrant's place, or the one they would take as things stand. The disqualified have none."""
    ranked: dict[str, int] = {}
    first_at: dict[int, int] = {}
    for rank, entrant in enumerate(queries.standings(state), 1):
        if entrant.status != "disqualified":
            ranked[entrant.id] = entrant.place or first_at.setdefault(entrant.progress, rank)
    return ranked


def swing(before: Mapping[str, float], after: Mapping[str, float]) -> float:
    """The most that anyone's chance moved."""
    return max((abs(after[entrant] - before[entrant]) for entrant in after.keys() & before), default=0)


def with_outcome(history: History) -> list[Moment]:
    """Gives certain chances to the moments from when first place was decided."""
    moments = list(history)
    last = len(contested(moments)) - 1
    if moments and (winners := queries.winners(moments[last].state)):
        settled = {e.id: float(e.id in winners) for e in queries.standings(moments[last].state)}
        moments[last:] = [replace(moment, chances=settled) for moment in moments[last:]]
    return moments


def with_chances(history: History, seconds: float = FORECAST_SECONDS) -> list[Moment]:
    """Fills in missing chances until the time is spent: first in wide gaps, and where the odds moved most."""
    deadline = time.thread_time() + seconds
    moments = with_outcome(history)
    if not moments:
        return moments
    last = len(contested(moments)) - 1
    gaps: list[tuple[float, int, int]] = []

    def fill(index: int) -> None:
        if moments[index].chances is None:
            moments[index] = replace(moments[index], chances=_chances(moments[index].state))

    def queue(start: int, end: int) -> None:
        if end - start > 1:
            moved = swing(moments[start].chances or {}, moments[end].chances or {})
            heapq.heappush(gaps, (-moved - 2 * (end - start) / last, start, end))

    fill(0)
    fill(last)
    for start, end in itertools.pairwise(n for n in range(last + 1) if moments[n].chances is not None):
        queue(start, end)
    while gaps and time.thread_time() < deadline:
        _, start, end = heapq.heappop(gaps)
        middle = (start + end) // 2
        fill(middle)
        queue(start, middle)
        queue(middle, end)
    return moments


def _chances(state: RaceState) -> dict[str, float]:
    return {entrant: chance.first for entrant, chance in forecast(queries.public(state)).chances.items()}
