"""Autopilot's plan for each runner of a chase: when to push, and when to use their trick.

Without Help no runner's path depends on another's, so every plan is tried once and the paths are compared.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from msgspec.structs import replace

from engine.chase.odds.simulation import hazard_front, participants
from engine.chase.state import Chase, is_caught
from engine.dice import D20
from engine.footrace.moves import PASS
from engine.footrace.odds.sampler import Copies
from engine.footrace.odds.situation import Situation
from engine.footrace.state import GOALS
from engine.odds.comparison import Ints
from engine.state import LAST_ROUND

# How many of a runner's usual moves from the goal a plan may begin to push, with a trick in hand and without.
_PUSHES_WITH_A_TRICK, _PUSHES = (0, 2, 4), (0, 1, 2, 3, 4, 5, 7)
_TRICKS = (2, 4)  # likewise. "At once" is tried too, for either
_TURNS = 40_000  # the work of all the trials, where that allows the fewest
_TRIALS = (100, 2000)
_MOST_TURNS = 700  # left for the whole field to take, past which everyone keeps to the rule of thumb
_PAIRINGS = 4  # each of a quarry's paths is set against this many of the pursuers'


def best_plans(chase: Chase) -> dict[str, Situation] | None:
    """By participant. The pursuers choose against the rule of thumb, and then the quarry against them.

    None if the chase is too large to search.
    """
    runners, count = participants(chase), len(chase.at_large())
    open_course = replace(chase, hurdles=())  # which is quicker to size up
    sized = [Situation.of(open_course, runner) for runner in runners]
    rounds = _horizon(chase, sized[:count], sized[count:])
    if rounds * len(runners) > _MOST_TURNS:
        return None
    usual = [Situation.of(chase, runner) for runner in runners]
    options = [
        list(dict.fromkeys((own, *_plans(own)))) if r.push_within is None and r.status == "running" else [own]
        for r, own in zip(runners, usual, strict=True)
    ]
    turns_a_trial = rounds * sum(map(len, options))
    trials = min(max(_TURNS // turns_a_trial // D20 * D20, _TRIALS[0]), _TRIALS[1])
    paths, chosen = _paths(chase, options, trials, rounds), [0] * len(runners)
    hazards = np.array(
        [min(hazard_front(chase, chase.round + n), chase.goal) for n in range(rounds)], np.int16
    )

    def front(without: int | None = None) -> Ints:
        """By round and trial."""
        others = (paths[n][:, chosen[n]] for n in range(count, len(runners)) if n != without)
        return np.asarray(np.maximum.reduce([np.broadcast_to(hazards[:, None], (rounds, trials)), *others]))

    fleeing = np.stack([own[:, 0] for own in paths[:count]], axis=1)  # by round, quarry and trial
    for pursuer in range(count, len(runners)):
        fronts = np.maximum(paths[pursuer], front(pursuer)[:, None])  # by round, plan and trial
        chosen[pursuer] = int(_escapes(chase, fleeing[:, None], fronts[:, :, None]).argmin())
    paired = front()[:, np.arange(trials) - np.arange(_PAIRINGS)[:, None]]  # by round, pairing and trial
    for quarry in range(count):
        chosen[quarry] = int(_escapes(chase, paths[quarry][:, :, None], paired[:, None]).argmax())
    return {runner.id: own[n] for runner, own, n in zip(runners, options, chosen, strict=True)}


def _plans(runner: Situation) -> Iterator[Situation]:
    """The more cautious come first, and so win a tie."""
    has_trick = any(move.is_trick for move in runner.moves)

    def yards(moves_out: tuple[int, ...]) -> list[int]:
        ahead = (int(_usual_move(runner) * moves) for moves in moves_out)
        return [*(each for each in ahead if each < runner.goal - runner.distance), GOALS[1]]

    pushes = yards(_PUSHES_WITH_A_TRICK if has_trick else _PUSHES)
    ranges = (
        [GOALS[1]] if move == PASS else yards(_TRICKS) if move.is_trick else pushes for move in runner.moves
    )
    return (runner._replace(plan=plan) for plan in product(*ranges))


def _usual_move(runner: Situation) -> float:
    return max((D20 + 1) / 2 + runner.move_bonus - runner.penalty, runner.jog, 1)


def _horizon(chase: Chase, quarry: list[Situation], pursuers: list[Situation]) -> int:
    """The rounds within which the chase is all but surely decided."""

    def turns_left(runner: Situation) -> float:
        return max(chase.goal - runner.distance, 0) / _usual_move(runner)

    hazards = ((chase.goal - hazard.distance) / hazard.pace for hazard in chase.live_hazards)
    soonest = min(max(map(turns_left, quarry)), *map(turns_left, pursuers), *hazards)
    return min(int(1.4 * max(soonest, 0)) + 3, LAST_ROUND + 1 - chase.round)


def _paths(chase: Chase, options: list[list[Situation]], trials: int, rounds: int) -> list[Ints]:
    """For each runner, where they stand when each round ends: by round, plan and trial."""
    luck = [lane for lane, own in enumerate(options) for _ in own]
    copies = Copies([plan for own in options for plan in own], trials, luck)
    paths = np.empty((rounds, len(copies.distance)), np.int16)
    for number, row in enumerate(paths, chase.round):
        who = np.flatnonzero((copies.round == number) & (copies.distance < chase.goal) & ~copies.spent())
        copies.take_turn(who, copies.planned(who))
        row[:] = copies.distance
    return np.split(paths.reshape(rounds, -1, trials), np.cumsum([len(own) for own in options[:-1]]), axis=1)


def _escapes(chase: Chase, fleeing: Ints, front: Ints) -> Ints:
    """By plan, how many paths stay free. Both are by round and plan, and then by two more axes."""
    caught = is_caught(fleeing, np.minimum(front, chase.goal - 1)).any(axis=0)
    return np.asarray((~caught).sum(axis=(1, 2)))
