"""Times as they are reported."""

from collections.abc import Iterable


def milliseconds(seconds: Iterable[float], percentile: float = 50) -> float | None:
    if not (ordered := sorted(seconds)):
        return None
    return round(1000 * ordered[min(int(len(ordered) * percentile / 100), len(ordered) - 1)], 2)
