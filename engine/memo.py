"""Remembers answers about recent values. A click asks the same few questions of one state many times."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

Q = TypeVar("Q")
T = TypeVar("T")

REMEMBERED = 1024


def by_identity(question: Callable[[Q], T]) -> Callable[[Q], T]:
    """For a pure function of an immutable value that costs more to hash."""
    answers = OrderedDict[int, tuple[Q, T]]()  # holding the value keeps its id from being used again

    @wraps(question)
    def remembering(value: Q) -> T:
        if known := answers.get(id(value)):
            return known[1]
        if len(answers) >= REMEMBERED:
            answers.popitem(last=False)
        answer = question(value)
        answers[id(value)] = value, answer
        return answer

    return remembering
