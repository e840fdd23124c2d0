"""A race as it unfolded: what the chart, the replay and the recap are made from."""

import bisect
from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine import games
from engine.race import Events, RaceState


class Moment(Struct, frozen=True):
    state: games.State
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
    """The history up to the moment at which first place was decided."""
    decided = bisect.bisect_left(history, True, key=lambda moment: bool(games.winners(moment.state)))
    return history[: decided + 1]


def ranks(state: RaceState) -> dict[str, int]:
    """Each entrant's place, or the one they would take as things stand. The disqualified have none."""
    ranked: dict[str, int] = {}
    first_at: dict[int, int] = {}
    for rank, entrant in enumerate(games.standings(state), 1):
        if entrant.status != "disqualified":
            ranked[entrant.id] = entrant.place or first_at.setdefault(entrant.progress, rank)
    return ranked


def swing(before: Mapping[str, float], after: Mapping[str, float]) -> float:
    """The most that anyone's chance moved."""
    return max((abs(after[entrant] - before[entrant]) for entrant in after.keys() & before), default=0)
