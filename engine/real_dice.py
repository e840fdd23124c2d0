"""The d20s that a player with real dice may type for a turn, each bound to the roll that it was typed for."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.dice import queue_name
from engine.errors import BadInput

Results = Mapping[str, tuple[int, ...]]


class RealRoll(Struct, frozen=True):
    purpose: str
    name: str  # what the player knows it as
    places: tuple[str, ...] = ("",)  # it takes a die for each, which serves only the roll that is `at` it
    goes_with: str = ""  # the purpose of the other die of a pair, as with advantage

    @property
    def queues(self) -> list[str]:
        return [queue_name(self.purpose, place) for place in self.places]

    def typed_in(self, bound: Results) -> list[int]:
        return [result for queue in self.queues for result in bound.get(queue, ())]


def bind(rolls: Sequence[RealRoll], typed: Results, earlier: Results) -> dict[str, tuple[int, ...]]:
    """Turns results by purpose into queues for QueuedDice. Those typed `earlier` for other rolls stay."""
    if typed.keys() - {roll.purpose for roll in rolls}:
        raise BadInput("This turn's rolls have changed since that form opened. Tap your choice again.")
    asked = {queue for roll in rolls for queue in (roll.purpose, *roll.queues)}
    bound = {queue: results for queue, results in earlier.items() if queue not in asked}
    for roll in rolls:
        results, most = typed.get(roll.purpose, ()), len(roll.places)
        if len(results) > most:
            takes = "one d20" if most == 1 else f"at most {most} d20s"
            raise BadInput(f"{roll.name} takes {takes}, and you typed {len(results)} numbers.")
        if roll.goes_with and bool(results) != (roll.goes_with in typed):
            raise BadInput(f"With {roll.name.lower()} you roll two d20s. Type both, or neither.")
        bound |= {queue: (result,) for queue, result in zip(roll.queues, results, strict=False)}
    return bound
