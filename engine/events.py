"""Facts that every game records. Everything that people read is rendered from events.

Events name runners and entrants by id, never by name, and a class's name is its tag in stored races.
"""

from typing import Self

from msgspec import Struct

from engine.dice import Die


class Event(Struct, frozen=True, tag=True, tag_field="event", omit_defaults=True, gc=False):
    def veiled(self) -> Self | None:
        """What players may know of this event, if anything."""
        return self


class Started(Event, frozen=True):
    pass


class RoundBegan(Event, frozen=True):
    round: int


class Entered(Event, frozen=True):
    runner: str


class Withdrew(Event, frozen=True):
    runner: str


class Substituted(Event, frozen=True):
    runner: str


class Adjusted(Event, frozen=True):
    target: str
    dial: str  # the setting's key. Stored logs and exports know the field by this name
    old: bool | int | str  # text is a key, or a name that someone typed
    new: bool | int | str


class Finished(Event, frozen=True):
    entrant: str


class Spent(Event, frozen=True):
    entrant: str


class Won(Event, frozen=True):
    entrants: tuple[str, ...]


class Ended(Event, frozen=True):
    early: bool = False


class Checked(Struct, frozen=True, gc=False):
    """A check outside a turn, with no tailwind or tiredness."""

    runner: str
    skill: str
    die: Die
    modifier: int
    dc: int

    @property
    def total(self) -> int:
        return self.die.result + self.modifier

    @property
    def passed(self) -> bool:
        return self.total >= self.dc


class Stunted(Event, frozen=True):
    """The game's own events for its effect follow."""

    check: Checked
    words: str  # the player's own, which are kept nowhere else
    aim: str
    target: str


class Ruled(Event, frozen=True):
    """The game's own events for its effect follow, for those whom a check did not spare."""

    runners: tuple[str, ...]
    effect: str  # the key of an `EffectOption`
    amount: int = 0
    words: str = ""  # the GM's line of story
    checks: tuple[Checked, ...] = ()
    answers: int | None = None


SharedEvent = (
    Started | RoundBegan | Entered | Withdrew | Substituted | Adjusted | Finished | Spent | Won | Ended
    | Stunted | Ruled
)  # fmt: skip
