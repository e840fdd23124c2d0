"""Facts that every game records. Everything that people read is rendered from events.

Events name runners and entrants by id, never by name, and a class's name is its tag in stored races.
"""

from typing import Self

from msgspec import Struct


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


SharedEvent = (
    Started | RoundBegan | Entered | Withdrew | Substituted | Adjusted | Finished | Spent | Won | Ended
)
