"""Keeps a fault in one part of a board, a log or a result from costing the rest."""

import logging
from collections.abc import Callable
from typing import TypeVar

log = logging.getLogger(__name__)
T = TypeVar("T")
U = TypeVar("U")


def unless_faulty(make: Callable[[], T], instead: U) -> T | U:
    """Returns what `make` gives, or logs its fault and returns `instead`."""
    try:
        return make()
    except Exception:
        log.exception("A part of a race could not be shown")
        return instead
