"""Whether everyone gets to run in a relay, for the `table` benchmark."""

from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from statistics import mean

from engine.events import Event, Won
from engine.relay.events import LegBegan, Relieved
from engine.relay.state import Relay


def everyone_held_the_baton(
    lobby: Relay, players: Collection[str], races: Iterable[Sequence[tuple[int, Event]]]
) -> float:
    """The share of these races in which each of `players` had held the baton before first place was decided.

    A race is its events from the start, each with its round.
    """
    lead_offs = {team.holder.id for team in lobby.field}

    def holders(race: Sequence[tuple[int, Event]]) -> set[str]:
        undecided = takewhile(lambda event: not isinstance(event, Won), (event for _, event in race))
        return lead_offs | {event.runner for event in undecided if isinstance(event, LegBegan | Relieved)}

    return mean(holders(race).issuperset(players) for race in races)
