"""A round of a chase: all take the foot race's turn, then the pursuers catch whom they have reached."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.chase.state import Advanced, Caught, Chase, Outlasted
from engine.dice import Dice
from engine.events import Finished, Started
from engine.footrace import turn as on_foot
from engine.footrace.arithmetic import N
from engine.footrace.state import Runner
from engine.state import LAST_ROUND, Events


def is_caught(distance: N, farthest_pursuer: N) -> N:
    caught: N = distance <= farthest_pursuer
    return caught


def start(lobby: Chase) -> tuple[Chase, Events]:
    chase, events = carry_on(on_foot.under_way(lobby))
    return chase, (Started(), *events)


def step(chase: Chase, choices: Mapping[str, str], dice: Dice) -> tuple[Chase, Events]:
    """The turn of the next runner, and of everyone level with them."""
    events: Events = ()
    for runner in chase.next_to_run():
        if runner.id in chase.paces:
            chase, own = _advance(chase, runner)
        else:
            chase, ran = on_foot.run(chase, runner, on_foot.chosen(runner, choices[runner.id]), dice)
            own = (ran,)
            if runner.id in chase.quarry and ran.distance >= chase.goal:
                chase = chase.with_runner(replace(chase.runner(runner.id), status="finished"))
                own += (Finished(runner.id),)
        events += own
    chase, following = carry_on(chase)
    return chase, (*events, *following)


def _advance(chase: Chase, hazard: Runner) -> tuple[Chase, Events]:
    pace = chase.paces[hazard.id]
    moved = replace(hazard, distance=hazard.distance + pace, last_round=chase.round, last_move=pace)
    return chase.with_runner(moved), (Advanced(hazard.id, pace, moved.distance),)


def carry_on(chase: Chase) -> tuple[Chase, Events]:
    """Retires the spent and, once the round has no turn left, closes it."""
    if chase.phase != "running":
        return chase, ()
    chase, events = on_foot.retire(chase)
    if chase.at_large() and chase.yet_to_run():
        return chase, events
    if chase.round:
        chase, caught = _catch(chase)
        events += caught
    pursued = any(runner.status == "running" for runner in chase.on_side("pursuer"))
    if chase.at_large() and (chase.round >= LAST_ROUND or not pursued):
        events += (Outlasted(tuple(runner.id for runner in chase.at_large())),)
        for runner in chase.at_large():
            chase = chase.with_runner(replace(runner, status="finished"))
    if not chase.at_large():
        return replace(chase, phase="over"), events
    chase, began = on_foot.next_round(chase)
    return chase, (*events, began)


def _catch(chase: Chase) -> tuple[Chase, Events]:
    if (front := chase.front()) is None:
        return chase, ()
    caught = [runner for runner in chase.at_large() if is_caught(runner.distance, front.distance)]
    for runner in caught:
        chase = chase.with_runner(replace(runner, status="disqualified"))
    return chase, tuple(Caught(runner.id, front.id) for runner in caught)
