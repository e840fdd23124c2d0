"""A round of a chase: all take the foot race's turn, then the pursuers catch whom they have reached."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.chase.state import Advanced, Caught, Chase, Escaped, Outlasted, is_caught
from engine.dice import Dice
from engine.events import Started
from engine.footrace import turn as on_foot
from engine.footrace.moves import PASS, Move
from engine.footrace.places import is_sure_to_reach, possible_moves
from engine.footrace.state import Runner
from engine.state import LAST_ROUND, Events


def start(lobby: Chase) -> tuple[Chase, Events]:
    chase, events = carry_on(replace(on_foot.under_way(lobby), hazards=lobby.live_hazards))
    return chase, (Started(), *events)


def step(chase: Chase, choices: Mapping[str, str], dice: Dice) -> tuple[Chase, Events]:
    """The turn of the next runner or hazard, and of everyone level with them."""
    events: Events = ()
    hazards = [each for each in chase.hazards_yet_to_move() if each.round_start == chase.turn_comes_from()]
    for runner in chase.next_to_run():
        chase, own = _run(chase, runner, on_foot.chosen(runner, choices[runner.id]), dice)
        events += own
    for hazard in hazards:
        distance = hazard.distance + hazard.pace
        chase = chase.with_hazard(replace(hazard, distance=distance, last_round=chase.round))
        events += (Advanced(hazard.id, hazard.pace, distance),)
    chase, following = carry_on(chase)
    return chase, (*events, *following)


def _run(chase: Chase, runner: Runner, move: Move, dice: Dice) -> tuple[Chase, Events]:
    if move.helps and (friend := chase.friend_of(runner)):
        chase, ran = on_foot.run(chase, runner, move, dice, room=runner.round_start - friend.distance)
        chase = chase.with_runner(chase.carried_to(friend, friend.distance + ran.given))
        ran = replace(ran, friend=friend.id)
    else:  # a level helper may have left nobody behind
        chase, ran = on_foot.run(chase, runner, PASS if move.helps else move, dice)
    if runner.id in chase.quarry and ran.distance >= chase.goal:
        return chase.with_runner(replace(chase.runner(runner.id), status="escaped")), (
            ran,
            Escaped(runner.id),
        )
    return chase, (ran,)


def carry_on(chase: Chase) -> tuple[Chase, Events]:
    """Retires the spent and, once the round has no turn left, closes it."""
    if chase.phase != "running":
        return chase, ()
    chase, events = on_foot.retire(chase)
    if chase.at_large() and chase.pursuers() and chase.turn_comes_from() is not None:
        return chase, events
    if chase.round:
        chase, caught = _catch(chase)
        events += caught
    pursued = any(pursuer.status == "running" for pursuer in chase.pursuers())
    if chase.at_large() and (chase.round >= LAST_ROUND or not pursued):
        events += (Outlasted(tuple(runner.id for runner in chase.at_large())),)
        for runner in chase.at_large():
            chase = chase.with_runner(replace(runner, status="escaped"))
    if not chase.at_large():
        return replace(chase, phase="over"), events
    chase, began = on_foot.next_round(chase)
    lined_up = tuple(replace(hazard, round_start=hazard.distance) for hazard in chase.hazards)
    return replace(chase, hazards=lined_up), (*events, began)


def _catch(chase: Chase) -> tuple[Chase, Events]:
    if (front := chase.front()) is None:
        return chase, ()
    caught = [runner for runner in chase.at_large() if is_caught(runner.distance, front.distance)]
    for runner in caught:
        chase = chase.with_runner(replace(runner, status="caught"))
    return chase, tuple(Caught(runner.id, front.id) for runner in caught)


def settled(chase: Chase) -> bool:
    """Whether the players have had their last turn, or all the quarry is sure to be caught this round."""
    if chase.phase != "running" or not chase.players:
        return False
    if all(player.status != "running" for player in chase.players):
        return True
    fleeing = [runner for runner in chase.yet_to_run() if runner.id in chase.quarry]
    pursuing = [runner for runner in chase.yet_to_run() if runner.id not in chase.quarry]
    reached = [pursuer.distance for pursuer in chase.pursuers()]
    reached += [hazard.distance + hazard.pace for hazard in chase.hazards_yet_to_move()]

    def is_sure_to_be_caught(runner: Runner) -> bool:
        farthest = runner.distance
        if runner in fleeing:
            helped_to = fleeing[0].round_start
            farthest = max(farthest, helped_to) + max(possible_moves(chase, runner))
        return farthest < chase.goal and (
            is_caught(farthest, max(reached, default=0))
            or any(is_sure_to_reach(chase, pursuer, farthest) for pursuer in pursuing)
        )

    return all(map(is_sure_to_be_caught, chase.at_large()))
