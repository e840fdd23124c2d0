"""A foot race as a scene. Its course units are yards."""

from bot.board.pictures.art.poses import Pose
from bot.board.pictures.scene import Course, Entry, Lane, Marker, Scene, Tag, entries, pose_of
from engine.footrace.state import OnFoot, Runner
from engine.looks import scenery_of

_MARK_STEPS = (2, 5, 10, 25, 50, 100, 250, 500)
_MOST_MARKS = 5


def scene(race: OnFoot, *, whole: bool) -> Scene:
    entered = entries(race)
    return Scene(
        scenery=scenery_of(race),
        course=course_of(race),
        lanes=tuple(lane_of(race, runner, entered[runner.id]) for runner in race.field),
    )


def course_of(race: OnFoot) -> Course:
    step = next(step for step in _MARK_STEPS if race.goal <= step * _MOST_MARKS)
    clear_of_the_goal = range(0, int(race.goal * 0.8) + 1, step)
    return Course(
        end=race.goal,
        length=race.goal,
        marks=(*((yard, f"{yard:,}") for yard in clear_of_the_goal), (race.goal, f"{race.goal:,} yd")),
        markers=tuple(Marker(h.yard, "obstacle" if h.name else "hurdle") for h in race.hurdles),
    )


def lane_of(race: OnFoot, runner: Runner, entry: Entry) -> Lane:
    running = runner.status == "running"
    in_stride = running and runner.last_round > 0 and race.phase == "running"
    move = Tag(f"push {runner.last_move:+}", "kit") if runner.pushed else Tag(f"{runner.last_move:+}")
    conditions = {
        Tag("spent"): runner.status == "spent",
        Tag("tripped", "bad"): running and runner.tripped,
        Tag("winded", "warning"): running and runner.winded,
    }
    return Lane(
        entry=entry,
        at=min(runner.distance, race.goal),
        score=f"{runner.distance:,} yd",
        pose=pose_of(entry, race, _pose(runner)),
        figure=race.figures.get(runner.id, "runner"),
        head_start=runner.head_start,
        came_from=max(0, runner.distance - runner.last_move) if in_stride else None,
        move=move if in_stride else None,
        tags=tuple(tag for tag, holds in conditions.items() if holds),
    )


def _pose(runner: Runner) -> Pose:
    if runner.tripped:
        return "fallen"
    if runner.winded:
        return "winded"
    if runner.pushed:
        return "push"
    return "run" if runner.last_round else "ready"
