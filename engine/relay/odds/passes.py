"""Passes over a chain from one moment of a race: forward for the results, backward for the best choices."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from engine.dice import D20
from engine.odds.comparison import Bools, Comparison, Floats, Ints, Results, as_chance, tally
from engine.relay import arithmetic as rule
from engine.relay.odds import ranks
from engine.relay.odds.chain import Chain, Links
from engine.relay.odds.model import RUNNING
from engine.relay.odds.policy import Policy
from engine.relay.odds.rollers import Rows
from engine.relay.odds.start import Starts
from engine.relay.state import Relay
from engine.state import LAST_ROUND

_ROUNDS_IN_A_BLOCK = 32  # for which choices are looked up at once
_SAFE_BOLD = np.array([[False], [True]])


class Passes:
    def __init__(self, chain: Chain, race: Relay, starts: Starts, rows: Rows) -> None:
        """`rows` has each team of each of `starts`."""
        self._chain, self._round, self._slots = chain, race.round, ranks.Slots(race, chain.model.slots)
        teams = [(chance, each, team) for chance, each in starts for team in each.field]
        running = rows["status"] == RUNNING
        rows = rows.compress(running)
        self._chances = np.array([chance for chance, _, _ in teams])[running]
        self._waiting = np.array([t.last_round < self._round and not r.at_line(t) for _, r, t in teams])[
            running
        ]
        self._states = self._false_states = self._numbers(rows)
        if self._slots.barking and not race.round:
            rows["progress"] += rule.FALSE_START
            self._false_states = self._numbers(rows)
        # By team, the results that are in already: their ranks and chances.
        self._settled: list[list[tuple[int, float]]] = [[] for _ in race.field]
        for number, (chance, each, team) in enumerate(teams):
            if team.status != "running":
                self._settled[number % len(race.field)].append((ranks.settled_rank(each, team), chance))

    def _numbers(self, rows: Rows) -> Ints:
        numbers = self._chain.numbers(rows)
        assert numbers is not None
        return numbers

    def results(self, policy: Policy, negligible: float) -> list[Results]:
        """Each team's results, when they choose by `policy`.

        Once the chance that any is still out is `negligible`, they are taken to finish in the next round.
        """
        chain, jumps = self._chain, self._slots.false_starts
        ranked: list[list[tuple[Ints, Floats]]] = [
            [(np.array([rank]), np.array([chance])) for rank, chance in each] for each in self._settled
        ]
        last_rounds = np.zeros((len(ranked), LAST_ROUND + 1))
        last_rounds[:, self._round] = [sum(chance for _, chance in each) for each in self._settled]
        ending_teams = chain.teams[chain.running :]
        for states, faces in ((self._states, ~jumps), (self._false_states, jumps)):
            if not faces.any():
                continue
            ended, unfinished = self._forward(states, policy, negligible)
            shares, rounds = faces.mean(axis=1), slice(self._round, self._round + len(ended))
            finish_ranks = self._finish_ranks(len(ended) + 1)
            for team, parts in enumerate(ranked):
                own = ending_teams == team
                last_rounds[team, rounds] += ended @ own * shares[team]
                for holder, homes in self._homes(team):
                    parts.append(
                        (finish_ranks[:-1, team, holder], np.outer(ended @ homes, faces[team] / D20))
                    )
                if (stopped := own & ~chain.finished).any():
                    chances = ended[:, stopped].sum(axis=0) * shares[team]
                    parts.append((chain.spent_ranks[chain.running :][stopped], chances))
                out = unfinished * (chain.teams[: chain.rolling] == team) * shares[team]
                last_rounds[team, min(rounds.stop, LAST_ROUND)] += out.sum()
                if rounds.stop > LAST_ROUND:
                    parts.append((chain.spent_ranks[: chain.rolling], out))
                else:
                    parts.append((finish_ranks[-1, team, 0, :1], out.sum(keepdims=True)))
        return [_gathered(parts, rounds) for parts, rounds in zip(ranked, last_rounds, strict=True)]

    def runs(self, policy: Policy, team: int, leg: int) -> bool:
        """Whether a policy has a team make any running exchange from the end of a leg on."""
        chain = self._chain
        lines = chain.at_line & (chain.teams[: chain.running] == team) & (chain.legs >= leg)
        return bool(policy.bold.size and policy.bold[:, chain.position_of[lines]].any())

    def _homes(self, team: int) -> list[tuple[int, Floats]]:
        """Each runner who can finish for a team, with a 1 for each ended state in which they have."""
        chain = self._chain
        own = chain.finished & (chain.teams[chain.running :] == team)
        return [
            (each, own * (chain.holders == each) * 1.0) for each in sorted(set(chain.holders[own].tolist()))
        ]

    def _finish_ranks(self, rounds: int) -> Ints:
        """By round from this one, team, holder and the face of their initiative die."""
        later = ranks.finish_rank(self._round + np.arange(rounds)[:, None, None, None], self._slots.later)
        later[0] = ranks.finish_rank(self._round, self._slots.now[:, None, None])
        return np.asarray(later)

    def _forward(self, states: Ints, policy: Policy, negligible: float) -> tuple[Floats, Floats]:
        """The chance of each ended state by round, and of each rolling one after the last of those."""
        chain = self._chain
        size, rolling, running = chain.size, chain.rolling, chain.running
        ended = np.empty((LAST_ROUND + 1 - self._round, size - running))
        chances = tally(states, self._chances * self._waiting, size)
        turns, exchanges = chain.turns, chain.exchanges
        for step, (paces, handovers) in zip(range(len(ended)), self._choices(policy), strict=False):
            chances = _onward(turns, chances[:rolling] * paces, size)
            if step == 0:
                chances += tally(states, self._chances * ~self._waiting, size)
            chances += _onward(exchanges, chances[rolling:running] * handovers, size)
            ended[step] = chances[running:]
            if chances[:rolling].sum() < negligible:
                break
        return ended[: step + 1], chances[:rolling]

    def _choices(self, policy: Policy) -> Iterator[tuple[Floats, Floats]]:
        """For each round, a 1 by choice and state where it is made: for checks, and for exchanges."""
        chain, rolling = self._chain, self._chain.rolling
        terms = chain.position_keys, chain.teams[: chain.running], chain.at_line, chain.plans

        def made(first: int, count: int) -> Iterator[tuple[Floats, Floats]]:
            bold = policy.choices(slice(first, first + count), *terms)[:, None]
            checks, exchanges = bold[..., :rolling] == _SAFE_BOLD, bold[..., rolling:] == _SAFE_BOLD
            return zip(checks.astype(float), exchanges.astype(float), strict=True)

        covered = max(len(policy.bold), bool(policy.forced))
        for first in range(0, covered, _ROUNDS_IN_A_BLOCK):
            yield from made(first, min(_ROUNDS_IN_A_BLOCK, covered - first))
        yield from repeat(next(made(covered, 1)))

    def best(self, planned: list[Results]) -> Policy:
        """Each team's best choices against the others' results, for as many rounds as those reach."""
        chain, rolling, running = self._chain, self._chain.rolling, self._chain.running
        last = max(int(np.flatnonzero(each.last_rounds).max(initial=self._round)) for each in planned)
        prizes, values = self._prizes(Comparison(planned), last + 1 - self._round)
        bold = np.empty((len(prizes), running), bool)
        checks, exchanges = chain.thresholds[:rolling], chain.thresholds[rolling:]
        for prize, pushes, runs in zip(prizes[::-1], bold[::-1, :rolling], bold[::-1, rolling:], strict=True):
            values[running:] = prize
            values[rolling:running] = _better(chain.exchanges, values, exchanges, runs)
            values[:rolling] = _better(chain.turns, values, checks, pushes)
        # States at one position share a choice: that of the state now if it is there, or the first found.
        deciders = chain.first_states.copy()
        deciders[chain.position_of[self._states]] = self._states
        return Policy(chain.positions, bold.take(deciders, axis=1))

    def _prizes(self, field: Comparison, rounds: int) -> tuple[Floats, Floats]:
        """The worth of each ended state by round, and of each state once those rounds are past."""
        chain = self._chain
        finish_ranks = self._finish_ranks(rounds + 1)
        prizes, beyond = np.zeros((rounds + 1, chain.size - chain.running)), np.zeros(chain.size)
        cut_short = self._round + rounds <= LAST_ROUND
        for team in range(len(self._settled)):
            worth, own = field.worth(team), chain.teams == team
            if not (cut_short and chain.finished.all()):
                placed = own & (chain.spent_ranks != ranks.NO_PLACE)
                beyond[placed] = worth.of(chain.spent_ranks[placed], finished=False)
                prizes += (beyond * own)[chain.running :] * ~chain.finished
            for holder, homes in self._homes(team):
                prize = worth.of(finish_ranks[:, team, holder], finished=True).sum(axis=1) / D20
                prizes += np.outer(prize, homes)
                if cut_short:  # a team that is still out is taken to finish in the next round
                    beyond[own] = prize[-1]
        return prizes[:-1], beyond


def _onward(links: Links, chosen: Floats, size: int) -> Floats:
    """The chance of each state, from that of each choice."""
    return tally(links.targets, chosen.take(links.choices) * links.chances, size)


def _better(links: Links, values: Floats, thresholds: Floats, bold: Bools) -> Floats:
    """The worth of each state's better choice, from that of every state. It sets `bold` to that choice."""
    count = len(thresholds)
    worth = tally(links.choices, values.take(links.targets) * links.chances, 2 * count)
    safe, risky = worth[:count], worth[count:]
    return np.where(np.greater(risky, safe + thresholds, out=bold), risky, safe)


def _gathered(parts: list[tuple[Ints, Floats]], last_rounds: Floats) -> Results:
    all_ranks, chances = (
        np.concatenate([each.ravel() for each in column]) for column in zip(*parts, strict=True)
    )
    possible = chances > 0
    all_ranks, chances = all_ranks[possible], chances[possible]
    return Results(all_ranks, chances, as_chance(chances @ ranks.is_finish(all_ranks)), last_rounds)
