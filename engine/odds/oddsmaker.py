"""What the odds need from each game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Generic, NamedTuple

from engine import queries
from engine.actions import Action
from engine.odds.budget import BOARD, Effort
from engine.odds.forecasts import Chance, Fix, Forecast
from engine.state import S


class RoundLimits(NamedTuple):
    """How many rounds a race on a course should be expected to take."""

    brisk: float  # a fix must reach this
    drags_after: float


class Oddsmaker(ABC, Generic[S]):
    """Every race given here is the public one."""

    @abstractmethod
    def forecast(self, race: S, advise: Collection[str], effort: Effort) -> Forecast:
        """The odds of a race that has entrants and is not over, with advice for the entrants named."""

    def choices(self, race: S) -> Mapping[str, str]:
        """Autopilot's option for each decision that is due, by its id. One left out takes its default."""
        return self.forecast(race, (), BOARD).best

    def outcome(self, state: S) -> Forecast:
        """The certainties of a race that is over, or that has nobody in it."""
        winners = queries.winners(state)
        chances = {
            entrant.id: Chance(
                win=float(winners == (entrant.id,)),
                tie=float(entrant.id in winners and len(winners) > 1),
                finish=float(entrant.status == "finished"),
            )
            for entrant in queries.standings(state)
        }
        return Forecast(chances=chances, rounds=state.round)

    def fit(self, lobby: S) -> Action | None:
        """The action that sets all that follows the field, or None if it would change nothing."""
        return None

    def warning(self, lobby: S) -> str | None:
        """What is wrong with a fitted lobby, if anything. None leaves that to the usual check."""
        return None

    def round_limits(self, lobby: S) -> RoundLimits:
        return RoundLimits(brisk=12, drags_after=20)

    def remedies(self, lobby: S) -> Sequence[Sequence[Fix]]:
        """Ways to ease the course, the most welcome first. Each lists its settings, mildest first."""
        return ()

    def glance(self, lobby: S) -> tuple[float, float]:
        """For a game with remedies: a quick estimate of the lowest chance of finishing, and the rounds."""
        raise NotImplementedError
