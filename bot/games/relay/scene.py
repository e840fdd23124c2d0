"""A relay as a scene. Its course units are legs, so that a leg of 1 Progress is as wide as one of 100."""

from bot.board.pictures.lettering import legible
from bot.board.pictures.palette import GROUNDS
from bot.board.pictures.scene import (
    Course,
    Entry,
    KeyLine,
    Lane,
    Scene,
    Stretch,
    Zone,
    entries,
    pose_of,
    shortened,
    stage_of,
)
from bot.board.pictures.sprites import Pose
from engine.relay.arithmetic import next_obstacle
from engine.relay.labels import OPEN_TRACK
from engine.relay.state import Leg, Obstacle, Relay, Team
from engine.relay.tables import TRACKS

_PLAIN_GROUND, *_SCENERY = GROUNDS
_GROUND_OF = dict(zip(TRACKS, _SCENERY, strict=True))
_LEGS_IN_VIEW = 4  # unless the field is spread over more
_FARTHEST_BEHIND = -0.15  # of a leg, for Progress below 0


def scene(race: Relay, *, whole: bool) -> Scene:
    count = len(race.legs)
    view = range(count) if whole or race.phase != "running" else _in_play(race)
    entered = entries(race)
    legs = list(enumerate(race.legs))
    course = Course(
        start=view.start,
        end=view.stop,
        length=count,
        note=f"Legs {view.start + 1}–{view.stop} of {count}" if len(view) < count else "",
        stretches=tuple(
            Stretch(n, n + 1, _GROUND_OF.get(leg.track_key, _PLAIN_GROUND), n + 1) for n, leg in legs
        ),
        zones=tuple(
            Zone(n + max(0, z.start - 0.5) / leg.progress, n + min(1, (z.end + 0.5) / leg.progress), z.kind)
            for n, leg in legs
            for z in leg.zones
        ),
        hills=tuple((n, n + leg.summit / leg.progress, n + 1) for n, leg in legs if leg.summit),
    )
    return Scene(
        title=legible(race.title, "Relay"),
        stage=stage_of(race),
        course=course,
        lanes=tuple(_lane(race, team, entered[team.id]) for team in race.field),
        key=_key(race, course, view),
    )


def _in_play(race: Relay) -> range:
    legs = [team.leg for team in race.field if team.status in ("running", "finished")] or [0]
    first = max(0, min(*legs, len(race.legs) - _LEGS_IN_VIEW))
    return range(first, min(len(race.legs), max(max(legs) + 1, first + _LEGS_IN_VIEW)))


def _key(race: Relay, course: Course, view: range) -> tuple[KeyLine, ...]:
    roomy = len(view) <= _LEGS_IN_VIEW
    tracks = [
        KeyLine(course.stretches[n], legible(leg.track, "") or f"Leg {n + 1}", _listed(leg) if roomy else "")
        for n, leg in enumerate(race.legs)
        if n in view
    ]
    legs = race.legs[view.start : view.stop]
    kinds = sorted({zone.kind for leg in legs for zone in leg.zones})
    signs = [KeyLine(kind, f"{kind.capitalize()} zone") for kind in kinds]
    if any(leg.summit for leg in legs):
        signs.append(KeyLine("summit", "Summit"))
    return (*shortened(tracks, 8), *signs)


def _listed(leg: Leg) -> str:
    return ", ".join(map(_name, leg.obstacles)) or leg.open_track.name


def _name(obstacle: Obstacle) -> str:
    return legible(obstacle.name, "Obstacle")


def _lane(race: Relay, team: Team, entry: Entry) -> Lane:
    length = race.legs[team.leg].progress
    running = team.status == "running" and race.phase != "over"
    in_stride = running and team.last_round > 0
    prone = running and bool(team.runners) and team.holder.prone
    pose: Pose = "fallen" if prone else "run" if team.last_round else "ready"

    def position(progress: int) -> float:
        return team.leg + min(1, max(_FARTHEST_BEHIND, progress / length))

    blocked = running and not race.at_line(team) and next_obstacle(race, team).key != OPEN_TRACK
    return Lane(
        entry=entry,
        at=position(team.progress),
        score="Home"
        if team.status == "finished"
        else f"Leg {team.leg + 1}: {team.progress}/{length}".replace("-", "−"),
        pose=pose_of(entry, race, pose),
        came_from=position(max(min(0, team.progress), team.progress - team.last_move)) if in_stride else None,
        move=f"{team.last_move:+}".replace("-", "−") if in_stride else "",
        conditions=("prone",) if prone else (),
        blocked=blocked,
        holder=legible(team.holder.name, f"Runner {team.holding + 1}") if team.squad else "Nobody yet",
        caption=_next(race, team) if running and team.squad else _ending(team),
    )


def _ending(team: Team) -> str:
    if team.status == "finished":
        return f"Finished in round {team.finish[0]}"
    return "" if team.status == "running" else f"Out on leg {team.leg + 1}"


def _next(race: Relay, team: Team) -> str:
    if race.at_line(team):
        return f"Next: exchange with {legible(team.runner_of(team.leg + 1).name, 'the next runner')}"
    zone = race.zone_of(team)
    return f"Next: {_name(next_obstacle(race, team))}" + (f" · in a {zone.kind} zone" if zone else "")
