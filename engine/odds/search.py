"""Finding the setting that fits a lobby in few tries, as each try is a forecast."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from statistics import NormalDist


def first_that(settings: Sequence[int], likely: int, will_do: Callable[[int], bool]) -> int:
    """The first of `settings` that will do, as all after it will, or else the last. It is near `likely`."""
    at, last = settings.index(likely) if likely in settings else 0, len(settings) - 1
    if will_do(settings[at]):
        if at == 0 or not will_do(settings[at - 1]):
            return settings[at]
        return settings[bisect_left(settings, True, 0, at - 1, key=will_do)]
    if at < last and will_do(settings[at + 1]):
        return settings[at + 1]
    return settings[bisect_left(settings, True, min(at + 2, last), last, key=will_do)]


def deviations(chance: float) -> float:
    """A chance in standard deviations, in which it rises with most settings in nearly a straight line."""
    return NormalDist().inv_cdf(min(max(chance, 0.001), 0.999))
