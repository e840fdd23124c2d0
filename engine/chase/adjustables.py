"""What the GM can adjust in a chase: all that they can in a foot race, the gap, and a hazard's pace."""

from msgspec.structs import replace

from engine.actions import COURSE
from engine.adjustable import Adjustable
from engine.chase import sides
from engine.chase.state import PACES, Chase
from engine.errors import Refusal
from engine.footrace import adjustables as on_foot
from engine.footrace.state import GOALS


def adjustables(chase: Chase, target: str) -> tuple[Adjustable, ...]:
    if target == COURSE and chase.phase == "lobby":
        _, *others = on_foot.adjustables(chase, target)
        fixed = [chase.runner(r.id).distance for r in chase.field if r.id in chase.own_starts]
        shortest = max(GOALS[0], *(yard + 1 for yard in (*fixed, 0 if chase.fit_gap else chase.gap)))
        gap = Adjustable("gap", chase.gap, 1, chase.goal - 1), Adjustable("fit_gap", chase.fit_gap)
        return Adjustable("goal", chase.goal, shortest, GOALS[1]), *gap, *others
    if target != COURSE:
        require_on_course(chase, target)
    usual = on_foot.adjustables(chase, target)
    return (usual[0], Adjustable("pace", chase.paces[target], *PACES)) if target in chase.paces else usual


def require_on_course(chase: Chase, lane: str) -> None:
    runner = chase.runner(lane)
    if fate := {"finished": "has escaped", "disqualified": "has been caught"}.get(runner.status):
        raise Refusal(f"{runner.name} {fate}, and that stands. /gm undo can take it back.")


def adjust(chase: Chase, target: str, name: str, value: int) -> Chase:
    chase = sides.adopted(chase, target)
    if name == "gap":
        return replace(chase, gap=value, fit_gap=False)
    if name == "fit_gap":
        return replace(chase, fit_gap=bool(value))
    if name == "pace":
        hazard = replace(chase.runner(target), matched=False)
        return replace(chase.with_runner(hazard), paces={**chase.paces, target: value})
    if name == "distance" and chase.phase == "lobby":
        placed = chase.with_runner(chase.runner(target).starting_at(value))
        return replace(placed, own_starts=tuple(dict.fromkeys((*chase.own_starts, target))))
    after = on_foot.adjust(chase, target, name, value)
    for lane in chase.own_starts if chase.phase == "lobby" else ():  # evening the odds leaves these alone
        after = after.with_runner(
            next(r for r in (after if lane == target else chase).runners if r.id == lane)
        )
    return replace(after, gap=min(after.gap, after.goal - 1))
