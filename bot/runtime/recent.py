"""A mapping that keeps only what was used most recently, so that memory stays flat."""

from collections import OrderedDict
from typing import Generic, TypeVar

V = TypeVar("V")

RACES_IN_MEMORY = 3000


class Recent(Generic[V]):
    """Values by the id of a race, a server or a person."""

    def __init__(self) -> None:
        self._values: OrderedDict[int, V] = OrderedDict()

    def get(self, race_id: int) -> V | None:
        if race_id in self._values:
            self._values.move_to_end(race_id)
        return self._values.get(race_id)

    def put(self, race_id: int, value: V) -> V:
        self._values[race_id] = value
        self._values.move_to_end(race_id)
        if len(self._values) > RACES_IN_MEMORY:
            self._values.popitem(last=False)
        return value

    def drop(self, race_id: int) -> V | None:
        return self._values.pop(race_id, None)
