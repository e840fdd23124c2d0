"""The odds and advice for a whole relay."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from engine import queries
from engine.decisions import Decision
from engine.odds.budget import Budget, Effort, OverBudgetError
from engine.odds.comparison import Comparison, Results, expected_rounds
from engine.odds.forecasts import Chance, Forecast
from engine.relay.decisions import EXCHANGING
from engine.relay.exchange import RUNNING
from engine.relay.odds import ranks
from engine.relay.odds.chain import Chain, Policy
from engine.relay.odds.model import Model
from engine.relay.odds.playbook import RelayPlaybook, course_of
from engine.relay.odds.sampled import sample
from engine.relay.odds.start import Starts, lined_up, starts_of
from engine.relay.state import Relay
from engine.state import LAST_ROUND


def forecast(race: Relay, autopilot: Collection[str], advise: Collection[str], effort: Effort) -> Forecast:
    """`race` is public, has a field, and is not over."""
    decisions = [
        d for d in queries.decisions(race) if d.entrant in advise and d.moment.startswith(EXCHANGING)
    ]
    odds = _Odds(lined_up(race), effort)
    teams = odds.model.teams
    flying = [team.id in autopilot and team.plan is None for team in teams]
    covered = [number for number, team in enumerate(teams) if flying[number] or team.id in advise]
    best = odds.best if covered else None
    policy = odds.plans if best is None else np.where(np.array(flying)[:, None], best, odds.plans)
    chances, rounds, samples = odds.exactly(policy) if odds.is_exact(policy) else odds.roughly(policy)
    tables = {teams[number].id: None if best is None else _packed(best[:, number]) for number in covered}
    return Forecast(
        chances={team.id: chance for team, chance in zip(teams, chances, strict=True)},
        rounds=rounds,
        playbook=RelayPlaybook(course_of(odds.model.race), race.round, tables),
        advice={decision.id: odds.weigh(decision, policy) for decision in decisions},
        samples=samples,
    )


def plans_of(race: Relay) -> Policy:
    running = np.array([[team.plan == RUNNING] for team in race.field])
    return np.broadcast_to(running, (LAST_ROUND + 1, len(running), len(race.legs)))


class _Odds:
    def __init__(self, race: Relay, effort: Effort) -> None:
        self.model, self.plans, self._effort = Model(race), plans_of(race), effort
        self._starts, self._all_starts = starts_of(race)

    @cached_property
    def _chain(self) -> Chain | None:
        return _chain_within(self.model, self._starts, self._effort.plans) if self._all_starts else None

    @cached_property
    def _guide(self) -> Chain | None:
        """The chain to choose by. If the true one is too large, one without zones or Luck will do."""
        race = self.model.race
        if self._chain or not (race.luck or self.model.zones):
            return self._chain
        plain = replace(race, luck=False, legs=tuple(replace(leg, zones=()) for leg in race.legs))
        return _chain_within(Model(plain), starts_of(plain)[0], self._effort.autopilot / 3)

    @cached_property
    def _planned(self) -> list[Results]:
        assert self._guide
        return self._guide.results(self.plans, self._effort.negligible)

    @cached_property
    def best(self) -> Policy | None:
        return self._guide.best_policy(Comparison(self._planned)) if self._guide else None

    def is_exact(self, policy: Policy) -> bool:
        race = self.model.race
        running = [(number, team) for number, team in enumerate(race.field) if team.status == "running"]
        in_hand = race.pending and race.pending.purpose
        may_drop = in_hand in ("exchange", "save") or any(
            policy[race.round :, number, team.leg : -1].any() for number, team in running
        )
        may_strike = in_hand == "strike" or any(zone.kind == "brawl" for zone in self.model.zones)
        interact = len(running) > 1 and (may_strike or (race.baton == "tube" and may_drop))
        # A barker who calls mid-race ties a team's slot to where its baton has got to.
        unbarked = race.order == "barker" and not race.barked and race.round > 0
        return not (interact or unbarked or race.order == "popcorn") and self._chain is not None

    def exactly(self, policy: Policy) -> tuple[list[Chance], float, None]:
        assert self._chain
        same = (policy == self.plans).all()
        results = self._planned if same else self._chain.results(policy, self._effort.negligible)
        field = Comparison(results)
        chances = [
            Chance(*field.first_place(n, _placed(each)), each.finish) for n, each in enumerate(results)
        ]
        return chances, expected_rounds([each.last_rounds for each in results]), None

    def roughly(self, policy: Policy) -> tuple[list[Chance], float, int]:
        races = sample(self.model, self._starts, policy, self._effort.sampling, apart=False)
        first = races.first()
        alone = first.sum(axis=1, keepdims=True) == 1
        shares = (
            each.mean(axis=0).tolist()
            for each in (first & alone, first & ~alone, ranks.is_finish(races.ranks))
        )
        return [Chance(*each) for each in zip(*shares, strict=True)], races.rounds, len(first)

    def weigh(self, decision: Decision, assumed: Policy) -> dict[str, float]:
        """The chance of first place after each exchange, with the best ones to follow."""
        race, chances = self.model.race, {}
        team = [each.id for each in race.field].index(decision.entrant)
        for option in decision.options:
            policy = assumed.copy()
            if self.best is not None:
                policy[:, team] = self.best[:, team]
            policy[race.round, team, race.field[team].leg] = option.id == RUNNING
            if self._chain:
                results = self._chain.results(policy, self._effort.negligible)
                chances[option.id] = sum(Comparison(results).first_place(team, _placed(results[team])))
            else:
                races = sample(self.model, self._starts, policy, self._effort.sampling / 3, apart=True)
                chances[option.id] = float(races.first()[:, team].mean())
        return chances


def _chain_within(model: Model, starts: Starts, work: float) -> Chain | None:
    try:
        return Chain(model, starts, Budget(work))
    except OverBudgetError:
        return None


def _placed(results: Results) -> Results:
    """A disqualified team is never first, even if all are."""
    return results._replace(chances=results.chances * (results.ranks != ranks.NO_PLACE))


def _packed(running: Policy) -> tuple[int, ...]:
    return tuple(int.from_bytes(np.packbits(leg, bitorder="little").tobytes(), "little") for leg in running.T)
