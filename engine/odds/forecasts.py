"""What the odds of any game answer. These values cross between processes, so they are plain and small."""

from collections.abc import Mapping

from msgspec import Struct


class Chance(Struct, frozen=True):
    win: float  # first place alone
    tie: float  # first place shared
    finish: float

    @property
    def first(self) -> float:
        return self.win + self.tie


class Reachable(Struct, frozen=True):
    """What is left to play for, for an entrant who cannot win."""

    place: int  # the best that they can still take
    chances: Mapping[str, float]  # of that place or a better one, after each option


class Forecast(Struct, frozen=True, kw_only=True):
    chances: Mapping[str, Chance]  # by entrant, withdrawn ones left out
    rounds: float  # the round in which the whole race can be expected to end
    samples: int | None = None  # set when these are estimates
    together: float | None = None  # in a game with sides: the chance that all of those fleeing get away
    none_escape: float | None = None  # and that none does
    caught_now: Mapping[str, float] = {}  # for each of them, of being caught in the round under way
    # The rest is by the id of a decision. Autopilot's option, for those where it is at hand:
    best: Mapping[str, str] = {}
    # For each open decision of an advised entrant, the chance of first place after each option:
    advice: Mapping[str, Mapping[str, float]] = {}
    advice_together: Mapping[str, Mapping[str, float]] = {}  # likewise, of `together`
    reachable: Mapping[str, Reachable] = {}  # likewise, where first place is out of reach


class Fix(Struct, frozen=True):
    """A change to the course that has been computed to make it finishable."""

    label: str  # fits a button
    adjustables: tuple[tuple[str, int], ...]  # the course's adjustables, and what to set them to


class CourseCheck(Struct, frozen=True):
    forecast: Forecast
    warning: str = ""  # plain text; empty if the race is likely neither to stall nor to drag
    fixes: tuple[Fix, ...] = ()
