"""The chase's odds, behind the interface that every game has.

A quarry's `win` is their chance of escape, and a pursuer's the share of the quarry who can be expected to be
caught. Nobody's `finish` is in doubt, as a chase does not stall.
"""

from collections.abc import Collection, Mapping, Sequence
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from engine import queries
from engine.chase import turn
from engine.chase.fitting import FitChase
from engine.chase.odds import gap
from engine.chase.odds.pursuit import BOARD_SAMPLES, PRECISE_SAMPLES, Pursuit
from engine.chase.state import Chase
from engine.decisions import Decision
from engine.odds.budget import PRECISE, Effort
from engine.odds.comparison import Bools
from engine.odds.forecasts import Chance, Forecast
from engine.odds.oddsmaker import Oddsmaker, RoundLimits


class ChaseOdds(Oddsmaker[Chase]):
    def forecast(self, race: Chase, advise: Collection[str], effort: Effort) -> Forecast:
        decisions = queries.decisions(race)
        if race.phase == "lobby" and race.on_side("quarry") and race.pursuers():
            race, _ = turn.start(race)
        if race.phase != "running":
            return self.outcome(race)
        pursuit, samples = Pursuit(race), PRECISE_SAMPLES if effort == PRECISE else BOARD_SAMPLES
        fates, advice, advice_together = pursuit.fates(samples), {}, {}
        advised = [decision for decision in decisions if decision.runner in advise]
        for decision in advised:
            escaped = pursuit.after_each_option(decision, samples).escaped
            options = {o.id: _figures(race, each) for o, each in zip(decision.options, escaped, strict=True)}
            advice[decision.id] = {key: each.chances[decision.runner].win for key, each in options.items()}
            if decision.runner in race.quarry and len(race.on_side("quarry")) > 1:
                advice_together[decision.id] = {key: each.together or 0 for key, each in options.items()}
        lanes = (runner.id for runner in race.at_large())
        return replace(
            _figures(race, fates.escaped[0]),
            rounds=float(fates.rounds[0]),
            samples=samples,
            caught_now=dict(zip(lanes, fates.caught_now[0].tolist(), strict=True)),
            best=_best(pursuit, advised),
            advice=advice,
            advice_together=advice_together,
        )

    def choices(self, race: Chase) -> Mapping[str, str]:
        return _best(Pursuit(race), queries.due(race))

    def outcome(self, state: Chase) -> Forecast:
        return _figures(state, np.ones((len(state.at_large()), 1), bool))

    def fit(self, lobby: Chase) -> FitChase | None:
        return gap.fit(lobby)

    def round_limits(self, lobby: Chase) -> RoundLimits:
        return RoundLimits(brisk=12, drags_after=min(max(lobby.goal / 8, 20), 40))


def _best(pursuit: Pursuit, decisions: Sequence[Decision]) -> dict[str, str]:
    return {decision.id: pursuit.best_option(decision) for decision in decisions if decision.advised}


def _figures(chase: Chase, escaped: Bools) -> Forecast:
    """`escaped` is by quarry at large, and sample. The rest of the quarry have met their fate."""
    quarry = chase.on_side("quarry")
    escapes = {runner.id: float(runner.status == "escaped") for runner in quarry}
    escapes |= {r.id: float(own.mean()) for r, own in zip(chase.at_large(), escaped, strict=True)}
    caught, fates = 1 - fmean(escapes.values() or [1]), {runner.status for runner in quarry}
    return Forecast(
        chances={each.id: Chance(escapes.get(each.id, caught), 0, 1) for each in queries.standings(chase)},
        rounds=chase.round,
        together=0 if "caught" in fates else float(escaped.all(axis=0).mean()),
        none_escape=0 if "escaped" in fates else float((~escaped).all(axis=0).mean()),
    )


ODDSMAKER = ChaseOdds()
