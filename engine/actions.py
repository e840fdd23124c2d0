"""What can be done to a race of any game. Each game adds actions of its own."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from msgspec import Struct

from engine.characters import Character

Phase = Literal["lobby", "running", "over"]
Temperament = Literal["best", "cautious", "reckless"]
COURSE = "course"


class Action(Struct, frozen=True):
    phases: ClassVar[tuple[Phase, ...]] = ("lobby", "running")
    # True of a change to the terms of the race, as opposed to a move within them.
    adjusts: ClassVar[bool] = False
    # True of a change to the course that those who chose early should hear of, unless it is hidden.
    warns: ClassVar[bool] = False

    def performer(self) -> str | None:
        """The runner whose player may do this. With None it is the GM's alone."""
        return None


class Start(Action, frozen=True):
    phases = ("lobby",)


class Step(Action, frozen=True):
    """Moves the race on by one step, given an option for the runner of each due decision."""

    phases = ("running",)
    choices: Mapping[str, str]


class End(Action, frozen=True):
    pass


class Enter(Action, frozen=True):
    """Adds a runner. Its first `Entered` event names them."""

    adjusts = True
    character: Character
    temperament: Temperament = "best"
    team: str | None = None  # a team's id or name, in a game that has teams
    npc: bool = True
    matched: bool = False  # the game gives them numbers to match the players', and keeps only the name


class Withdraw(Action, frozen=True):
    adjusts = True
    runner: str  # or a whole entrant

    def performer(self) -> str:
        return self.runner


class Substitute(Action, frozen=True):
    """Puts another character in a runner's lane, with the lane's position, dice and turn."""

    adjusts = True
    runner: str
    character: Character
    npc: bool | None = None  # None leaves that as it was


class Adjust(Action, frozen=True):
    adjusts = True
    target: str  # a runner's or an entrant's id, or COURSE
    setting: str
    value: str
