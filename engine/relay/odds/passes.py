"""The exact odds from one moment: a pass forward over a chain for the results, and back for the best play."""

import numpy as np

from engine.dice import D20
from engine.odds.budget import Budget
from engine.odds.comparison import Comparison, Floats, Ints, Results, as_chance, tally
from engine.relay.odds import ranks
from engine.relay.odds.chain import WORK_PER_LINK, Chain
from engine.relay.odds.courses import chain_from_the_start
from engine.relay.odds.model import FINISHED, Model
from engine.relay.odds.policy import Policy
from engine.relay.odds.sampled import rough_turns
from engine.relay.odds.start import Starts
from engine.relay.state import MOST_LEGS
from engine.state import LAST_ROUND

_WORK_PER_LINK_AND_ROUND = 14  # to follow it in every pass
_WORK_PER_END_AND_ROUND = 200 * D20  # to rank it for each face of the initiative die


class Passes:
    def __init__(self, model: Model, starts: Starts, budget: Budget) -> None:
        """Raises OverBudgetError for a race with too many states."""
        race = model.race
        self._round, self._slots = race.round, model.slots
        # Each of these is by seed: a running team in one of the starts.
        seeds = [(chance, each, team) for chance, each in starts for team in each.running()]
        self._chances = np.array([chance for chance, _, _ in seeds])
        self._waiting = np.array([t.last_round < race.round and not r.at_line(t) for _, r, t in seeds], bool)
        # By team, the results that are in already: their ranks and chances.
        self._settled = [
            [(ranks.settled_rank(r, r.field[n]), p) for p, r in starts if r.field[n].status != "running"]
            for n in range(len(race.field))
        ]

        rounds = min(1.5 * rough_turns(model).max(), LAST_ROUND + 1 - race.round)
        # Counting a row's bytes bounds the memory too.
        per_link = WORK_PER_LINK + _WORK_PER_LINK_AND_ROUND * (rounds + model.record.itemsize / 2)
        rows, chain = model.seeds(each for _, each in starts), chain_from_the_start(race)
        if chain is None or -1 in chain.numbers(rows) or chain.links * per_link > budget.left:
            chain = Chain(model, rows, budget, per_link)
        budget.spend(_WORK_PER_END_AND_ROUND * rounds * chain.ended.sum())
        self._chain, self._seeds = chain, chain.numbers(rows)

    def results(self, policy: Policy, negligible: float) -> list[Results]:
        """Each team's results, when they choose by `policy`.

        Once the chance that any is still out is `negligible`, they are taken to finish in the next round.
        """
        ranked: list[list[tuple[Ints, Floats]]] = [
            [(np.array([rank]), np.array([chance])) for rank, chance in each] for each in self._settled
        ]
        last_rounds = np.zeros((len(ranked), LAST_ROUND + 1))
        last_rounds[:, self._round] = [sum(chance for _, chance in each) for each in self._settled]
        chain, jumps = self._chain, self._slots.false_starts
        for seeds, faces in zip(np.split(self._seeds, 2), (~jumps, jumps), strict=True):
            if not faces.any():
                continue
            ended, out = self._forward(seeds, policy, negligible)
            end_ranks, out_ranks = self._ranks(len(ended))
            stop = self._round + len(ended)
            for team, parts in enumerate(ranked):
                own, share = chain.teams == team, faces[team].mean()
                ends = own[chain.ended]
                parts.append((end_ranks[:, ends], ended[:, ends, None] * faces[team] / D20))
                parts.append((out_ranks[own], out[own] * share))
                last_rounds[team, self._round : stop] += ended @ ends * share
                last_rounds[team, min(stop, LAST_ROUND)] += out @ own * share
        return [_gathered(parts, rounds) for parts, rounds in zip(ranked, last_rounds, strict=True)]

    def _forward(self, seeds: Ints, policy: Policy, negligible: float) -> tuple[Floats, Floats]:
        """The chance of each ended state by round, and of being out in each state after the last of those."""
        chain, size, ended = self._chain, len(self._chain.states), []
        chances = tally(seeds, self._chances * self._waiting, size)
        for step in range(LAST_ROUND + 1 - self._round):
            bold = policy.choices(step, chain.positions, chain.teams, chain.at_line, chain.plans)
            chances = chain.checks.onward(chances, bold)
            if step == 0:
                chances += tally(seeds, self._chances * ~self._waiting, size)
            chances = chances * ~chain.at_line + chain.exchanges.onward(chances, bold)
            ended.append(chances[chain.ended])
            chances[chain.ended] = 0
            if chances.sum() < negligible:
                break
        return np.array(ended), chances

    def _ranks(self, rounds: int) -> tuple[Ints, Ints]:
        """The ranks of the states in which a team ends, and of those in which it is out after `rounds`.

        The first are by round from this one, ended state and face of the initiative die; the second by state.
        """
        chain = self._chain
        ends, later, stop = chain.states[chain.ended], self._slots.later, self._round + rounds
        finishes = ranks.finish_rank(
            np.arange(self._round, stop)[:, None, None], later[ends["team"], ends["holder"]]
        )
        finishes[0] = ranks.finish_rank(self._round, self._slots.now[ends["team"], None])
        stopped = chain.stopped_ranks[chain.ended, None]
        out = chain.stopped_ranks if stop > LAST_ROUND else ranks.finish_rank(stop, later[chain.teams, 0, 0])
        return np.where(ends["status"][:, None] == FINISHED, finishes, stopped), out

    def best(self, planned: list[Results]) -> Policy:
        """Each team's best choices against the others' results, for as many rounds as those reach."""
        chain = self._chain
        last = max(int(np.flatnonzero(each.last_rounds).max(initial=self._round)) for each in planned)
        prizes, values = self._prizes(Comparison(planned), last + 1 - self._round)
        moves = (chain.exchanges, chain.at_line), (chain.checks, ~chain.at_line)
        bold = np.empty((len(prizes), len(values)), bool)  # by round and state
        for step in reversed(range(len(prizes))):
            values[chain.ended] = prizes[step]
            for links, due in moves:
                safe, risky = links.worths(values)
                np.copyto(bold[step], risky > safe + chain.thresholds, where=due)
                np.copyto(values, np.where(bold[step], risky, safe), where=due)
        # States at one position share the choice of the state now if it is there, or else the first found.
        running = np.append(self._seeds, np.flatnonzero(~chain.ended))
        positions, firsts = np.unique(chain.positions[running], return_index=True)
        return Policy(positions, bold[:, running[firsts]])

    def _prizes(self, field: Comparison, rounds: int) -> tuple[Floats, Floats]:
        """The worth of each ended state by round, and of each state once those rounds are past."""
        chain = self._chain
        end_ranks, out_ranks = self._ranks(rounds)
        prizes, beyond = np.empty(end_ranks.shape[:2]), np.empty(len(out_ranks))
        for team in range(len(self._settled)):
            own = chain.teams == team
            ends = own[chain.ended]
            prizes[:, ends] = _worth(field, team, end_ranks[:, ends]).mean(axis=2)
            beyond[own] = _worth(field, team, out_ranks[own])
        return prizes, beyond

    def runs(self, policy: Policy) -> bool:
        """Whether a policy has any team make a running exchange at the end of its leg or a later one."""
        chain, legs = self._chain, np.full(len(self._settled), MOST_LEGS)
        np.minimum.at(legs, chain.teams[self._seeds], chain.states["leg"][self._seeds])
        ahead = chain.at_line & (chain.states["leg"] >= legs[chain.teams])
        terms = [each[ahead] for each in (chain.positions, chain.teams, chain.at_line, chain.plans)]
        return any(policy.choices(step, *terms).any() for step in range(len(policy.bold) + 2))


def _worth(field: Comparison, team: int, results: Ints) -> Floats:
    worth = field.worth(team)
    home, stopped = worth.of(results, finished=True), worth.of(results, finished=False)
    return np.where(ranks.is_finish(results), home, stopped * (results != ranks.NO_PLACE))


def _gathered(parts: list[tuple[Ints, Floats]], last_rounds: Floats) -> Results:
    all_ranks, chances = (
        np.concatenate([each.ravel() for each in column]) for column in zip(*parts, strict=True)
    )
    possible = chances > 0
    all_ranks, chances = all_ranks[possible], chances[possible]
    return Results(all_ranks, chances, as_chance(chances @ ranks.is_finish(all_ranks)), last_rounds)
