"""Plays out many imagined copies of a whole chase on the foot race's sampler, Help and catches included."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.chase.state import Chase, can_be_helped, is_caught
from engine.footrace.moves import HELP, PASS, Move
from engine.footrace.odds.sampler import NUMBERS, Copies
from engine.footrace.odds.situation import Situation
from engine.footrace.state import GOALS, Runner
from engine.odds.comparison import Bools, Floats, Ints
from engine.state import LAST_ROUND

NEVER = 2 * GOALS[1]  # more yards than lie between any two runners
_BY_PLAN = -1  # in place of a move's number


class Intent(NamedTuple):
    """How a runner is taken to play."""

    situation: Situation  # which holds their plan
    helps_from: int = NEVER  # how far behind a friend must be for them to help
    opening: Move | None = None  # their move in the round under way, whatever the plan


class Fates(NamedTuple):
    """How each variant of a chase went. The quarry are those at large, in the order entered."""

    escaped: Bools  # by variant, quarry and sample
    caught_now: Floats  # by variant and quarry: the chance of being caught in the round under way
    rounds: Floats  # by variant: the mean of the last round


def participants(chase: Chase) -> list[Runner]:
    """The quarry at large, and then the pursuers who roll."""
    return [*chase.at_large(), *chase.on_side("pursuer")]


def hazard_front(chase: Chase, last_round: int) -> int:
    """How far the farthest hazard is when a round ends. Without one, it is behind the start."""
    return max(
        (h.distance + h.pace * (last_round - max(h.last_round, chase.round - 1)) for h in chase.live_hazards),
        default=-1,
    )


def play_out(chase: Chase, variants: Sequence[Mapping[str, Intent]], samples: int) -> Fates:
    """Each variant gives every participant's intent. All meet the same dice, so they differ only by merit."""
    runners, count = participants(chase), len(chase.at_large())
    intents = [variant[runner.id] for runner in runners for variant in variants]
    luck = [lane for lane in range(len(runners)) for _ in variants]
    copies = Copies([intent.situation for intent in intents], samples, luck)

    # From here on arrays are by runner, quarry first, and then by race: `variant * samples + sample`.
    def by_race(values: Sequence[int]) -> Ints:
        return np.repeat(values, samples).reshape(len(runners), -1)

    distance = copies.distance.reshape(len(runners), -1)
    began = np.array([[runner.round_start] for runner in runners[:count]]).repeat(distance.shape[1], axis=1)
    helps_from = by_race([intent.helps_from for intent in intents])
    opening = by_race([NUMBERS[each.opening] if each.opening else _BY_PLAN for each in intents])
    anyone_helps = any(each.helps_from < NEVER or each.opening == HELP for each in intents)

    at_large = np.ones(began.shape, bool)
    caught_in = np.zeros(began.shape, np.int16)  # the round, or 0
    rounds = np.full(distance.shape[1], chase.round - 1)
    for number in range(chase.round, LAST_ROUND + 1):
        running = ~copies.spent().reshape(distance.shape)
        if number > chase.round and not chase.live_hazards:
            at_large &= running[count:].any(axis=0)
        if not (undecided := at_large.any(axis=0)).any():
            break
        rounds += undecided
        running &= undecided
        running[:count] &= at_large
        waiting = running & (copies.round.reshape(distance.shape) == number)
        if anyone_helps and number > 1:
            _help(copies, began, running[:count], waiting[:count], helps_from, opening)
        who = np.flatnonzero(waiting)
        moves = copies.planned(who)
        if number == chase.round:
            chosen = opening.ravel()[who]
            moves = np.where(
                chosen == _BY_PLAN, moves, np.where(chosen == NUMBERS[HELP], NUMBERS[PASS], chosen)
            )
            opening[:] = _BY_PLAN
        copies.take_turn(who, moves)

        at_large &= distance[:count] < chase.goal
        front = distance[count:].max(axis=0, initial=min(hazard_front(chase, number), chase.goal))
        caught = at_large & is_caught(distance[:count], front)
        caught_in[caught] = number
        at_large &= ~caught
        began = distance[:count].copy()

    by_variant = caught_in.reshape(count, len(variants), samples).swapaxes(0, 1)
    return Fates(
        by_variant == 0, (by_variant == chase.round).mean(axis=2), rounds.reshape(-1, samples).mean(axis=1)
    )


def _help(
    copies: Copies, began: Ints, running: Bools, waiting: Bools, helps_from: Ints, opening: Ints
) -> None:
    """Takes the turns of the quarry who help, farthest first, and strikes them off `waiting`.

    The other turns can wait until after these: a friend began the round behind, and so has yet to run.
    """
    count, size = began.shape
    (races,) = (running.sum(axis=0) > 1).nonzero()
    began, running = began.take(races, axis=1), running.take(races, axis=1)
    distances, columns = copies.distance.reshape(-1, size)[:count], np.arange(len(races))
    for helper in np.argsort(-began, axis=0, kind="stable")[:-1]:
        spot, distance = began[helper, columns], distances.take(races, axis=1)
        behind = np.where(running & can_be_helped(began, distance, spot), distance, NEVER)
        room = spot - behind.min(axis=0)
        chosen = opening[helper, races]
        willing = np.where(chosen == _BY_PLAN, room >= helps_from[helper, races], chosen == NUMBERS[HELP])
        (helping,) = (willing & (room > 0) & waiting[helper, races]).nonzero()
        if not len(helping):
            continue
        helpers = helper[helping] * size + races[helping]
        given = copies.take_turn(helpers, np.full(len(helpers), NUMBERS[HELP]), room[helping])
        copies.carry(behind[:, helping].argmin(axis=0) * size + races[helping], given)
        waiting[helper[helping], races[helping]] = False
