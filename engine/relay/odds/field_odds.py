"""The odds of a relay's teams from one moment: exact where they can be, and otherwise sampled."""

from functools import cached_property
from itertools import starmap

import numpy as np
from msgspec.structs import replace

from engine.odds.budget import Budget, Effort, OverBudgetError
from engine.odds.comparison import Comparison, Floats, Results, expected_rounds
from engine.odds.forecasts import Chance
from engine.relay.odds import ranks
from engine.relay.odds.model import Model
from engine.relay.odds.moves import Moves
from engine.relay.odds.passes import Passes
from engine.relay.odds.policy import FOLLOWING_PLANS, Policy
from engine.relay.odds.rollers import OneResult
from engine.relay.odds.sampled import Sample, sample
from engine.relay.odds.start import starts_of
from engine.relay.state import Relay
from engine.state import LAST_ROUND

# A relay's last rounds cost as much as its first, so they are dropped sooner than a foot race's.
_DROPPED_SOONER, _MOST_DROPPED = 5000, 5e-4
_RIVALS_DROPPED_SOONER = 10  # their rarest results hardly move a choice


class FieldOdds:
    def __init__(self, race: Relay, effort: Effort, spending: str | None = None) -> None:
        """`spending` is an option to take on the roll in hand, in place of the usual one."""
        self.race, self.effort, self._model = race, effort, Model(race)
        self.teams = [team.id for team in race.field]
        self._negligible = min(effort.negligible * _DROPPED_SOONER, _MOST_DROPPED)
        self._starts, self._all_starts = starts_of(race, spending)

    @cached_property
    def _passes(self) -> Passes | None:
        """The exact solver, unless the race has too many states for it."""
        try:
            return Passes(self._model, self._starts, Budget(self.effort.plans)) if self._all_starts else None
        except OverBudgetError:
            return None

    @cached_property
    def best(self) -> Policy:
        """Each team's best choices against the others' plans, wherever its own plan leaves it any."""
        race = self.race
        if all(team.plan and (team.push_from is not None or not race.push) for team in race.field):
            return FOLLOWING_PLANS
        if self._passes:
            planned = self._passes.results(FOLLOWING_PLANS, self._negligible * _RIVALS_DROPPED_SOONER)
            return self._passes.best(planned)
        if without_luck_or_zones(race) != race:
            return FieldOdds(
                without_luck_or_zones(race), replace(self.effort, plans=self.effort.plans / 2)
            ).best
        return FOLLOWING_PLANS

    def is_bold(self, team: str) -> bool:
        """Whether the best choice for a team, where it stands, is to push or to take the baton running."""
        row = self._model.rows(self.race).take([self.teams.index(team)])
        return bool(Moves(self._model, OneResult()).choices(row, self.best, 0)[0])

    def chances(self, policy: Policy) -> tuple[dict[str, Chance], float, int | None]:
        """Each team's chances, the round in which the race should end, and the number of any samples."""
        if self._passes and not self._teams_interact(policy):
            results = self._passes.results(policy, self._negligible)
            field = Comparison(results)
            exact = {
                self.teams[n]: Chance(*field.first_place(n, _placed(each)), each.finish)
                for n, each in enumerate(results)
            }
            return exact, expected_rounds([each.last_rounds for each in results]), None
        races = self._sampled(policy)
        first = races.first()
        alone = first.sum(axis=1, keepdims=True) == 1
        figures = (first & alone, first & ~alone, ranks.is_finish(races.ranks))
        shares = zip(*(each.mean(axis=0).tolist() for each in figures), strict=True)
        return dict(zip(self.teams, starmap(Chance, shares), strict=True)), races.rounds, len(first)

    def places(self, policy: Policy, team: int) -> Floats:
        """A team's chance of each place or a better one."""
        if not self._passes or self._teams_interact(policy):
            ranked = self._sampled(policy).ranks  # by race and team
            own = ranked[:, team, None]
            beaten_by = np.where(own == ranks.NO_PLACE, ranked.shape[1], (ranked < own).sum(axis=1)[:, None])
            return np.asarray((beaten_by <= np.arange(ranked.shape[1])).mean(axis=0))
        results = self._passes.results(policy, self._negligible)
        return Comparison(results).places(team, _placed(results[team]))

    def winners_round(self, policy: Policy) -> float:
        """The round in which first place can be expected to be decided."""
        if not self._passes:
            races = self._sampled(policy)
            return float(np.minimum(ranks.round_of(races.ranks.min(axis=1)), races.last_rounds).mean())
        return _winners_round(self._passes.results(policy, self._negligible))

    def _sampled(self, policy: Policy) -> Sample:
        return sample(self._model, self._starts, policy, self.effort.sampling)

    def _teams_interact(self, policy: Policy) -> bool:
        race = self.race
        # A barker who calls mid-race ties a team's slot to where its baton has got to.
        if race.order == "popcorn" or (race.order == "barker" and not race.barked and race.round > 0):
            return True
        if len(race.running()) < 2:
            return False
        in_hand = race.pending and race.pending.purpose
        if in_hand == "strike" or any(zone.kind == "brawl" for zone in self._model.zones):
            return True
        assert self._passes
        return race.baton == "tube" and (in_hand in ("exchange", "save") or self._passes.runs(policy))


def without_luck_or_zones(race: Relay) -> Relay:
    """The race without Luck and zones, which multiply its states and hardly change its best choices."""
    return replace(race, luck=False, legs=tuple(replace(leg, zones=()) for leg in race.legs))


def _winners_round(results: list[Results]) -> float:
    # By team and round: the chances that by its end they have finished, and that their race is over.
    home = np.array([_better_than(each, ranks.finish_rank(np.arange(LAST_ROUND) + 1, 0)) for each in results])
    over = np.array([each.last_rounds[:LAST_ROUND].cumsum() for each in results])
    return float(((1 - home).prod(axis=0) - (over - home).prod(axis=0)).sum())


def _placed(results: Results) -> Results:
    """A disqualified team has no place, even if all are."""
    return results._replace(chances=results.chances * (results.ranks != ranks.NO_PLACE))


def _better_than(results: Results, given: np.ndarray) -> Floats:
    """The chance of a better rank than each of those given."""
    order = results.ranks.argsort()
    return np.append(0, results.chances[order].cumsum()).take(results.ranks[order].searchsorted(given))
