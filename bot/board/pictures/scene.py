"""What a picture of the track shows, in terms that fit both games. Equal parts are drawn only once."""

from collections import Counter

from msgspec import Struct

from bot.board.history import ranks
from bot.board.pictures.lettering import SMALLEST, fit, legible
from bot.board.pictures.palette import KITS, Colour
from bot.board.pictures.sprites import Pose, Sign
from engine import games, queries
from engine.state import RaceState, Status

WIDTH = 720
MARGIN = 16
NARROWEST_NAME = 130


class Stretch(Struct, frozen=True):
    """A part of the course on one kind of ground. Like every position, its ends are in course units."""

    start: float
    end: float
    ground: str
    number: int = 0  # of a relay's leg


class Marker(Struct, frozen=True):
    at: float
    sign: Sign


class Zone(Struct, frozen=True):
    start: float
    end: float
    sign: Sign


class Course(Struct, frozen=True, kw_only=True):
    start: float  # of the part in view
    end: float
    length: float
    stretches: tuple[Stretch, ...]
    note: str = ""
    marks: tuple[tuple[float, str], ...] = ()
    markers: tuple[Marker, ...] = ()
    zones: tuple[Zone, ...] = ()
    hills: tuple[tuple[float, float, float], ...] = ()  # the foot, the summit and the far foot


class Entry(Struct, frozen=True, kw_only=True):
    """An entrant as every picture shows them."""

    id: str
    name: str
    colour: Colour
    status: Status
    rank: int | None  # None while everyone is level
    place: int | None


class Lane(Struct, frozen=True, kw_only=True):
    entry: Entry
    at: float
    score: str
    pose: Pose
    came_from: float | None = None
    move: str = ""
    pushed: bool = False
    conditions: tuple[str, ...] = ()
    blocked: bool = False  # an obstacle comes next
    holder: str = ""  # of the baton
    caption: str = ""


class KeyLine(Struct, frozen=True):
    symbol: Sign | Stretch | None
    text: str
    detail: str = ""  # a line that has one takes the full width


class Scene(Struct, frozen=True, kw_only=True):
    title: str
    stage: str
    course: Course
    lanes: tuple[Lane, ...]
    key: tuple[KeyLine, ...] = ()

    @property
    def entries(self) -> list[Entry]:
        return [lane.entry for lane in self.lanes]

    @property
    def placed(self) -> bool:
        return any(entry.place for entry in self.entries)


def entries(state: RaceState) -> dict[str, Entry]:
    """Everyone still in the race, in the order entered. A withdrawal changes nobody's colour."""
    standing = {entrant.id: entrant for entrant in queries.standings(state)}
    ranked = ranks(state)
    level = set(ranked.values()) == {1}
    entered = [(n, e.id) for n, e in enumerate(games.rules_of(state).entrants(state)) if e.id in standing]
    names = _told_apart([standing[entrant].name for _, entrant in entered])
    return {
        entrant: Entry(
            id=entrant,
            name=name,
            colour=KITS[number % len(KITS)],
            status=standing[entrant].status,
            rank=standing[entrant].place if level else ranked.get(entrant),
            place=standing[entrant].place,
        )
        for (number, entrant), name in zip(entered, names, strict=True)
    }


def _told_apart(names: list[str]) -> list[str]:
    """Adds the lane's number to names that would look alike once cut short."""
    drawn = [legible(name, f"Lane {lane}") for lane, name in enumerate(names, 1)]
    cut = [fit(name, SMALLEST, NARROWEST_NAME)[0] for name in drawn]
    counts = Counter(cut)
    return [name if counts[cut[n]] == 1 else f"{name} #{n + 1}" for n, name in enumerate(drawn)]


def shortened(key: list[KeyLine], most: int) -> tuple[KeyLine, ...]:
    if len(key) <= most:
        return tuple(key)
    return (*key[: most - 1], KeyLine(None, f"and {len(key) - most + 1} more"))


def stage_of(state: RaceState) -> str:
    over = "Ended early" if state.ended_early else "Result"
    return {"lobby": "On your marks", "running": f"Round {state.round}", "over": over}[state.phase]


def pose_of(entry: Entry, state: RaceState, running: Pose) -> Pose:
    if entry.status == "finished":
        return "cheer" if entry.place in (1, 2, 3) else "stand"
    if entry.status != "running":
        return "spent"
    return "stand" if state.phase == "over" else running
