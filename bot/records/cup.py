"""A cup at the table: the cup itself, and the people, races and clocks around it.

Fields at their default are left out of storage, so a default is part of the stored format.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Generic

from msgspec import Struct

from bot.records.race import Options, Race
from engine import queries
from engine.cups import progress
from engine.cups.state import Course, Cup, Heat, Result, Results, Round
from engine.dice import Seed


class Booking(Struct, frozen=True):
    """The race in which a heat is run. It is saved before that race is, so a restart finds the same one."""

    heat: Heat
    race_id: int
    channel_id: int
    lanes: Mapping[str, str]  # each entrant's runner in the race
    starts_at: float


class HostedCup(Struct, Generic[Course], frozen=True, kw_only=True, omit_defaults=True):
    """Times are Unix seconds."""

    id: int
    guild_id: int
    channel_id: int
    gm: int
    cup: Cup[Course]
    spare_course: Course  # for a race whose own course cannot hold the field
    seed: Seed  # of a knockout's draws
    retired_seeds: tuple[Seed, ...] = ()  # those that made its draws before a backup was restored
    options: Options = Options()  # of each race
    version: int = 0  # moves with every save
    seats: Mapping[str, int] = {}  # whose each entrant is; the rest are NPCs
    removed: Mapping[int, str] = {}  # those whom the GM took out, and the names that they ran under
    bookings: tuple[Booking, ...] = ()

    break_seconds: int  # between one round and the next
    next_at: float | None = None  # when the entries or the break end by themselves. None during a race
    wake_at: float | None = None
    delay: str = ""  # why a race is being kept waiting, for the cup's message

    # What its races last said, so that the standings need not open them. None until the cup is over.
    champions: tuple[str, ...] | None = None

    page: int = 0  # moves when races have pushed the cup's message out of sight
    message: int | None = None
    message_page: int = 0

    @property
    def over(self) -> bool:
        return self.champions is not None

    def entrant_of(self, user: int) -> str | None:
        return next((entrant for entrant, seated in self.seats.items() if seated == user), None)

    def booking(self, heat: Heat) -> Booking | None:
        return next((each for each in self.bookings if each.heat == heat), None)


def is_void(race: Race) -> bool:
    """Whether a race is over without having been run, so that its heat has to be opened again."""
    return race.over and (race.abandoned or not race.game.round)


class CupAndRaces:
    """A cup beside its races as they stood at one moment, from which all else is worked out."""

    def __init__(self, hosted: HostedCup, races: Mapping[int, Race]) -> None:
        self.hosted = hosted
        self.cup = hosted.cup
        booked = ((each, races.get(each.race_id)) for each in hosted.bookings)
        self._booked = [(each, race) for each, race in booked if race and not is_void(race)]
        self.races = {each.heat: race for each, race in self._booked}
        self.live = {heat: race for heat, race in self.races.items() if not race.over}

    @cached_property
    def results(self) -> Results:
        return {each.heat: _result(each, race, self.hosted.seats) for each, race in self._booked if race.over}

    @property
    def unopened(self) -> list[Heat]:
        return [heat for heat in progress.unfinished(self.cup, self.results) if heat not in self.live]

    @property
    def champions(self) -> tuple[str, ...] | None:
        return progress.champions(self.cup, self.results)

    def sides(self, heat: Heat) -> Round:
        """The entrants in a heat's race, each with their teammates. It is empty until the race is opened."""
        sides: dict[str | None, list[str]] = {}
        for booking, race in self._booked:
            members = queries.members(race.game) if booking.heat == heat else {}
            for entrant, lane in booking.lanes.items():
                if lane in members:
                    sides.setdefault(members[lane].entrant, []).append(entrant)
        return tuple(map(tuple, sides.values()))


def _result(booking: Booking, race: Race, seats: Mapping[str, int]) -> Result:
    outcomes, members = queries.outcomes(race.game), queries.members(race.game)
    places = {
        # The lane of someone whom the GM took out may have gone to another.
        entrant: outcomes[lane].place if lane in outcomes and seats.get(entrant) not in race.removed else None
        for entrant, lane in booking.lanes.items()
    }
    return Result(places, in_teams=any(each.entrant not in (each.id, None) for each in members.values()))
