"""A chase as a scene: the quarry above the pursuers, and a red line where the pursuit has got to."""

from msgspec.structs import replace

from bot.board.pictures.scene import Entry, Lane, Scene, Tag, entries, scenery_of
from bot.games.footrace.scene import course_of, lane_of
from engine.chase.state import Chase
from engine.footrace.state import Runner

TOO_CLOSE = 10  # yards


def scene(chase: Chase, *, whole: bool) -> Scene:
    entered, front = entries(chase), chase.front()
    return Scene(
        scenery=scenery_of(chase, "rooftops"),
        course=replace(course_of(chase), goal="safety"),
        lanes=tuple(
            _lane(chase, r, entered[r.id]) for r in (*chase.on_side("quarry"), *chase.on_side("pursuer"))
        ),
        danger=min(front.distance, chase.goal) if front else None,
        ranked=False,
    )


def _lane(chase: Chase, runner: Runner, entry: Entry) -> Lane:
    lane, front = lane_of(chase, runner, entry), chase.front()
    if runner.id not in chase.quarry:
        return replace(lane, hostile=True)
    if runner.status == "finished":
        return replace(lane, pose="cheer", tags=(Tag("escaped", "good"),))
    if runner.status == "disqualified":
        return replace(lane, pose="fallen", tags=(Tag("caught", "bad"),))
    if chase.phase == "running" and front and runner.distance - front.distance <= TOO_CLOSE:
        return replace(lane, tags=(Tag("in danger", "bad"), *lane.tags))
    return lane
