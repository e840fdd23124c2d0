"""The foot race's odds, behind the interface that both games share."""

from collections.abc import Collection, Sequence

from engine import names
from engine.actions import Enter
from engine.footrace import turn
from engine.footrace.fitting import Fit
from engine.footrace.odds import whole_race as whole_race
from engine.footrace.odds.fit import fit
from engine.footrace.odds.prospect import prospects_of
from engine.footrace.odds.sampled import sample_plans
from engine.footrace.ready_made import all_rounder
from engine.footrace.state import GOALS, FootRace
from engine.odds.budget import Effort
from engine.odds.comparison import Results, expected_rounds
from engine.odds.forecasts import Fix, Forecast
from engine.odds.oddsmaker import Oddsmaker, Pace
from engine.state import LAST_ROUND

_GOALS = (*range(300, 100, -25), *range(100, 50, -10), *range(50, GOALS[0] - 1, -5))
_JOGS = range(1, 21)
_BRISK_JOG = 10
_GLANCE_ROUNDS = 40
_GLANCE_WORK = 1e7


class FootRaceOdds(Oddsmaker[FootRace]):
    def forecast(
        self, race: FootRace, autopilot: Collection[str], advise: Collection[str], effort: Effort
    ) -> Forecast:
        return whole_race.forecast(race, autopilot, advise, effort)

    def even_rival(self, race: FootRace) -> Enter:
        return Enter(all_rounder(names.free_name(runner.name for runner in race.runners)), matched=True)

    def fit(self, lobby: FootRace) -> Fit | None:
        return fit(lobby)

    def pace(self, lobby: FootRace) -> Pace:
        # A long course is allowed the rounds that trained athletes would need, up to a point.
        return Pace(brisk=min(max(lobby.goal / 13, 12), 20), drags_after=min(max(lobby.goal / 8, 20), 40))

    def remedies(self, lobby: FootRace) -> Sequence[Sequence[Fix]]:
        goals = [goal for goal in _GOALS if goal < lobby.goal]
        jog = max(lobby.jog, _BRISK_JOG)
        return (
            [
                Fix(f"Jog at least {yards} yd a turn", (("jog", yards),))
                for yards in _JOGS
                if yards > lobby.jog
            ],
            [Fix(f"Shorten to {goal} yd", (("goal", goal),)) for goal in goals],
            [
                Fix(f"Shorten to {goal} yd, jog {jog}", (("goal", goal), ("jog", jog)))
                for goal in goals
                if jog > lobby.jog
            ],
        )

    def glance(self, lobby: FootRace) -> tuple[float, float]:
        results = _estimate(lobby, _GLANCE_WORK, _GLANCE_ROUNDS)
        return min(each.finish for each in results), expected_rounds([each.last_rounds for each in results])


def _estimate(lobby: FootRace, work: float, last_round: int = LAST_ROUND) -> list[Results]:
    race, _ = turn.start(lobby)
    prospects = prospects_of(race)
    planned, _ = sample_plans(prospects.values(), work, last_round)
    return list(whole_race.line_up(race, prospects, planned).values())


ODDSMAKER = FootRaceOdds()
