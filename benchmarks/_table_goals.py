"""What makes a good default race of each game, and how each thing is measured."""

from collections.abc import Callable, Container, Mapping, Sequence
from itertools import pairwise
from statistics import mean
from typing import Any, NamedTuple

from msgspec.structs import replace

from benchmarks import _table_footrace as footrace
from benchmarks._table_relay import everyone_held_the_baton
from benchmarks.harness.characters import Kind
from bot.records.log import Entry
from engine import games, queries
from engine.chase import turn as chase_turn
from engine.chase.odds.pursuit import PRECISE_SAMPLES, Pursuit
from engine.chase.odds.simulation import NEVER as NEVER_HELPS
from engine.chase.odds.simulation import play_out
from engine.events import Ended, Event, Won
from engine.odds import chances, lobby
from engine.odds.forecasts import Chance
from engine.relay.events import Carried
from engine.relay.state import NEVER
from engine.state import RaceState

NO_LIMIT = 1e6
ANY_SIZE, UP_TO_SIX, FOUR = range(1, 9), range(1, 7), (4,)


class Sitting(NamedTuple):
    """One party's race through the bot."""

    kind: Kind
    lobby: Any  # the game's state just before the start
    players: frozenset[str]  # their runners
    join_seconds: float  # the longest from a Join to the fitted lobby
    log: Sequence[Entry]
    messages: int  # left in the channel
    refused: float  # the share of their choices
    pictured: float  # the share of turns after which the board showed the race as it stood
    with_odds: float  # likewise with odds, until first place was decided
    contests: Sequence[footrace.Contest]  # in a foot race, more races from that lobby on autopilot
    trials: Sequence[Sequence[tuple[int, Event]]]  # or else by rule of thumb: each event, with its round


class Goal(NamedTuple):
    name: str
    measure: Callable[[Sitting], float]
    least: float = -NO_LIMIT
    most: float = NO_LIMIT
    players: Container[int] = ANY_SIZE
    of_the_median: bool = False  # or else of every party


def median_goal(name: str, measure: Callable[[Sitting], float], **limits: Any) -> Goal:
    """A goal for the median party of those with two or more players."""
    return Goal(name, measure, players=range(2, 9), of_the_median=True, **limits)


def players_chances(sitting: Sitting, state: RaceState) -> list[Chance]:
    members, odds = queries.members(state), chances.forecast(state, precise=True)
    return [odds.chances[members[runner].entrant or ""] for runner in sitting.players]


def _warns(sitting: Sitting) -> float:
    return bool(lobby.check_course(sitting.lobby).warning)


def _finishing(entrants: str, **never_pushing: object) -> Callable[[Sitting], float]:
    def least_chance(sitting: Sitting) -> float:
        planned = tuple(replace(each, **never_pushing) for each in getattr(sitting.lobby, entrants))
        return min(
            each.finish for each in players_chances(sitting, replace(sitting.lobby, **{entrants: planned}))
        )

    return least_chance


def _all_escape(sitting: Sitting) -> float:
    """In a default chase the players flee."""
    return chances.forecast(sitting.lobby, precise=True).together or 0


def _points_that_help_is_worth(sitting: Sitting) -> float:
    chase, _ = chase_turn.start(sitting.lobby)
    helping = Pursuit(chase).intents
    alone = {lane: intent._replace(helps_from=NEVER_HELPS) for lane, intent in helping.items()}
    with_help, without = play_out(chase, [helping, alone], PRECISE_SAMPLES).escaped.all(axis=1).mean(axis=1)
    return float(100 * (with_help - without))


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


def usual_goals(players: Container[int], messages: int) -> list[Goal]:
    return [
        Goal("lobby_warns", _warns, most=0, players=players),
        Goal("taps_that_are_a_choice", _taps_that_are_a_choice, least=0.9, players=players),
        Goal("seconds_from_join_to_fit", lambda each: each.join_seconds, most=0.5, players=UP_TO_SIX),
        Goal("messages_left", lambda each: each.messages, most=messages, players=FOUR),
        Goal("choices_refused", lambda each: each.refused, most=0),
        Goal("turns_with_their_picture", lambda each: each.pictured, least=0.95, of_the_median=True),
        Goal("turns_with_odds", lambda each: each.with_odds, least=0.9, of_the_median=True),
    ]


_FOOT_RACE = [
    *usual_goals(ANY_SIZE, messages=11),
    Goal("finishing_never_pushing", _finishing("runners", push_within=0, trick=""), least=0.95),
    median_goal(
        "points_from_an_equal_share",
        lambda s: footrace.points_from_an_equal_share(s.lobby, s.players),
        most=3,
    ),
    median_goal(
        "lost_by_always_pushing", lambda s: footrace.share_lost(s.lobby, s.players, pushing=True), least=0.3
    ),
    median_goal(
        "lost_by_never_pushing", lambda s: footrace.share_lost(s.lobby, s.players, pushing=False), least=0.2
    ),
    median_goal("taps_that_matter", lambda s: footrace.taps_that_matter(s.contests), least=0.6),
    median_goal(
        "taps_under_1_or_over_99",
        lambda s: footrace.taps_with_the_result_all_but_known(s.contests),
        most=0.15,
    ),
    median_goal("leader_after_round_3_wins", lambda s: mean(c.leaders_chance for c in s.contests), most=0.6),
    median_goal("winners_round", lambda s: mean(each.winners_round for each in s.contests), most=7),
]
GOALS: Mapping[str, Sequence[Goal]] = {
    "footrace": _FOOT_RACE,
    "relay": [
        *usual_goals(UP_TO_SIX, messages=20),
        Goal("finishing_never_pushing", _finishing("teams", push_from=NEVER), least=0.99, players=UP_TO_SIX),
        Goal("winners_round", deciding_round, most=15, players=UP_TO_SIX),
        Goal("turns_on_a_trained_skill", _turns_on_a_trained_skill, least=0.5, players=UP_TO_SIX),
        median_goal(
            "everyone_held_the_baton",
            lambda s: everyone_held_the_baton(s.lobby, s.players, s.trials),
            least=0.85,
        ),
    ],
    "chase": [
        *usual_goals(ANY_SIZE, messages=11),
        Goal("last_round", deciding_round, most=9),
        median_goal("whole_party_escapes", _all_escape, least=0.6, most=0.7),
        median_goal("points_lost_if_nobody_helps", _points_that_help_is_worth, least=15),
    ],
}
