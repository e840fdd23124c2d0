"""Whether a foot race is a game of decisions, for the `table` benchmark."""

from collections.abc import Collection, Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from msgspec.structs import replace

from engine import queries, reducer
from engine.actions import Start, Step
from engine.dice import Seed, SeededDice
from engine.footrace.matching import mean_move
from engine.footrace.state import FootRace
from engine.odds import chances

MATTERS, LONG_SHOT = 0.02, 0.01
LEADER_AFTER = 3  # rounds


class Tap(NamedTuple):
    chance: float  # the player's, of first place
    at_stake: float  # between their best option and their worst


class Contest(NamedTuple):
    """A race on autopilot, until first place is decided."""

    taps: Sequence[Tap]  # the choices that players would have been asked for
    leaders_chance: float  # of first place, after round `LEADER_AFTER`
    winners_round: int


def contest(lobby: FootRace, players: Collection[str], seed: int) -> Contest:
    dice, taps, leaders_chance = SeededDice(Seed(f"table {seed}")), list[Tap](), None
    race, _ = reducer.apply(lobby, Start(), dice)
    last_round = race.round
    while race.phase == "running" and not queries.winners(race):
        asked = [each for each in queries.due(race) if each.runner in players and not each.automatic]
        odds = chances.forecast(race, frozenset(each.entrant for each in asked))
        for decision in asked:
            options = odds.advice[decision.id].values()
            taps.append(Tap(odds.chances[decision.entrant].first, max(options) - min(options)))
        if leaders_chance is None and race.round > LEADER_AFTER:
            leaders_chance = mean(odds.chances[runner.id].first for runner in race.next_to_run())
        choices = {each.runner: odds.best.get(each.id, each.default) for each in queries.due(race)}
        last_round, (race, _) = race.round, reducer.apply(race, Step(choices), dice)
    return Contest(taps, 1 if leaders_chance is None else leaders_chance, last_round)


def taps_that_matter(contests: Sequence[Contest]) -> float:
    return mean(tap.at_stake >= MATTERS for tap in _taps(contests))


def taps_with_the_result_all_but_known(contests: Sequence[Contest]) -> float:
    return mean(not LONG_SHOT <= tap.chance <= 1 - LONG_SHOT for tap in _taps(contests))


def points_from_an_equal_share(lobby: FootRace, players: Collection[str]) -> float:
    odds = chances.forecast(lobby, precise=True).chances
    return max(100 * abs(odds[player].first - 1 / len(odds)) for player in players)


def share_lost(lobby: FootRace, players: Collection[str], *, pushing: bool) -> float:
    """Of the middle player's best chance, by using their trick at once and then always or never pushing."""
    ranked = sorted(map(lobby.runner, players), key=lambda each: (mean_move(lobby, each.athlete), each.id))
    middle = ranked[(len(ranked) - 1) // 2]
    habit = replace(middle, push_within=lobby.goal * pushing, trick_within=lobby.goal)
    best, worse = (
        chances.forecast(lobby.with_runner(each)).chances[each.id].first for each in (middle, habit)
    )
    return 1 - worse / best


def _taps(contests: Sequence[Contest]) -> Iterator[Tap]:
    return (tap for each in contests for tap in each.taps)
