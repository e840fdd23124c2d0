"""What every game's race has: a title, a phase and a round, and members who make up entrants."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.actions import Phase
from engine.characters import Character
from engine.errors import BadInput, quoted
from engine.events import Event
from engine.input.names import name_key
from engine.skills import plain_modifier

LAST_ROUND = 300
Ending = Literal["finished", "spent", "disqualified", "escaped", "caught"]
Status = Literal["running", "withdrawn", Ending]
Events = tuple[Event, ...]


class RaceState(Struct, frozen=True, kw_only=True, tag_field="rules", omit_defaults=True, gc=False):
    """Holds no player, no clock, no seed and nobody's pending choice."""

    usual_scenery: ClassVar[str] = "green"

    title: str
    phase: Phase = "lobby"
    round: int = 0
    ended_early: bool = False
    scenery: str = ""  # one of SCENERIES; without one, the title suggests it
    figures: Mapping[str, str] = {}  # one of FIGURES, by the id of a member or an entrant
    deal: int = 0  # picks whatever is dealt in the lobby. With 0, what was dealt stays as it is
    stunts: bool = False
    stunt_dc: int = 0  # with 0, it fits the players
    stunts_used: tuple[str, ...] = ()  # by these runners
    stunts_returned: tuple[str, ...] = ()  # a runner is listed once for each that the GM gave back
    ruling_checks: int = 0  # how many rulings have called for one

    def afresh(self) -> Self:
        """A lobby for a rematch, as far as what all games share goes."""
        return replace(
            self,
            phase="lobby",
            round=0,
            ended_early=False,
            deal=self.deal and self.deal + 1,
            stunts_used=(),
            stunts_returned=(),
            ruling_checks=0,
        )


S = TypeVar("S", bound=RaceState)


class Member(Struct, frozen=True):
    """Anyone whom a player can control: a runner, or a bystander with no entrant."""

    id: str
    character: Character
    entrant: str | None
    withdrawn: bool = False
    npc: bool = False  # their character is the GM's, even while a player coaches them
    rival: bool = False  # on the GM's side, so coaching them needs the GM's consent
    set_by_gm: Mapping[str, int] = {}  # by skill, modifiers in place of the character's own

    @property
    def name(self) -> str:
        return self.character.name

    def modifier(self, skill: str) -> int:
        """For a check outside a turn."""
        return self.set_by_gm.get(skill, plain_modifier(self.character, skill))


class Outcome(NamedTuple):
    """How an entrant's race ended. They are "stopped" if the race ended around them."""

    kind: Literal[Ending, "stopped"]
    place: int | None  # None in a game without places, and for the disqualified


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

    @property
    def outcome(self) -> Outcome | None:
        """None while they are still running."""
        return None if self.status in ("running", "withdrawn") else Outcome(self.status, self.place)


def free_id(prefix: str, taken: Iterable[str]) -> str:
    used = set(taken)
    return next(f"{prefix}{n}" for n in range(1, len(used) + 2) if f"{prefix}{n}" not in used)


def require_unique(name: str, taken: Iterable[str]) -> None:
    if name_key(name) in map(name_key, taken):
        raise BadInput(f"The name {quoted(name)} is already in this race. Choose another.")
