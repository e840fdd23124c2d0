"""What every game's race has: a title, a phase and a round, and members who make up entrants."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from msgspec import Struct

from engine.actions import Phase
from engine.characters import Character
from engine.errors import BadInput, quoted
from engine.events import Event
from engine.input.names import name_key

LAST_ROUND = 300
Status = Literal["running", "finished", "spent", "disqualified", "withdrawn"]
Events = tuple[Event, ...]


class RaceState(Struct, frozen=True, kw_only=True, tag_field="rules", omit_defaults=True, gc=False):
    """Holds no player, no clock, no seed and nobody's pending choice."""

    title: str
    phase: Phase = "lobby"
    round: int = 0
    ended_early: bool = False
    scenery: str = ""  # one of SCENERIES; without one, the picture chooses
    figures: Mapping[str, str] = {}  # one of FIGURES, by the id of a member or an entrant


S = TypeVar("S", bound=RaceState)


class Member(Struct, frozen=True):
    """Anyone whom a player can control: a runner, or a bystander with no entrant."""

    id: str
    character: Character
    entrant: str | None
    withdrawn: bool = False
    npc: bool = False  # their character is the GM's, even while a player coaches them
    rival: bool = False  # on the GM's side, so coaching them needs the GM's consent

    @property
    def name(self) -> str:
        return self.character.name


class Entrant(Struct, frozen=True, kw_only=True):
    """Whoever takes a place: a runner in a foot race, a team in a relay."""

    id: str
    name: str
    status: Status
    progress: int  # yards, or total Progress
    finish: tuple[int, ...] = ()  # ranks finishers, lowest first, and begins with the round
    place: int | None = None  # set by `standings`, once it is decided
    eligible: bool = True  # for the course record
    group: int = 0  # in a game without places, the standings list each group together, lowest first


def free_id(prefix: str, taken: Iterable[str]) -> str:
    used = set(taken)
    return next(f"{prefix}{n}" for n in range(1, len(used) + 2) if f"{prefix}{n}" not in used)


def require_unique(name: str, taken: Iterable[str]) -> None:
    if name_key(name) in map(name_key, taken):
        raise BadInput(f"The name {quoted(name)} is already in this race. Choose another.")
