"""What happens in a relay. Legs count from 0."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Die
from engine.effects import Effect
from engine.events import Event
from engine.relay.state import Attempt, Leg, Obstacle, Pit, Roll, Spell, Zone


class InitiativeRolled(Event, frozen=True):
    team: str
    runner: str
    roll: Roll
    false_start: bool = False


class Called(Event, frozen=True):
    """The team to go next in popcorn order, picked by a runner or by a die."""

    team: str
    by: str | None = None
    die: Die | None = None


class Hesitated(Event, frozen=True):
    """A roll that Luck or inspiration could still change."""

    attempt: Attempt
    gained: int | None = None  # by a check, if it is kept

    def veiled(self) -> Self:
        return replace(self, attempt=self.attempt.veiled())


class Carried(Event, frozen=True):
    """A holder's check, and where it left the team."""

    attempt: Attempt
    gained: int
    leg: int
    progress: int
    prone: bool = False

    def veiled(self) -> Self:
        return replace(self, attempt=self.attempt.veiled())


class Exchanged(Event, frozen=True):
    team: str
    passer: str
    receiver: str
    attempt: Attempt | None = None  # a standing exchange needs none


class LegBegan(Event, frozen=True):
    team: str
    runner: str
    leg: int
    progress: int


class Disqualified(Event, frozen=True):
    team: str


class TubeSaved(Event, frozen=True):
    """A save against the tube, made or failed."""

    attempt: Attempt
    prone: bool = False


class Recharged(Event, frozen=True):
    team: str
    die: Die
    charges: int


class LuckGained(Event, frozen=True):
    runner: str
    luck: int
    die: Die | None = None  # rolled when a sixth point resets it


class Damage(Struct, frozen=True):
    dice: tuple[Die, ...]
    bonus: int
    hp: int  # what the victim has left

    @property
    def total(self) -> int:
        return max(0, sum(die.result for die in self.dice) + self.bonus)


class Attacked(Event, frozen=True):
    """A zone's attack on a holder."""

    runner: str
    zone: Zone
    roll: Roll
    ac: int
    damage: Damage | None = None


class Struck(Event, frozen=True):
    attempt: Attempt
    damage: Damage | None = None


class Relieved(Event, frozen=True):
    """`runner` takes the baton from a holder who has fallen or left."""

    team: str
    runner: str
    cost: int = 0


class ObstacleChanged(Event, frozen=True):
    """An obstacle listed on a leg, dropped on teams, or taken away."""

    obstacle: Obstacle
    leg: int | None = None
    teams: tuple[str, ...] = ()
    cleared: bool = False
    die: Die | None = None

    def veiled(self) -> Self | None:
        return None if self.obstacle.hidden else replace(self, obstacle=self.obstacle.veiled())


class ObstacleSkipped(Event, frozen=True):
    team: str
    obstacle: Obstacle

    def veiled(self) -> Self | None:
        return None if self.obstacle.hidden else replace(self, obstacle=self.obstacle.veiled())


class ZoneChanged(Event, frozen=True):
    leg: int
    zone: Zone
    cleared: bool = False


class LegEdited(Event, frozen=True):
    """A leg before and after the GM's edit, both without their obstacles and zones."""

    leg: int
    old: Leg
    new: Leg


class TableRolled(Event, frozen=True):
    table: str
    die: Die
    result: int | str  # a number of legs, or the key of a row
    leg: int | None = None


class LinedUp(Event, frozen=True):
    """A team's running order has changed."""

    team: str
    runners: tuple[str, ...]


class Cheered(Event, frozen=True):
    bard: str
    runner: str
    sides: int


class SpellDeclared(Event, frozen=True):
    spell: Spell


class SpellRuled(Event, frozen=True):
    spell: Spell
    approved: bool


class Sneaked(Event, frozen=True):
    """A caster's Sleight of Hand, where spells are frowned on."""

    caster: str
    roll: Roll
    dc: int
    caught: bool


class Affected(Event, frozen=True):
    team: str
    runner: str
    effect: Effect


class PitOpened(Event, frozen=True):
    pit: Pit


class PitEntered(Event, frozen=True):
    pit: int
    gladiator: str
    team: str


class BoutFought(Event, frozen=True):
    pit: int
    gladiators: tuple[str, ...]
    rolls: tuple[Roll, ...]
    winner: str | None  # a tie is fought again


class PitClosed(Event, frozen=True):
    pit: int
    winner: str | None = None


RelayEvent = (
    InitiativeRolled | Called | Hesitated | Carried | Exchanged | LegBegan | Disqualified | TubeSaved
    | Recharged | LuckGained | Attacked | Struck | Relieved | ObstacleChanged | ObstacleSkipped | ZoneChanged
    | TableRolled | LinedUp | Cheered | SpellDeclared | SpellRuled | Sneaked | Affected | PitOpened
    | PitEntered | BoutFought | PitClosed | LegEdited
)  # fmt: skip
