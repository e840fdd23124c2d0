"""The relay's odds, behind the interface that all games share."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from engine.actions import Action
from engine.odds.budget import BOARD, Effort
from engine.odds.forecasts import Fix, Forecast
from engine.odds.oddsmaker import Oddsmaker, RoundLimits
from engine.relay.odds import fit, forecast
from engine.relay.odds.field_odds import FieldOdds
from engine.relay.odds.model import Model
from engine.relay.odds.policy import FOLLOWING_PLANS
from engine.relay.odds.sampled import rough_turns
from engine.relay.odds.start import lined_up
from engine.relay.state import Relay

_LOWEST_DC = 5
_EASY_DC = 10
_LENGTHS = (50, 40, 30, 20, 16, 12, 10, 8, 6, 5, 4, 3, 2)
_LONGEST_RACE = 75  # rounds: ten legs of the default course fit within it
_GLANCE = replace(BOARD, plans=BOARD.plans / 10, sampling=BOARD.sampling / 10)


class RelayOdds(Oddsmaker[Relay]):
    def forecast(self, race: Relay, advise: Collection[str], effort: Effort) -> Forecast:
        return forecast.forecast(race, advise, effort)

    def choices(self, race: Relay) -> Mapping[str, str]:
        return forecast.choices(FieldOdds(race, BOARD))

    def fit(self, lobby: Relay) -> Action | None:
        return fit.fit(lobby)

    def round_limits(self, lobby: Relay) -> RoundLimits:
        # About a third more than a field of trained athletes needs at the usual DC.
        rounds = 5 + sum(0.75 * leg.progress + 0.7 for leg in lobby.legs)
        drags_after = min(max(rounds, 16), _LONGEST_RACE)
        return RoundLimits(brisk=0.8 * drags_after, drags_after=drags_after)

    def remedies(self, lobby: Relay) -> Sequence[Sequence[Fix]]:
        longest, easy = max(leg.progress for leg in lobby.legs), min(lobby.dc, _EASY_DC)
        shorter = [
            Fix(f"Shorten legs to {length}", (("longest_leg", length),))
            for length in _LENGTHS
            if length < longest
        ]
        risky = lobby.bad_exchange == "disqualify"
        return (
            [Fix(f"Lower the DC to {dc}", (("dc", dc),)) for dc in range(lobby.dc - 1, _LOWEST_DC - 1, -1)],
            shorter,
            [
                Fix(f"Lower the exchange DC to {dc}", (("exchange_dc", dc),))
                for dc in range(lobby.exchange_dc - 1, _LOWEST_DC - 1, -1)
                if risky
            ],
            [
                Fix(f"{fix.label}, DC {easy}", (*fix.adjustables, ("dc", easy)))
                for fix in shorter
                if easy < lobby.dc
            ],
        )

    def glance(self, lobby: Relay) -> tuple[float, float]:
        race = lined_up(lobby)
        if (turns := rough_turns(Model(race)).max()) > 2 * self.round_limits(lobby).brisk:
            return 0, turns
        chances, rounds, _ = FieldOdds(race, _GLANCE).chances(FOLLOWING_PLANS)
        return min(chance.finish for chance in chances.values()), rounds


ODDSMAKER = RelayOdds()
