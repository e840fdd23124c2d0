"""All that one runner's remaining race depends on, and how its results rank."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.footrace import arithmetic as rule
from engine.footrace.arithmetic import N
from engine.footrace.state import GOALS, OnFoot, Runner
from engine.state import LAST_ROUND

_YARDS = 2 * GOALS[1]  # more than any distance, the run past the goal included


class Ahead(NamedTuple):
    """A hurdle that a runner has yet to roll for, with their modifier for it and the tailwind."""

    yard: int
    modifier: int
    dc: int


class Terms(NamedTuple):
    """What stays the same for a runner from turn to turn. The bonuses hold the tailwind."""

    goal: int
    jog: int
    move_bonus: int
    endurance: int


class Prospect(NamedTuple):
    """A runner before their next turn. Runners with equal prospects share one calculation."""

    terms: Terms
    hurdles: tuple[Ahead, ...]
    round: int
    round_start: int
    distance: int
    penalty: int
    winded: bool
    may_push: bool
    push_within: int


class Plan(NamedTuple):
    push_within: int
    opening: bool | None = None  # whether to push on the next turn, if that is not left to `push_within`


def terms_of(race: OnFoot, runner: Runner) -> Terms:
    athlete = runner.athlete
    return Terms(
        race.goal, race.jog, athlete.move_bonus + race.tailwind, athlete.mover.endurance + race.tailwind
    )


def hurdles_of(race: OnFoot, runner: Runner) -> tuple[Ahead, ...]:
    return tuple(Ahead(h.yard, race.hurdle_bonus(runner, h), h.dc) for h in race.hurdles_ahead(runner))


def prospects_of(race: OnFoot) -> dict[str, Prospect]:
    """By runner, for those with a turn left."""
    return {runner.id: prospect for runner in race.field if (prospect := prospect_of(race, runner))}


def prospect_of(race: OnFoot, runner: Runner) -> Prospect | None:
    has_run = runner.last_round >= race.round
    if runner.status != "running" or race.round + has_run > LAST_ROUND:
        return None
    at_their_turn = replace(race, round=race.round + has_run)
    return Prospect(
        terms_of(race, runner),
        hurdles_of(race, runner),
        at_their_turn.round,
        runner.distance if has_run else runner.round_start,
        runner.distance,
        runner.penalty,
        runner.winded,
        may_push=not at_their_turn.why_no_push(runner),
        push_within=rule.USUAL_PUSH_WITHIN if runner.push_within is None else runner.push_within,
    )


def finish_rank(round_number: N, round_start: N, distance: N) -> N:
    """`games.standings` as one number: by round, then the greater start, then the greater distance."""
    rank: N = ((round_number + 1) * _YARDS - round_start) * _YARDS - distance
    return rank


def spent_rank(distance: N) -> N:
    rank: N = finish_rank(LAST_ROUND + 1, 0, distance)
    return rank
