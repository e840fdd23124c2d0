"""What the GM can adjust in a chase: all that they can in a foot race, the gap, and a hazard's pace."""

from msgspec.structs import replace

from engine.actions import COURSE
from engine.adjustable import Adjustable
from engine.chase import sides
from engine.chase.state import PACES, Chase, Hazard, Pursuer
from engine.footrace import adjustables as on_foot
from engine.footrace.state import GOALS


def adjustables(chase: Chase, target: str) -> tuple[Adjustable, ...]:
    if target == COURSE and chase.phase == "lobby":
        goal, *others = on_foot.adjustables(chase, target)
        placed: tuple[Pursuer, ...] = (
            *(r for r in chase.field if r.id in chase.own_starts),
            *chase.live_hazards,
        )
        fixed = (*(each.head_start for each in placed), 0 if chase.fit_gap else chase.gap)
        return (
            replace(goal, low=max(GOALS[0], max(fixed) + 1)),
            Adjustable("gap", chase.gap, 1, chase.goal - 1, in_yards=True),
            Adjustable("fit_gap", chase.fit_gap),
            Adjustable("players_pursue", chase.players_side == "pursuer"),
            *others,
        )
    if hazard := chase.hazard(target):
        return (
            Adjustable("distance", hazard.distance, 0, chase.goal - 1, in_yards=True),
            Adjustable("pace", hazard.pace, *PACES, in_yards=True),
        )
    if target != COURSE:
        chase.require_on_course(target)
    return on_foot.adjustables(chase, target)


def adjust(chase: Chase, target: str, name: str, value: int) -> Chase:
    chase = sides.adopted(chase, target)
    if hazard := chase.hazard(target):
        return chase.with_hazard(_adjusted_hazard(chase, hazard, name, value))
    if name == "gap":
        return replace(chase, gap=value, fit_gap=False)
    if name == "fit_gap":
        return replace(chase, fit_gap=bool(value))
    if name == "players_pursue":
        chase = replace(chase, players_side="pursuer" if value else "quarry")
        for player in chase.players:
            chase = sides.put_on_side(chase, player.id, chase.players_side)
        return chase
    if name == "distance" and chase.phase == "lobby":
        placed = chase.with_runner(chase.runner(target).starting_at(value))
        return replace(placed, own_starts=tuple(dict.fromkeys((*chase.own_starts, target))))
    after = on_foot.adjust(chase, target, name, value)
    if chase.phase == "lobby":  # evening the odds leaves these alone
        for placed_runner in (runner for runner in chase.field if runner.id in chase.own_starts):
            after = after.with_runner(after.runner(placed_runner.id).starting_at(placed_runner.head_start))
    return after


def _adjusted_hazard(chase: Chase, hazard: Hazard, name: str, value: int) -> Hazard:
    if name == "pace":
        return replace(hazard, pace=value, matched=False)
    return hazard.starting_at(value) if chase.phase == "lobby" else replace(hazard, distance=value)
