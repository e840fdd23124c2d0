"""What stunts and rulings do in a chase: all that they do on foot, and a quarry's fate."""

from msgspec.structs import replace

from engine.chase.state import Caught, Chase, Escaped
from engine.effects import Effect, EffectOption, StuntTerms
from engine.errors import Refusal
from engine.footrace import effects as on_foot
from engine.footrace.events import Affected
from engine.footrace.state import Runner
from engine.state import Events

FATES = (
    EffectOption("escaped", "Escaped", Effect("escaped"), helps=True),
    EffectOption("caught", "Caught", Effect("caught"), helps=False),
    EffectOption("freed", "Freed, after being caught", Effect("freed"), helps=True),
)


def stunt_terms(chase: Chase, runner: Runner) -> StuntTerms:
    others = [each for each in chase.field if each.id != runner.id and each.status in ("running", "spent")]
    friends = [each for each in others if chase.side_of(each) == chase.side_of(runner)]
    return on_foot.stunt_terms(chase, runner, friends, (each for each in others if each not in friends))


def affect(chase: Chase, lane: str, effect: Effect) -> tuple[Chase, Events]:
    runner = chase.runner(lane)
    if effect.kind == "freed":
        return _freed(chase, runner)
    chase.require_on_course(lane)
    if effect.kind not in ("escaped", "caught"):
        return on_foot.affect(chase, lane, effect)
    if lane not in chase.quarry:
        raise Refusal(f"{runner.name} is a pursuer, and only quarry escape or are caught.")
    if effect.kind == "escaped":
        return chase.with_runner(replace(runner, status="escaped")), (Escaped(lane, ruled=True),)
    return chase.with_runner(replace(runner, status="caught")), (Caught(lane),)


def _freed(chase: Chase, runner: Runner) -> tuple[Chase, Events]:
    if runner.status != "caught":
        raise Refusal(f"{runner.name} has not been caught, so cannot be freed.")
    front = chase.front()
    freed = chase.carried_to(runner, (front.distance if front else 0) + chase.gap)
    freed = replace(freed, status="running", round_start=freed.distance)
    return chase.with_runner(freed), (Affected(runner.id, "freed", freed.distance - runner.distance),)
