"""What the odds need from each game."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol, TypeVar

from engine.actions import Action
from engine.odds.budget import Effort
from engine.odds.forecasts import Fix, Forecast
from engine.state import RaceState

S_contra = TypeVar("S_contra", bound=RaceState, contravariant=True)


class Pace(NamedTuple):
    """A course's yardsticks, in expected rounds."""

    brisk: float  # a fix must reach this
    drags_after: float


class Oddsmaker(Protocol[S_contra]):
    """Every race given here is the public one."""

    def forecast(
        self, race: S_contra, autopilot: Collection[str], advise: Collection[str], effort: Effort
    ) -> Forecast:
        """For a race that has entrants and is not over."""

    def even_rival(self, race: S_contra) -> Action: ...

    def pace(self, lobby: S_contra) -> Pace: ...

    def remedies(self, lobby: S_contra) -> Sequence[Sequence[Fix]]:
        """Ways to ease the course, the most welcome first. Each lists its settings, mildest first."""

    def glance(self, lobby: S_contra) -> tuple[float, float]:
        """A quick estimate of the lowest chance of finishing, and of the rounds. It may cut a drag short."""
