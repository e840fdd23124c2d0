"""The odds, advice and autopilot of a whole foot race."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from engine.decisions import Decision
from engine.footrace.odds import work
from engine.footrace.odds.sampler import sample
from engine.footrace.odds.situation import Situation, finish_rank, spent_rank
from engine.footrace.odds.solver import Policy, Solver
from engine.footrace.state import FootRace, Runner
from engine.odds.budget import BOARD, Effort
from engine.odds.comparison import (
    Comparison,
    Floats,
    Ints,
    Results,
    best_in_reach,
    ending_in,
    expected_rounds,
)
from engine.odds.forecasts import Chance, Forecast
from engine.state import LAST_ROUND

# The best play looks ahead until a hundredth of the runner's hope is left at stake, within these limits.
_LEAST_AT_STAKE, _MOST_AT_STAKE = 1e-6, 5e-5
_UNDECIDED = 3e-3  # the same, where only the chances of first place are wanted

_KEPT_RESULTS = 1_000_000  # ranks, which is about 150 runners in default races

# Only one runner moves in a turn, so what was worked out for the others serves again.
solver_for = lru_cache(32)(Solver)


@cached(LRUCache(_KEPT_RESULTS, lambda results: len(results.ranks)), lock=Lock())
def planned(runner: Situation, negligible: float) -> Results:
    """A runner's exact results under their plan."""
    return solver_for(runner).results(negligible)


class FieldOdds:
    """A race under way. Each best play is found against the rivals' plans, and then everyone plays theirs."""

    def __init__(self, race: FootRace, effort: Effort = BOARD) -> None:
        self._race, self._effort = race, effort
        self._lanes = {runner.id: lane for lane, runner in enumerate(race.field)}
        self._running = {r.id: Situation.of(race, r) for r in race.field if r.status == "running"}
        self._policies: dict[Situation, Policy] = {}
        unplanned = {
            lane: each for lane, each in self._running.items() if race.runner(lane).push_within is None
        }

        # What is affordable is decided before anything is worked out, so that every figure agrees on it.
        plans = work.of_one_pass(self._running.values(), effort.plans)
        best_play = plans and work.of_best_play(unplanned.values(), effort.autopilot)
        self._is_exact = plans is not None
        self._playing_best = unplanned if best_play else {}
        self.work = effort.sampling if plans is None else plans + (best_play or 0)

    def forecast(self, decisions: Sequence[Decision] = (), advise: Collection[str] = ()) -> Forecast:
        results = self._by_lane(self._expected_results(self._to_the_end))
        field, advice, reachable = Comparison(results), {}, {}
        for decision in (each for each in decisions if each.entrant in advise):
            lane, options = self._lanes[decision.runner], self._after_each_option(decision)
            places = {option: field.places(lane, each) for option, each in options.items()}
            advice[decision.id] = {option: float(each[0]) for option, each in places.items()}
            if lesser := best_in_reach(places):
                reachable[decision.id] = lesser
        return Forecast(
            chances={
                runner: Chance(*field.first_place(lane, results[lane]), results[lane].finish)
                for runner, lane in self._lanes.items()
            },
            rounds=expected_rounds([each.last_rounds for each in results]),
            samples=None if self._is_exact else self._samples,
            best=self.choices(decisions),
            advice=advice,
            reachable=reachable,
        )

    def first_places(self) -> list[float]:
        """By runner, as in the forecast, but with nobody followed once first place is all but decided."""
        results = self._by_lane(self._expected_results(self._while_first_is_open))
        field = Comparison(results)
        return [sum(field.first_place(lane, each)) for lane, each in enumerate(results)]

    def choices(self, decisions: Sequence[Decision]) -> dict[str, str]:
        """Autopilot's option for each of these that is due, unless the plan must do."""
        return {
            decision.id: runner.moves[solver_for(runner).next_move(self._best_play(decision.runner))].option
            for decision in decisions
            if decision.due and decision.advised and (runner := self._playing_best.get(decision.runner))
        }

    def _expected_results(self, playing_best: Callable[[str], Results]) -> dict[str, Results]:
        """By runner, for those still running."""
        if not self._is_exact:
            distinct = list(dict.fromkeys(self._running.values()))
            sampled = dict(zip(distinct, sample(distinct, self._samples), strict=True))
            return {lane: sampled[runner] for lane, runner in self._running.items()}
        twins = {runner: lane for lane, runner in self._playing_best.items()}
        best = {runner: playing_best(lane) for runner, lane in twins.items()}
        return {
            lane: best[runner] if lane in self._playing_best else planned(runner, self._effort.negligible)
            for lane, runner in self._running.items()
        }

    def _to_the_end(self, lane: str) -> Results:
        return solver_for(self._running[lane]).results(self._effort.negligible, self._best_play(lane))

    def _while_first_is_open(self, lane: str) -> Results:
        runner, worth = self._running[lane], self._planned_field.worth(self._lanes[lane])
        turns = _turns_that_matter(runner, worth.of_first_place(_best_finishes(runner)), _UNDECIDED)
        solver = solver_for(runner)
        return solver.results(self._effort.negligible, solver.best_play(worth, turns), turns=turns)

    def _after_each_option(self, decision: Decision) -> dict[str, Results]:
        """The runner's results after each option, playing on as the chances assume."""
        runner = self._running[decision.runner]
        moves = {move.option: move for move in runner.moves}
        openings = {option.id: moves[option.id] for option in decision.options}
        if not self._is_exact:
            return {option: sample([runner], self._samples, move)[0] for option, move in openings.items()}
        policy = self._best_play(decision.runner) if decision.runner in self._playing_best else ()
        return {
            option: solver_for(runner).results(self._effort.negligible, policy, runner.moves.index(move))
            for option, move in openings.items()
        }

    def _best_play(self, lane: str) -> Policy:
        """Found to the board's precision whatever the effort, so that all figures assume the same play."""
        runner = self._running[lane]
        if runner.turns_left and runner not in self._policies:
            field, number = self._planned_field, self._lanes[lane]
            hope = sum(field.first_place(number, planned(runner, BOARD.negligible)))
            worth = field.worth(number)
            too_little = min(max(hope / 100, _LEAST_AT_STAKE), _MOST_AT_STAKE)
            turns = _turns_that_matter(runner, worth.of(_best_finishes(runner), finished=True), too_little)
            self._policies[runner] = solver_for(runner).best_play(worth, turns)
        return self._policies.get(runner, ())

    @cached_property
    def _planned_field(self) -> Comparison:
        return Comparison(
            self._by_lane({k: planned(each, BOARD.negligible) for k, each in self._running.items()})
        )

    @cached_property
    def _samples(self) -> int:
        return work.samples_for(set(self._running.values()), self._effort.sampling)

    def _by_lane(self, running: Mapping[str, Results]) -> list[Results]:
        return [running.get(runner.id) or self._settled(runner) for runner in self._race.field]

    def _settled(self, runner: Runner) -> Results:
        finished = runner.status == "finished"
        finish = finish_rank(runner.last_round, runner.round_start, runner.distance)
        rank = finish if finished else spent_rank(runner.distance)
        return Results(np.array([rank]), np.ones(1), float(finished), ending_in(self._race.round))


def _best_finishes(runner: Situation) -> Ints:
    """By turn, the best rank that finishing in it could have."""
    return np.asarray(finish_rank(np.arange(runner.round, LAST_ROUND + 1), runner.goal, runner.goal))


def _turns_that_matter(runner: Situation, prizes: Floats, too_little: float) -> int:
    """How far ahead the best play must look, given the most that finishing in each turn is worth."""

    def turns_needed(results: Results) -> int:
        running = results.last_rounds[::-1].cumsum()[::-1][runner.round :]  # the chance of taking each turn
        return max(int((running * prizes > too_little).sum()), 1)

    own = planned(runner, BOARD.negligible)
    turns = turns_needed(own)
    # A plan may push a tired runner to a standstill, where a steady pace would get them home in the end.
    if (1 - own.finish) * prizes.take(turns, mode="clip") > too_little:
        return max(turns, turns_needed(planned(runner.at_a_steady_pace(), BOARD.negligible)))
    return turns
