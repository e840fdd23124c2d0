"""A chase as a scene: the quarry above the pursuers, and a red line where the pursuit has got to."""

from msgspec.structs import replace

from bot.board.pictures.scene import Entry, Lane, Scene, Tag, entries
from bot.games.chase.danger import in_danger
from bot.games.footrace.scene import course_of, lane_of
from engine.chase.state import Chase, Hazard
from engine.footrace.state import Runner
from engine.looks import figure_of, scenery_of

_ENDINGS = {"escaped": Tag("escaped", "good"), "caught": Tag("caught", "bad")}


def scene(chase: Chase, *, whole: bool) -> Scene:
    entered, front = entries(chase), chase.front()
    runners, threatened = (*chase.on_side("quarry"), *chase.on_side("pursuer")), in_danger(chase)
    return Scene(
        scenery=scenery_of(chase),
        course=replace(course_of(chase), goal="safety"),
        lanes=(
            *(_lane(chase, runner, entered[runner.id], runner.id in threatened) for runner in runners),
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


def _lane(chase: Chase, runner: Runner, entry: Entry, threatened: bool) -> Lane:
    is_quarry = runner.id in chase.quarry
    lane = lane_of(chase, runner, entry, usual_start=chase.gap * is_quarry)
    plight = Tag("in danger", "bad") if threatened else _ENDINGS.get(runner.status)
    return replace(lane, hostile=not is_quarry, tags=(plight, *lane.tags) if plight else lane.tags)
