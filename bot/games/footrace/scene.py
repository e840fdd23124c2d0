"""A foot race as a scene. Its course units are yards."""

from bot.board.pictures.art.beasts import BEASTS
from bot.board.pictures.art.poses import Pose
from bot.board.pictures.lettering import legible
from bot.board.pictures.scene import Course, Entry, Lane, Marker, Scene, Tag, entries, pose_of
from engine import creatures
from engine.footrace.athletes import Athlete
from engine.footrace.decks import card
from engine.footrace.moves import MOVES, PASS, PUSH
from engine.footrace.state import Hurdle, OnFoot, Runner
from engine.looks import figure_of, scenery_of

_MARK_STEPS = (2, 5, 10, 25, 50, 100, 250, 500)
_MOST_MARKS = 5
_CRAWLING = 4  # squares


def scene(race: OnFoot, *, whole: bool) -> Scene:
    entered = entries(race)
    return Scene(
        scenery=scenery_of(race),
        course=course_of(race),
        lanes=tuple(lane_of(race, runner, entered[runner.id]) for runner in race.field),
        badges=any(runner.trick for runner in race.field),
    )


def course_of(race: OnFoot) -> Course:
    step = next(step for step in _MARK_STEPS if race.goal <= step * _MOST_MARKS)
    clear_of_the_goal = range(0, int(race.goal * 0.8) + 1, step)
    return Course(
        end=race.goal,
        length=race.goal,
        marks=(*((yard, f"{yard:,}") for yard in clear_of_the_goal), (race.goal, f"{race.goal:,} yd")),
        markers=tuple(map(_marker, race.hurdles)),
    )


def _marker(hurdle: Hurdle) -> Marker:
    sign = card(hurdle.card).shape if hurdle.card else "obstacle" if hurdle.name else "hurdle"
    return Marker(hurdle.yard, sign, f"{hurdle.yard:,} yd", hurdle.name)


def lane_of(race: OnFoot, runner: Runner, entry: Entry, usual_start: int = 0) -> Lane:
    running, mount = runner.status == "running" and race.phase != "over", runner.athlete.mount
    in_stride = running and runner.last_round > 0
    ahead = runner.head_start - usual_start
    conditions = {
        Tag("spent"): runner.status == "spent",
        Tag("tripped", "bad"): running and runner.tripped,
        Tag("winded", "warning"): running and runner.winded,
        Tag(f"start {ahead:+}"): ahead > 0 and running and not runner.last_round,
    }
    move = _move(runner)
    # The trick that took someone over the line is still news in the round after.
    shows_move = in_stride or (move.sign and runner.last_round >= race.round - 1)
    has_trick = running and runner.trick and not runner.trick_used
    return Lane(
        entry=entry,
        at=min(runner.distance, race.goal),
        score=f"{runner.distance:,} yd",
        pose=pose_of(entry, race, _pose(runner)),
        figure=figure_of(race, runner.id, runner.name, npc=runner.npc),
        mount=_mount_figure(mount, race.figures.get(runner.id)) if mount else "",
        mount_name=mount.name if mount else "",
        head_start=runner.head_start,
        came_from=max(0, runner.distance - runner.last_move) if in_stride else None,
        move=move if shows_move else None,
        tags=tuple(tag for tag, holds in conditions.items() if holds),
        in_hand=Tag(runner.trick_label, sign=runner.trick) if has_trick else None,
    )


def _move(runner: Runner) -> Tag:
    move, yards = MOVES[runner.last_choice], f"{runner.last_move:+}"
    if move == PASS:
        return Tag(yards)
    if move == PUSH:
        return Tag(f"push {yards}", "kit")
    label = legible(runner.trick_label, move.name) if move.key == runner.trick else move.name
    return Tag(f"{label} {yards}", sign=move.key)


def _mount_figure(mount: Athlete, picked: str | None) -> str:
    """The beast that the GM picked for its rider, its own if it is listed, or one that suits its speed."""
    if figure := picked if picked in BEASTS else creatures.figure_of(mount.name):
        return figure if figure in BEASTS else "heavy"
    if mount.sheet_5e and mount.sheet_5e.flying:
        return "flyer"
    return "crawler" if mount.speed <= _CRAWLING else "horse"


def _pose(runner: Runner) -> Pose:
    if runner.tripped:
        return "fallen"
    if runner.winded:
        return "winded"
    if runner.last_choice in (PUSH.key, "burst"):
        return "push"
    return "run" if runner.last_round else "ready"
