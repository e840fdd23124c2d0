"""The odds and advice for a whole foot race."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial

import numpy as np

from engine import queries
from engine.decisions import Decision
from engine.footrace import turn
from engine.footrace.odds import alone, first_place
from engine.footrace.odds.playbook import ChoiceTable, FootRacePlaybook
from engine.footrace.odds.prospect import Plan, Prospect, finish_rank, prospects_of, spent_rank
from engine.footrace.odds.reach import OUT_OF_REACH, reachable
from engine.footrace.odds.sampled import Trial, sample, sample_plans
from engine.footrace.odds.track import Track
from engine.footrace.state import FootRace, Runner
from engine.odds.budget import Budget, Effort, OverBudgetError
from engine.odds.comparison import Comparison, Results, ending_in, expected_rounds
from engine.odds.forecasts import Chance, Forecast, Reachable


def forecast(race: FootRace, autopilot: Collection[str], advise: Collection[str], effort: Effort) -> Forecast:
    """`race` is public, has a field, and is not over."""
    decisions = [decision for decision in queries.decisions(race) if decision.entrant in advise]
    if race.phase == "lobby":
        race, _ = turn.start(race)
    in_full = cache(partial(_Odds, race, effort))
    budget = Budget(first_place.WORK)
    if effort.first_only and (quick := first_place.work_out(race, autopilot, advise, budget)):
        due = [d.entrant for d in decisions if d.due and d.advised and d.entrant not in quick.tables]
        exact = in_full().add_tables([*due, *quick.close_calls]) if due or quick.close_calls else {}
        openings = {lane: table.opens_with_a_push for lane, table in exact.items() if table}
        if all(openings.get(lane, pushes) == pushes for lane, pushes in quick.close_calls.items()):
            playbook = FootRacePlaybook({**exact, **quick.tables})
            return Forecast(chances=quick.chances, rounds=quick.rounds, playbook=playbook, first_only=True)
    odds = in_full()
    odds.put_on_autopilot(
        [runner for runner in race.field if runner.id in autopilot and runner.push_within is None]
    )
    chances = odds.chances()
    rounds = expected_rounds([results.last_rounds for results in odds.results.values()])
    odds.add_tables([runner.id for runner in race.field if runner.id in advise])
    advice, within_reach = odds.advise([] if effort.first_only else decisions)
    return Forecast(
        chances=chances,
        rounds=rounds,
        playbook=FootRacePlaybook(odds.tables),
        advice=advice,
        reachable=within_reach,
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
        self._room, self._plans_budget = effort.most_results, Budget(effort.plans)
        self.samples: int | None = None
        self.tables: dict[str, ChoiceTable | None] = {}
        planned = self._follow_plans(list(dict.fromkeys(self._prospects.values())))
        self._advice_budget = Budget(0 if self.samples else effort.advice)
        self.results = line_up(race, self._prospects, planned)
        self._field = self._planned = Comparison(list(self.results.values()))

    def _follow_plans(self, prospects: list[Prospect]) -> Mapping[Prospect, Results]:
        budget, planned = self._plans_budget, {}
        try:
            for prospect in prospects:
                results = alone.results(self._lay(prospect, budget), budget, self._effort.negligible)
                planned[prospect] = self._keep(results)
        except OverBudgetError:
            planned, self.samples = sample_plans(prospects, self._effort.sampling)
        return planned

    def put_on_autopilot(self, runners: list[Runner]) -> None:
        left = self._effort.autopilot - (self._effort.plans - self._plans_budget.left)
        budget, self._room = Budget(0 if self.samples else left), self._effort.most_results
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

    def add_tables(self, runners: list[str]) -> dict[str, ChoiceTable | None]:
        for runner in runners:
            if runner not in self.tables:
                self.tables[runner] = None
                with suppress(OverBudgetError):
                    if runner in self._prospects:
                        self.tables[runner] = self._best_play(runner, self._advice_budget)
        return self.tables

    def advise(self, decisions: list[Decision]) -> tuple[dict[str, dict[str, float]], dict[str, Reachable]]:
        advice, within_reach = {}, {}
        for decision, options in self._weigh_all(decisions):
            advice[decision.id] = {key: self._first(decision.entrant, each) for key, each in options.items()}
            if max(advice[decision.id].values()) < OUT_OF_REACH:
                rivals = [each for runner, each in self.results.items() if runner != decision.entrant]
                within_reach[decision.id] = reachable(options, rivals)
        return advice, within_reach

    def _weigh_all(self, decisions: list[Decision]) -> Iterator[tuple[Decision, dict[str, Results]]]:
        """Each decision, with the results that follow each of its options."""
        costly = []
        for decision in decisions:
            try:
                yield decision, {option.id: self._weigh(decision, option.id) for option in decision.options}
            except OverBudgetError:
                costly.append(decision)
        trials = [self._trial(decision, option.id) for decision in costly for option in decision.options]
        results = iter(sample(trials, self._effort.sampling / 2)[0])
        for decision in costly:
            yield decision, {option.id: next(results) for option in decision.options}

    def _trial(self, decision: Decision, option: str) -> Trial:
        prospect = self._prospects[decision.entrant]
        return prospect, Plan(prospect.push_within, option == turn.PUSH)

    def _weigh(self, decision: Decision, option: str) -> Results:
        if (table := self.tables[decision.entrant]) is None:
            raise OverBudgetError
        pushing = option == turn.PUSH
        known = self._best_results.get(table.prospect) if pushing == table.opens_with_a_push else None
        return known or self._play(table, self._advice_budget, pushing)

    def _first(self, runner: str, results: Results) -> float:
        return sum(self._field.first_place(self._lanes[runner], results))

    def _best_play(self, runner: str, budget: Budget) -> ChoiceTable:
        prospect = self._prospects[runner]
        if prospect not in self._best:
            track = self._lay(prospect, budget)
            self._best[prospect] = alone.best_play(track, self._planned.worth(self._lanes[runner]), budget)
        return self._best[prospect]

    def _play(self, table: ChoiceTable, budget: Budget, opening: bool | None = None) -> Results:
        track = self._lay(table.prospect, budget)
        return alone.results(track, budget, self._effort.negligible, table, opening=opening)

    def _lay(self, prospect: Prospect, budget: Budget) -> Track:
        """Only the latest track is kept, as one with many hurdles takes megabytes."""
        if self._track is None or self._track.prospects[0] != prospect:
            track = Track([prospect])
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
