"""A relay as a scene. Its course units are legs, so that a leg of 1 Progress is as wide as one of 100."""

from bot.board.pictures.art.poses import Pose
from bot.board.pictures.scene import (
    Course,
    Entry,
    Lane,
    Scene,
    Stretch,
    Tag,
    Zone,
    entries,
    pose_of,
)
from bot.board.text import signed
from engine.looks import figure_of, scenery_of
from engine.relay.arithmetic import next_obstacle
from engine.relay.labels import OPEN_TRACK
from engine.relay.state import Leg, Relay, Team

# Each listed track's surface, and a word for it that fits under a leg.
_TRACKS = {
    "tilting-yard": ("sand", "Ring"),
    "woodland": ("wood", "Woods"),
    "swim": ("water", "Swim"),
    "vines": ("jungle", "Vines"),
    "discs": ("sky", "Discs"),
    "ley-lines": ("ley", "Ley"),
    "stone-wheel": ("stone", "Wheel"),
    "lava": ("lava", "Lava"),
}
_LEGS_IN_VIEW = 6  # unless the field is spread over more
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
        stretches=tuple(_stretch(n, leg) for n, leg in legs),
        zones=tuple(
            Zone(n + max(0, z.start - 0.5) / leg.progress, n + min(1, (z.end + 0.5) / leg.progress), z.kind)
            for n, leg in legs
            for z in leg.zones_in_reach
        ),
        summits=tuple(n + leg.summit / leg.progress for n, leg in legs if leg.summit),
    )
    lanes = tuple(_lane(race, team, entered[team.id]) for team in race.field)
    return Scene(scenery=scenery_of(race), course=course, lanes=lanes)


def _in_play(race: Relay) -> range:
    legs = [team.leg for team in race.field if team.status in ("running", "finished")] or [0]
    first = max(0, min(*legs, len(race.legs) - _LEGS_IN_VIEW))
    return range(first, min(len(race.legs), max(max(legs) + 1, first + _LEGS_IN_VIEW)))


def _stretch(n: int, leg: Leg) -> Stretch:
    surface, word = _TRACKS.get(leg.track_key, ("", ""))
    return Stretch(n, n + 1, surface, (f"{n + 1} {word}" if word else f"Leg {n + 1}", str(n + 1)))


def _lane(race: Relay, team: Team, entry: Entry) -> Lane:
    length = race.legs[team.leg].progress
    running = team.status == "running" and race.phase != "over"
    in_stride = running and team.last_round > 0
    holder = team.holder if team.squad else None
    prone = running and holder is not None and holder.prone
    pose: Pose = "fallen" if prone else "run" if team.last_round else "ready"
    figure = race.figures.get(team.id, "runner")
    conditions = {
        Tag(team.status): team.status in ("spent", "disqualified"),
        Tag("prone", "bad"): prone,
        Tag("exchange", "warning"): running and race.at_line(team),
    }

    def position(progress: int) -> float:
        return team.leg + min(1, max(_FARTHEST_BEHIND, progress / length))

    return Lane(
        entry=entry,
        at=position(team.progress),
        score="home" if team.status == "finished" else f"leg {team.leg + 1}, {team.progress} of {length}",
        pose=pose_of(entry, race, pose),
        figure=figure_of(race, holder.id, holder.name, npc=holder.npc, usual=figure) if holder else figure,
        member=holder.id if holder else "",
        holder=holder.name if holder else "Nobody yet",
        came_from=position(max(min(0, team.progress), team.progress - team.last_move)) if in_stride else None,
        move=Tag(signed(team.last_move)) if in_stride else None,
        tags=tuple(tag for tag, holds in conditions.items() if holds),
        blocked=running and not race.at_line(team) and next_obstacle(race, team).key != OPEN_TRACK,
    )
