"""What a picture of a race shows, in terms that fit any game. A game's own `scene.py` fills it in."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Literal

from msgspec import Struct

from bot.board.history import ranks
from bot.board.pictures.art.colours import KITS, Colour
from bot.board.pictures.art.poses import Pose
from bot.board.pictures.art.signs import Sign
from bot.board.story import short_names
from engine import games, queries
from engine.state import RaceState, Status

WIDTH = 680  # twice what a phone shows
FACE_PIXELS = 40
Faces = Mapping[str, bytes]  # by member id, each from `read_face`
Tone = Literal["plain", "kit", "good", "warning", "bad"]


class Stretch(Struct, frozen=True):
    """A part of the course. Like every position, its ends are in the game's own units."""

    start: float
    end: float
    surface: str = ""  # a key of `SURFACES`; without one, the scenery's ground
    labels: tuple[str, ...] = ()  # the first that fits is shown


class Marker(Struct, frozen=True):
    """Something that stands in every lane."""

    at: float
    sign: Sign
    where: str  # in words
    name: str = ""


class Zone(Struct, frozen=True):
    start: float
    end: float
    sign: Sign


class Course(Struct, frozen=True, kw_only=True):
    start: float = 0  # of the part in view
    end: float
    length: float
    goal: Literal["finish", "safety"] = "finish"
    note: str = ""
    stretches: tuple[Stretch, ...] = ()
    marks: tuple[tuple[float, str], ...] = ()
    markers: tuple[Marker, ...] = ()
    zones: tuple[Zone, ...] = ()
    summits: tuple[float, ...] = ()


class Entry(Struct, frozen=True, kw_only=True):
    """An entrant as every picture shows them."""

    id: str
    name: str
    colour: Colour
    status: Status
    rank: int | None  # None while everyone is level
    place: int | None


class Tag(Struct, frozen=True):
    """A word or two beside a figure."""

    text: str
    tone: Tone = "plain"
    sign: Sign = ""  # of a special move, which then gives the tag its colour


class Lane(Struct, frozen=True, kw_only=True):
    entry: Entry
    at: float
    score: str  # where they are, in words
    pose: Pose
    figure: str = "runner"
    mount: str = ""  # the figure that they ride, with its name next
    mount_name: str = ""
    member: str = ""  # whose avatar the figure wears, if not the entrant's
    holder: str = ""  # the name of whoever carries a baton
    hostile: bool = False  # on the side that the others flee from
    head_start: float = 0
    came_from: float | None = None
    move: Tag | None = None
    tags: tuple[Tag, ...] = ()  # their condition or their ending, most telling first
    in_hand: Tag | None = None  # a special move that they have yet to use
    blocked: bool = False  # an obstacle comes next


class Scene(Struct, frozen=True, kw_only=True):
    scenery: str
    course: Course
    lanes: tuple[Lane, ...]
    danger: float | None = None  # marked by a line, with red ground behind it
    ranked: bool = True  # without places there are no medals and no podium
    badges: bool = False  # the names leave room for what is `in_hand`

    @property
    def has_podium(self) -> bool:
        return self.ranked and any(lane.entry.place for lane in self.lanes)


def scene_of(state: RaceState, *, whole: bool = False) -> Scene:
    """The public view of a race. Unless `whole`, a long course shows only the part in play."""
    state = queries.public(state)
    scene: Scene = _scenes_of(games.rules_of(state).key).scene(state, whole=whole)
    return scene


@cache
def _scenes_of(game: str) -> ModuleType:
    return import_module(f"bot.games.{game}.scene")


def entries(state: RaceState) -> dict[str, Entry]:
    """Everyone still in the race, in the order entered. A withdrawal changes nobody's colour."""
    standing = {entrant.id: entrant for entrant in queries.standings(state)}
    ranked, names = ranks(state), short_names(state)
    level = set(ranked.values()) == {1}
    return {
        entrant.id: Entry(
            id=entrant.id,
            name=names[entrant.id],
            colour=KITS[number % len(KITS)],
            status=entrant.status,
            rank=standing[entrant.id].place if level else ranked.get(entrant.id),
            place=standing[entrant.id].place,
        )
        for number, entrant in enumerate(games.rules_of(state).entrants(state))
        if entrant.id in standing
    }


def pose_of(entry: Entry, state: RaceState, running: Pose) -> Pose:
    if entry.status == "finished":
        return "cheer" if entry.place in (1, 2, 3) else "stand"
    if entry.status != "running":
        endings: dict[Status, Pose] = {"escaped": "cheer", "caught": "fallen"}
        return endings.get(entry.status, "spent")
    return "stand" if state.phase == "over" else running
