"""A race as it unfolded: what the chart, the replay and the recap are made from."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.games import State
from engine.race import Events


class Moment(Struct, frozen=True):
    state: State
    events: Events = ()  # what led to this state
    chances: Mapping[str, float] | None = None  # each entrant's public chance of first place, if computed


History = Sequence[Moment]  # one for each step, from the Start on
