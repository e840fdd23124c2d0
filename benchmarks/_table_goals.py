"""What makes a good default race of each game, and how each thing is measured."""

from collections.abc import Callable, Container, Mapping, Sequence
from itertools import pairwise
from statistics import mean
from typing import Any, NamedTuple

from msgspec.structs import replace

from benchmarks.harness.characters import Kind
from bot.records.log import Entry
from engine import games, queries
from engine.events import Ended, Event, Won
from engine.odds import chances, lobby
from engine.odds.forecasts import Chance
from engine.relay.events import Carried
from engine.relay.state import NEVER
from engine.state import RaceState

NO_LIMIT = 1e6
UP_TO_SIX, FOUR = range(1, 7), (4,)


class Sitting(NamedTuple):
    """One party's race through the bot."""

    kind: Kind
    lobby: Any  # the game's state just before the start
    players: frozenset[str]  # their runners
    evened: RaceState  # the lobby after Even the odds
    join_seconds: float  # the longest from a Join to the fitted lobby
    log: Sequence[Entry]
    messages: int  # left in the channel
    trials: Sequence[Sequence[tuple[int, Event]]]  # more races from that lobby: each event, with its round


class Goal(NamedTuple):
    name: str
    measure: Callable[[Sitting], float]
    least: float = -NO_LIMIT  # for every party
    most: float = NO_LIMIT
    median_at_most: float = NO_LIMIT
    players: Container[int] = range(1, 9)


def players_chances(sitting: Sitting, state: RaceState) -> list[Chance]:
    members, odds = queries.members(state), chances.forecast(state, precise=True)
    return [odds.chances[members[runner].entrant or ""] for runner in sitting.players]


def _warns(sitting: Sitting) -> float:
    return bool(lobby.check_course(sitting.lobby).warning)


def _finishing(entrants: str, **never_pushing: int) -> Callable[[Sitting], float]:
    def least_chance(sitting: Sitting) -> float:
        planned = tuple(replace(each, **never_pushing) for each in getattr(sitting.lobby, entrants))
        return min(
            each.finish for each in players_chances(sitting, replace(sitting.lobby, **{entrants: planned}))
        )

    return least_chance


def _escaping(sitting: Sitting) -> float:
    """In a default chase the players flee."""
    return mean(each.win for each in players_chances(sitting, sitting.lobby))


def deciding_round(sitting: Sitting) -> float:
    """The mean round in which a race is won, or else ends."""
    return mean(next(n for n, event in trial if isinstance(event, Won | Ended)) for trial in sitting.trials)


def _taps_that_are_a_choice(sitting: Sitting) -> float:
    return mean(
        len(decision.options) > 1
        for before, entry in pairwise(sitting.log)
        for decision in queries.due(before.game)
        if decision.runner in sitting.players and decision.id in entry.choices
        if not games.rules_of(before.game).settled(before.game)
    )


def _turns_on_a_trained_skill(sitting: Sitting) -> float:
    members = queries.members(sitting.lobby)

    def trained(carried: Carried) -> bool:
        character: Any = members[carried.attempt.runner].character
        check = carried.attempt.roll.check
        return bool(check and character.modifier(check) > character.abilities[check.ability])

    turns = (event for trial in sitting.trials for _, event in trial if isinstance(event, Carried))
    return mean(trained(turn) for turn in turns if turn.attempt.runner in sitting.players)


def _points_from_an_equal_share(sitting: Sitting) -> float:
    odds = chances.forecast(sitting.evened, precise=True).chances.values()
    return max(100 * abs(each.win - 1 / len(odds)) for each in odds)


def usual_goals(players: Container[int], messages: int) -> list[Goal]:
    return [
        Goal("lobby_warns", _warns, most=0, players=players),
        Goal("taps_that_are_a_choice", _taps_that_are_a_choice, least=0.9, players=players),
        Goal("seconds_from_join_to_fit", lambda each: each.join_seconds, most=0.5, players=UP_TO_SIX),
        Goal("messages_left", lambda each: each.messages, most=messages, players=FOUR),
    ]


GOALS: Mapping[str, Sequence[Goal]] = {
    "footrace": [
        *usual_goals(range(1, 9), messages=11),
        Goal("finishing_never_pushing", _finishing("runners", push_within=0), least=0.95),
        Goal("winners_round", deciding_round, most=9, median_at_most=6),
        Goal("points_apart_after_even_the_odds", _points_from_an_equal_share, most=3),
    ],
    "relay": [
        *usual_goals(UP_TO_SIX, messages=20),
        Goal("finishing_never_pushing", _finishing("teams", push_from=NEVER), least=0.99, players=UP_TO_SIX),
        Goal("winners_round", deciding_round, most=15, players=UP_TO_SIX),
        Goal("turns_on_a_trained_skill", _turns_on_a_trained_skill, least=0.5, players=UP_TO_SIX),
    ],
    "chase": [
        *usual_goals(range(1, 9), messages=11),
        Goal("goes_the_players_way", _escaping, least=0.6, most=0.8),
        Goal("last_round", deciding_round, most=9),
    ],
}
