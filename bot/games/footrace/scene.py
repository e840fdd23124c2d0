"""A foot race as a scene. Its course units are yards."""

from bot.board.pictures.lettering import legible
from bot.board.pictures.scene import (
    Course,
    Entry,
    KeyLine,
    Lane,
    Marker,
    Scene,
    Stretch,
    entries,
    pose_of,
    shortened,
    stage_of,
)
from bot.board.pictures.sprites import Pose
from engine.footrace.state import FootRace, Runner

_MARK_STEPS = (2, 5, 10, 25, 50, 100, 250, 500)
_MOST_MARKS = 5


def scene(race: FootRace, *, whole: bool) -> Scene:
    entered = entries(race)
    return Scene(
        title=legible(race.title, "Foot race"),
        stage=stage_of(race),
        course=Course(
            start=0,
            end=race.goal,
            length=race.goal,
            stretches=(Stretch(0, race.goal, "cinder"),),
            marks=_marks(race.goal),
            markers=tuple(Marker(h.yard, "obstacle" if h.name else "hurdle") for h in race.hurdles),
        ),
        lanes=tuple(_lane(race, runner, entered[runner.id]) for runner in race.field),
        key=_key(race),
    )


def _marks(goal: int) -> tuple[tuple[float, str], ...]:
    step = next(step for step in _MARK_STEPS if goal <= step * _MOST_MARKS)
    clear_of_the_goal = range(0, int(goal * 0.84) + 1, step)
    return (*((yard, f"{yard:,}") for yard in clear_of_the_goal), (goal, f"{goal:,} yd"))


def _key(race: FootRace) -> tuple[KeyLine, ...]:
    """The named hurdles, those that someone has yet to reach first."""
    last = min((runner.distance for runner in race.field if runner.status == "running"), default=0)
    named = sorted((h for h in race.hurdles if h.name), key=lambda hurdle: hurdle.yard < last)
    return shortened([KeyLine("obstacle", f"{h.yard:,} yd: {legible(h.name, 'Hurdle')}") for h in named], 6)


def _lane(race: FootRace, runner: Runner, entry: Entry) -> Lane:
    in_stride = runner.status == "running" and runner.last_round > 0 and race.phase == "running"
    conditions = {"tripped": runner.tripped, "winded": runner.winded}
    return Lane(
        entry=entry,
        at=min(runner.distance, race.goal),
        score=f"{runner.distance:,} yd",
        pose=pose_of(entry, race, _pose(runner)),
        came_from=max(0, runner.distance - runner.last_move) if in_stride else None,
        move=f"+{runner.last_move}" if in_stride else "",
        pushed=in_stride and runner.pushed,
        conditions=tuple(word for word, holds in conditions.items() if holds and runner.status == "running"),
    )


def _pose(runner: Runner) -> Pose:
    if runner.tripped:
        return "fallen"
    if runner.winded:
        return "winded"
    if runner.pushed:
        return "push"
    return "run" if runner.last_round else "ready"
