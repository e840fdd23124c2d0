"""A chase as a scene: the quarry above the pursuers, and a red line where the pursuit has got to."""

from msgspec.structs import replace

from bot.board.pictures.scene import Entry, Lane, Scene, Tag, entries
from bot.games.footrace.scene import course_of, lane_of
from engine.chase.state import Chase, Hazard
from engine.footrace.state import Runner
from engine.looks import scenery_of

TOO_CLOSE = 10  # yards


def scene(chase: Chase, *, whole: bool) -> Scene:
    entered, front = entries(chase), chase.front()
    return Scene(
        scenery=scenery_of(chase),
        course=replace(course_of(chase), goal="safety"),
        lanes=(
            *(_lane(chase, r, entered[r.id]) for r in (*chase.on_side("quarry"), *chase.on_side("pursuer"))),
            *(_hazard_lane(chase, hazard, entered[hazard.id]) for hazard in chase.live_hazards),
        ),
        danger=min(front.distance, chase.goal) if front else None,
        ranked=False,
    )


def _hazard_lane(chase: Chase, hazard: Hazard, entry: Entry) -> Lane:
    rolling = hazard.last_round > 0 and chase.phase == "running"
    return Lane(
        entry=entry,
        at=min(hazard.distance, chase.goal),
        score=f"{hazard.distance:,} yd",
        pose="run" if rolling else "stand",
        figure=chase.figures.get(hazard.id, "boulder"),
        head_start=hazard.head_start,
        came_from=max(0, hazard.distance - hazard.pace) if rolling else None,
        move=Tag(f"{hazard.pace:+}") if rolling else None,
        hostile=True,
    )


def _lane(chase: Chase, runner: Runner, entry: Entry) -> Lane:
    lane, front = lane_of(chase, runner, entry), chase.front()
    if runner.id not in chase.quarry:
        return replace(lane, hostile=True)
    if runner.status == "escaped":
        return replace(lane, pose="cheer", tags=(Tag("escaped", "good"),))
    if runner.status == "caught":
        return replace(lane, pose="fallen", tags=(Tag("caught", "bad"),))
    if chase.phase == "running" and front and runner.distance - front.distance <= TOO_CLOSE:
        return replace(lane, tags=(Tag("in danger", "bad"), *lane.tags))
    return lane
