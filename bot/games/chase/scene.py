"""A chase as a scene: the quarry above the pursuers, and a red line where the pursuit has got to."""

from msgspec.structs import replace

from bot.board.pictures.scene import Entry, Lane, Scene, Tag, entries
from bot.games.footrace.scene import course_of, lane_of
from engine.chase.state import Chase, Hazard, is_caught
from engine.footrace.state import Runner
from engine.looks import figure_of, scenery_of

_ENDINGS = {"escaped": Tag("escaped", "good"), "caught": Tag("caught", "bad")}


def scene(chase: Chase, *, whole: bool) -> Scene:
    entered, front = entries(chase), chase.front()
    runners = (*chase.on_side("quarry"), *chase.on_side("pursuer"))
    return Scene(
        scenery=scenery_of(chase),
        course=replace(course_of(chase), goal="safety"),
        lanes=(
            *(_lane(chase, runner, entered[runner.id]) for runner in runners),
            *(_hazard_lane(chase, hazard, entered[hazard.id]) for hazard in chase.live_hazards),
        ),
        danger=min(front.distance, chase.goal) if front else None,
        ranked=False,
        badges=any(runner.trick for runner in runners),
    )


def _hazard_lane(chase: Chase, hazard: Hazard, entry: Entry) -> Lane:
    rolling = hazard.last_round > 0 and chase.phase == "running"
    return Lane(
        entry=entry,
        at=min(hazard.distance, chase.goal),
        score=f"{hazard.distance:,} yd",
        pose="run" if rolling else "stand",
        figure=figure_of(chase, hazard.id, hazard.name, npc=True, usual="boulder"),
        head_start=hazard.head_start,
        came_from=max(0, hazard.distance - hazard.pace) if rolling else None,
        move=Tag(f"{hazard.pace:+}") if rolling else None,
        hostile=True,
    )


def _lane(chase: Chase, runner: Runner, entry: Entry) -> Lane:
    is_quarry, front = runner.id in chase.quarry, chase.front()
    lane = lane_of(chase, runner, entry, usual_start=chase.gap * is_quarry)
    at_large = chase.phase == "running" and runner in chase.at_large()
    reached = at_large and front is not None and is_caught(runner.distance, front.distance)
    plight = Tag("within reach", "bad") if reached else _ENDINGS.get(runner.status)
    return replace(lane, hostile=not is_quarry, tags=(plight, *lane.tags) if plight else lane.tags)
