"""The odds and advice for a whole foot race."""

from collections.abc import Collection, Mapping
from contextlib import suppress

import numpy as np

from engine import queries
from engine.decisions import Decision
from engine.footrace import turn
from engine.footrace.odds import backward, forward
from engine.footrace.odds.playbook import ChoiceTable, FootRacePlaybook
from engine.footrace.odds.prospect import Prospect, finish_rank, prospects_of, round_of, spent_rank
from engine.footrace.odds.sampled import Trial, sample, sample_plans
from engine.footrace.odds.track import Track
from engine.footrace.state import FootRace, Runner
from engine.odds.budget import Budget, Effort, OverBudgetError
from engine.odds.comparison import Comparison, Results, ending_in, expected_rounds
from engine.odds.forecasts import Chance, Forecast
from engine.state import LAST_ROUND


def forecast(race: FootRace, autopilot: Collection[str], advise: Collection[str], effort: Effort) -> Forecast:
    """`race` is public, has a field, and is not over."""
    decisions = [decision for decision in queries.decisions(race) if decision.entrant in advise]
    if race.phase == "lobby":
        race, _ = turn.start(race)
    odds = _Odds(race, effort)
    odds.put_on_autopilot(
        [runner for runner in race.field if runner.id in autopilot and runner.push_within is None]
    )
    chances = odds.chances()
    rounds = expected_rounds([results.last_rounds for results in odds.results.values()])
    advice = odds.advise([runner for runner in race.field if runner.id in advise], decisions)
    return Forecast(
        chances=chances,
        rounds=rounds,
        playbook=FootRacePlaybook(odds.tables),
        advice=advice,
        samples=odds.samples,
    )


class _Odds:
    """Starts with everyone following their plan, the field that the best play is worked out against."""

    def __init__(self, race: FootRace, effort: Effort) -> None:
        self._effort = effort
        self._lanes = {runner.id: lane for lane, runner in enumerate(race.field)}
        self._prospects = prospects_of(race)
        self._best: dict[Prospect, ChoiceTable] = {}
        self._best_results: dict[Prospect, Results] = {}  # under the best play
        self._track: Track | None = None
        self._room = effort.most_results
        self.samples: int | None = None
        self.tables: dict[str, ChoiceTable | None] = {}
        planned = self._follow_plans(list(dict.fromkeys(self._prospects.values())))
        self.results = line_up(race, self._prospects, planned)
        self._field = self._planned = Comparison(list(self.results.values()))

    def _follow_plans(self, prospects: list[Prospect]) -> Mapping[Prospect, Results]:
        budget, planned = Budget(self._effort.plans), {}
        try:
            for prospect in prospects:
                track = self._lay(prospect, budget)
                results = forward.run(track, forward.by_plan(track), budget, self._effort.negligible)
                planned[prospect] = self._keep(results)
        except OverBudgetError:
            planned, self.samples = sample_plans(prospects, self._effort.sampling)
        return planned

    def put_on_autopilot(self, runners: list[Runner]) -> None:
        """Puts these runners on autopilot."""
        budget, self._room = Budget(0 if self.samples else self._effort.autopilot), self._effort.most_results
        for runner in runners:
            self.tables[runner.id] = None
            if runner.id in self._prospects:
                with suppress(OverBudgetError):
                    table = self._best_play(runner.id, budget)
                    if table.prospect not in self._best_results:
                        self._best_results[table.prospect] = self._keep(self._play(table, budget))
                    self.results[runner.id], self.tables[runner.id] = (
                        self._best_results[table.prospect],
                        table,
                    )
        if any(self.tables.values()):
            self._field = Comparison(list(self.results.values()))

    def chances(self) -> dict[str, Chance]:
        return {
            runner: Chance(*self._field.first_place(self._lanes[runner], results), results.finish)
            for runner, results in self.results.items()
        }

    def advise(self, runners: list[Runner], decisions: list[Decision]) -> dict[str, dict[str, float]]:
        budget = Budget(0 if self.samples else self._effort.advice)
        open_to = {decision.entrant: decision for decision in decisions}
        advice, to_sample = {}, []
        for runner in runners:
            decision = open_to.get(runner.id)
            try:
                if runner.id not in self.tables:
                    self.tables[runner.id] = None
                    if runner.id in self._prospects:
                        self.tables[runner.id] = self._best_play(runner.id, budget)
                if decision:
                    advice[decision.id] = self._weigh(decision, budget)
            except OverBudgetError:
                to_sample += [decision] if decision else []
        return advice | self._weigh_by_sampling(to_sample)

    def _weigh(self, decision: Decision, budget: Budget) -> dict[str, float]:
        runner, table = decision.entrant, self.tables[decision.entrant]
        if table is None:
            raise OverBudgetError
        # Once a rival has surely finished, nothing that follows can be first.
        hopeless = self._field.hopeless_from(self._lanes[runner], self._effort.negligible)
        until = min(round_of(hopeless), LAST_ROUND)
        best_results, chances = self._best_results.get(table.prospect), {}
        for option in decision.options:
            pushing = option.id == turn.PUSH
            same = best_results if pushing == table.opens_with_a_push else None
            chances[option.id] = self._first(runner, same or self._play(table, budget, pushing, until))
        return chances

    def _weigh_by_sampling(self, decisions: list[Decision]) -> dict[str, dict[str, float]]:
        trials: list[Trial] = [
            (self._prospects[d.entrant], option.id == turn.PUSH) for d in decisions for option in d.options
        ]
        results = iter(sample(trials, self._effort.sampling / 2)[0])
        return {
            d.id: {each.id: self._first(d.entrant, next(results)) for each in d.options} for d in decisions
        }

    def _first(self, runner: str, results: Results) -> float:
        return sum(self._field.first_place(self._lanes[runner], results))

    def _best_play(self, runner: str, budget: Budget) -> ChoiceTable:
        prospect = self._prospects[runner]
        if prospect not in self._best:
            track = self._lay(prospect, budget)
            self._best[prospect] = backward.best_play(track, self._planned.worth(self._lanes[runner]), budget)
        return self._best[prospect]

    def _play(
        self, table: ChoiceTable, budget: Budget, opening: bool | None = None, until: int = LAST_ROUND
    ) -> Results:
        track = self._lay(table.prospect, budget)
        policy = backward.by_table(track, table)
        return forward.run(track, policy, budget, self._effort.negligible, opening=opening, until=until)

    def _lay(self, prospect: Prospect, budget: Budget) -> Track:
        """Only the latest track is kept, as one with many hurdles takes megabytes."""
        if self._track is None or self._track.prospect != prospect:
            track = Track(prospect)
            budget.spend(track.setup_work)
            self._track = track
        return self._track

    def _keep(self, results: Results) -> Results:
        self._room -= len(results.ranks)
        if self._room < 0:
            raise OverBudgetError
        return results


def line_up(
    race: FootRace, prospects: Mapping[str, Prospect], results: Mapping[Prospect, Results]
) -> dict[str, Results]:
    """Everyone's results, in the order entered."""
    return {r.id: results[prospects[r.id]] if r.id in prospects else _settled(race, r) for r in race.field}


def _settled(race: FootRace, runner: Runner) -> Results:
    finished = runner.status == "finished"
    rank = (
        finish_rank(runner.last_round, runner.round_start, runner.distance)
        if finished
        else spent_rank(runner.distance)
    )
    return Results(np.array([rank]), np.ones(1), float(finished), ending_in(race.round))
