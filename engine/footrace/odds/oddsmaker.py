"""The foot race's odds, behind the interface that every game has."""

from bisect import bisect_left
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from engine import queries
from engine.footrace import turn
from engine.footrace.fitting import Fit
from engine.footrace.odds import tailwind, work
from engine.footrace.odds.fit import fit
from engine.footrace.odds.forecast import FieldOdds
from engine.footrace.odds.sampler import sample
from engine.footrace.odds.situation import Situation
from engine.footrace.state import GOALS, SURE_TO_FINISH, TAILWINDS, FootRace
from engine.odds.budget import BOARD, Effort
from engine.odds.comparison import expected_rounds
from engine.odds.forecasts import Fix, Forecast
from engine.odds.oddsmaker import Oddsmaker, RoundLimits

_GOALS = (*range(300, 100, -25), *range(100, 50, -10), *range(50, GOALS[0] - 1, -5))
_MOST_NAMED = 4
_GLANCE_WORK = 1e7


class FootRaceOdds(Oddsmaker[FootRace]):
    def forecast(self, race: FootRace, advise: Collection[str], effort: Effort) -> Forecast:
        under_way = turn.start(race)[0] if race.phase == "lobby" else race
        return FieldOdds(under_way, effort).forecast(queries.decisions(race), advise)

    def choices(self, race: FootRace) -> dict[str, str]:
        due = [decision for decision in queries.due(race) if decision.advised]
        runners = (Situation.of(race, race.runner(decision.runner)) for decision in due)
        if work.of_best_play(runners, BOARD.autopilot) is None:
            return {}  # so a huge race need not size up its whole field on every turn
        return FieldOdds(race).choices(due)

    def fit(self, lobby: FootRace) -> Fit | None:
        return fit(lobby)

    def round_limits(self, lobby: FootRace) -> RoundLimits:
        # A long course is allowed the rounds that trained athletes would need, up to a point.
        return RoundLimits(
            brisk=min(max(lobby.goal / 13, 12), 20), drags_after=min(max(lobby.goal / 8, 20), 40)
        )

    def warning(self, lobby: FootRace) -> str | None:
        if not (lobby.fit_tailwind and lobby.fitted):
            return None
        short = sorted((c, lane) for lane, c in lobby.fitted.finish.items() if c < SURE_TO_FINISH)
        names = {runner.id: runner.name for runner in lobby.field}
        listed = [f"{names[lane]} {int(100 * chance)}%" for chance, lane in short if lane in names]
        if len(listed) > _MOST_NAMED:
            listed[_MOST_NAMED:] = [f"and {len(listed) - _MOST_NAMED} more"]
        cause = f"Even with the strongest tailwind, {TAILWINDS[1]}, this race may stall."
        return f"{cause} The chance of finishing: {', '.join(listed)}." if listed else ""

    def remedies(self, lobby: FootRace) -> Sequence[Sequence[Fix]]:
        goals, strongest = [goal for goal in _GOALS if goal < lobby.goal], TAILWINDS[1]
        if lobby.fit_tailwind:
            goals = goals[bisect_left(goals, True, key=lambda goal: _can_be_fitted(lobby, goal)) :]
        shorter = [Fix(f"Shorten to {goal} yd", (("goal", goal),)) for goal in goals]
        if lobby.fit_tailwind or lobby.tailwind == strongest:
            return (shorter,)
        stronger = range(lobby.tailwind + 1, strongest + 1)
        helped = [Fix(f"Set a tailwind of {each}", (("tailwind", each),)) for each in stronger]
        both = [
            Fix(f"Shorten to {goal} yd, tailwind {strongest}", (("goal", goal), ("tailwind", strongest)))
            for goal in goals
        ]
        return [*helped, *both], shorter

    def glance(self, lobby: FootRace) -> tuple[float, float]:
        race, _ = turn.start(lobby)
        runners = list({Situation.of(race, runner): None for runner in race.field})
        results = sample(runners, work.samples_for(runners, _GLANCE_WORK))
        return min(each.finish for each in results), expected_rounds([each.last_rounds for each in results])


def _can_be_fitted(lobby: FootRace, goal: int) -> bool:
    shorter = replace(lobby, goal=goal, hurdles=tuple(h for h in lobby.hurdles if h.yard < goal))
    runners = lobby.players or lobby.field
    return all(tailwind.finishing(shorter, runner, TAILWINDS[1]) >= SURE_TO_FINISH for runner in runners)


ODDSMAKER = FootRaceOdds()
