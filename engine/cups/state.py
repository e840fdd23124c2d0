"""A cup at one moment: who has entered, what they run, and what has been drawn. It holds no result."""

from collections.abc import Mapping
from typing import Generic, Literal, NamedTuple

from msgspec import Struct
from typing_extensions import TypeVar

from engine.characters import Character, Character4e, Character5e
from engine.state import RaceState

Kind = Literal["series", "knockout"]
Course = TypeVar("Course", bound=RaceState, default=RaceState)

FEWEST_ENTRANTS = 2
MOST_IN_A_RACE = 24
MOST_ENTRANTS: Mapping[Kind, int] = {"series": MOST_IN_A_RACE, "knockout": 200}
SERIES_LENGTHS = (2, 12)


class Contender(Struct, frozen=True, omit_defaults=True):
    """An entrant of a cup. A stored field can have only one dataclass type, so each system has its own."""

    id: str
    sheet_5e: Character5e | None = None
    sheet_4e: Character4e | None = None
    npc: bool = False
    matched: bool = False  # each race gives them numbers to match its players'
    withdrawn: bool = False

    @property
    def character(self) -> Character:
        character = self.sheet_5e or self.sheet_4e
        assert character
        return character

    @property
    def name(self) -> str:
        return self.character.name


class Heat(NamedTuple):
    """One race of a cup. Both count from 0, and each round of a series has one heat."""

    round: int
    number: int = 0


class Result(NamedTuple):
    """How a heat ended for each of the cup's entrants who was in it."""

    places: Mapping[str, int | None]
    in_teams: bool = False


Results = Mapping[Heat, Result]  # of the heats that are over
Round = tuple[tuple[str, ...], ...]  # who was drawn in each heat


class Cup(Struct, Generic[Course], frozen=True, kw_only=True, omit_defaults=True):
    title: str
    kind: Kind
    # Empty lobbies. A series has a race on each, and a knockout goes round them, one for each round.
    courses: tuple[Course, ...]
    prize: str = ""
    contenders: tuple[Contender, ...] = ()
    rounds: tuple[Round, ...] = ()
    picked_teams: Mapping[int, Round] = {}  # by round, where the GM has picked them
    ended_early: bool = False

    @property
    def active(self) -> list[str]:
        """Everyone who has not withdrawn."""
        return [each.id for each in self.contenders if not each.withdrawn]

    @property
    def names(self) -> dict[str, str]:
        return {each.id: each.name for each in self.contenders}

    def contender(self, contender_id: str) -> Contender:
        return next(each for each in self.contenders if each.id == contender_id)

    def course(self, round_index: int) -> Course:
        return self.courses[round_index % len(self.courses)]

    def heats(self, round_index: int) -> list[Heat]:
        return [Heat(round_index, number) for number in range(len(self.rounds[round_index]))]

    def drawn_in(self, heat: Heat) -> tuple[str, ...]:
        return self.rounds[heat.round][heat.number]
