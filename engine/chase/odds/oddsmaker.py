"""The chase's odds, behind the interface that every game has.

A quarry's `win` is their chance of escape, and a pursuer's the share of the quarry who can be expected to be
caught. Nobody's `finish` is in doubt, as a chase does not stall.
"""

from collections.abc import Collection, Mapping
from statistics import fmean

from engine import queries
from engine.chase import turn
from engine.chase.fitting import FitChase
from engine.chase.odds import gap
from engine.chase.odds.paths import MOST_SAMPLES
from engine.chase.odds.playbook import ChasePlaybook
from engine.chase.odds.pursuit import Pursuit
from engine.chase.state import Chase
from engine.decisions import Decision
from engine.footrace.turn import PUSH
from engine.odds.budget import BOARD, PRECISE, Effort
from engine.odds.forecasts import Chance, Forecast
from engine.odds.oddsmaker import Oddsmaker, RoundLimits

# The samples behind the chances, for a standard error of at most 1 point or 0.36, and behind each plan tried.
BOARD_SAMPLES, BOARD_TRIALS = 2500, 260
PRECISE_SAMPLES, PRECISE_TRIALS = MOST_SAMPLES, 2000


class ChaseOdds(Oddsmaker[Chase]):
    def forecast(self, race: Chase, advise: Collection[str], effort: Effort) -> Forecast:
        if race.phase == "lobby" and race.on_side("quarry") and race.pursuers():
            race, _ = turn.start(race)
        if race.phase != "running" or not race.pursuers():
            return self.outcome(race)
        pursuit = _pursuit(race, [runner.id for runner in race.field], effort)
        opens_in = {runner.id: max(race.round, runner.last_round + 1) for runner in race.field}
        asked = queries.decisions(race)
        playbook = ChasePlaybook(
            {lane: (opens_in[lane], plan) for lane, plan in pursuit.plans.items() if lane in opens_in}
        )
        return Forecast(
            chances=_chances(race, pursuit.escapes),
            rounds=race.round - 1 + pursuit.rounds_left(),
            best={
                d.id: option for d in asked if d.due and d.advised and (option := playbook.choose(race, d))
            },
            advice={
                decision.id: _advice(pursuit, decision) for decision in asked if decision.runner in advise
            },
            samples=pursuit.samples,
        )

    def outcome(self, state: Chase) -> Forecast:
        unopposed = {runner.id: 1.0 for runner in state.at_large()}
        return Forecast(chances=_chances(state, unopposed), rounds=state.round)

    def fit(self, lobby: Chase) -> FitChase | None:
        return gap.fit(lobby, lambda chase: _pursuit(chase, [runner.id for runner in chase.field], BOARD))

    def round_limits(self, lobby: Chase) -> RoundLimits:
        return RoundLimits(brisk=12, drags_after=min(max(lobby.goal / 8, 20), 40))


def _pursuit(chase: Chase, autopilot: Collection[str], effort: Effort) -> Pursuit:
    if effort == PRECISE:
        return Pursuit(chase, autopilot, PRECISE_SAMPLES, PRECISE_TRIALS, fine=True)
    return Pursuit(chase, autopilot, BOARD_SAMPLES, BOARD_TRIALS, fine=False)


def _chances(chase: Chase, at_large: Mapping[str, float]) -> dict[str, Chance]:
    escapes = {r.id: at_large.get(r.id, float(r.status == "escaped")) for r in chase.on_side("quarry")}
    caught = 1 - fmean(escapes.values() or [1])
    return {
        runner.id: Chance(escapes.get(runner.id, caught), 0, 1)
        for runner in (*chase.field, *chase.live_hazards)
    }


def _advice(pursuit: Pursuit, decision: Decision) -> dict[str, float]:
    """Each option, followed by whichever plan then serves the runner best."""
    runner = pursuit.chase.runner(decision.runner)
    fleeing = pursuit.paths
    best: dict[str, float] = {}
    for plan in pursuit.candidates(runner):
        if runner.id in fleeing:
            worth = pursuit.escape(pursuit.path(runner, plan))
        else:
            front = pursuit.front_with(runner, plan)
            escapes = {lane: pursuit.escape(path, front) for lane, path in fleeing.items()}
            worth = _chances(pursuit.chase, escapes)[runner.id].win
        option = next(each.id for each in decision.options if (each.id == PUSH) == plan.opening)
        best[option] = max(best.get(option, 0), worth)
    return {each.id: best.get(each.id, 0) for each in decision.options}


ODDSMAKER = ChaseOdds()
