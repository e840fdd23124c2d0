"""Remembers answers about recent states. A click asks the same few questions of one state many times."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

from engine.state import RaceState

T = TypeVar("T")

STATES_REMEMBERED = 128


class _Same:
    """Equal only for the very same state, as comparing or hashing one would cost more than most answers."""

    __slots__ = ("state",)

    def __init__(self, state: RaceState) -> None:
        self.state = state

    def __hash__(self) -> int:
        return id(self.state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.state is self.state


def per_state(question: Callable[[RaceState], T]) -> Callable[[RaceState], T]:
    """For a pure function of a state, whose answer nobody changes."""
    remembered = lru_cache(STATES_REMEMBERED)(lambda same: question(same.state))
    return wraps(question)(lambda state: remembered(_Same(state)))
