"""Things that happen at the table rather than on the track. They go in the log, and undo leaves them."""

from typing import Literal, Self

from engine.events import Event

PauseReason = Literal["gm", "idle", "undo"]


class Opened(Event, frozen=True):
    pass


class Paused(Event, frozen=True):
    reason: PauseReason


class Resumed(Event, frozen=True):
    pass


class Undone(Event, frozen=True):
    round: int  # to which the race went back
    reopened: bool = False  # the choices that were made are open again, though their dice have been seen
    reseeded: bool = False
    unseen: bool = False  # all that it took back was hidden

    def veiled(self) -> Self | None:
        return None if self.unseen else self


class TimedOut(Event, frozen=True):
    runners: tuple[str, ...]


class Prompted(Event, frozen=True):
    """The GM chose for these runners, or had autopilot choose."""

    runners: tuple[str, ...]
    by_autopilot: bool = False


class PlayedOut(Event, frozen=True):
    """No choice is left that is worth asking for, so autopilot makes the rest for these players' runners."""

    runners: tuple[str, ...]


class Seated(Event, frozen=True):
    """A player took control of a runner, or gave it up."""

    runner: str
    taken: bool = True


class Cohosted(Event, frozen=True):
    added: bool = True


class TookOver(Event, frozen=True):
    pass


class Configured(Event, frozen=True):
    option: str  # a field of Options
    value: bool | int | str


class Restored(Event, frozen=True):
    """The host went back to a backup, and the race got a fresh seed."""


class Abandoned(Event, frozen=True):
    pass


Note = (
    Opened
    | Paused
    | Resumed
    | Undone
    | TimedOut
    | Prompted
    | PlayedOut
    | Seated
    | Cohosted
    | TookOver
    | Configured
    | Restored
    | Abandoned
)
