"""Building and changing the course: its rules, its legs, and rolling it from the tables."""

from collections.abc import Sequence
from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from engine.actions import COURSE
from engine.errors import Refusal
from engine.events import Adjusted
from engine.input.names import clean_name
from engine.input.words import known_word
from engine.relay import tables
from engine.relay.events import LegEdited, TableRolled
from engine.relay.play import Play, RelayAction, require_range
from engine.relay.state import LENGTHS, MOST_LEGS, BadExchange, Leg, Relay, Scheme, SpellPolicy, System

T = TypeVar("T", int, str)

SETTINGS: dict[str, tuple[str, ...]] = {
    "order": tables.ORDERS,
    "baton": tables.BATONS,
    "scheme": tables.SCHEMES,
    "bad_exchange": get_args(BadExchange),
    "spells": get_args(SpellPolicy),
    "system": get_args(System),
}
TABLES = ("legs", "scheme", "tracks", "obstacles", "order", "baton")
ROLLED_OBSTACLES = 3
LEG_EACH = "per-runner"


class SetRule(RelayAction, frozen=True):
    """Sets one of SETTINGS. A new order takes hold when the next round is ordered."""

    adjusts = True
    setting: str
    value: str

    def perform(self, play: Play) -> None:
        setting = known_word("setting", self.setting, SETTINGS)
        value = known_word(setting.replace("_", " "), self.value, SETTINGS[setting])
        play.tell(Adjusted(COURSE, setting, getattr(play.race, setting), value))
        play.set(**{setting: value})
        if setting == "scheme":
            _remeasure(play, play.race.scheme)
        elif setting == "system":
            play.set(luck=value == "tov")
        elif setting == "spells" and value == "banned":
            play.set(declared=())


class SetLegs(RelayAction, frozen=True):
    adjusts = True
    count: int | None  # None for one leg per runner of the largest team

    def perform(self, play: Play) -> None:
        race = play.race
        count = largest_team(race) if self.count is None else self.count
        require_range("The number of legs", count, (1, MOST_LEGS))
        _require_no_finisher(race)
        # A team at a line is already passing the baton into the next leg.
        reached = max((team.leg + 1 + race.at_line(team) for team in race.teams), default=1)
        if count < reached:
            raise Refusal(f"A team has reached leg {reached}, so the course needs at least that many.")
        play.set(leg_each=self.count is None and race.phase == "lobby", legs=resized(race, count))
        play.tell(Adjusted(COURSE, "legs", len(race.legs), self.count or LEG_EACH))


class EditLeg(RelayAction, frozen=True):
    adjusts = True
    leg: int
    progress: int | None = None
    track: str | None = None
    distance: str | None = None

    def perform(self, play: Play) -> None:
        old = leg_at(play.race, self.leg)
        if self.progress is not None and self.progress != old.progress:
            set_length(play, self.leg, self.progress)
        leg = play.race.legs[self.leg]
        if self.track is not None:
            leg = tables.named(leg, self.track.strip() and clean_name(self.track))
        if self.distance is not None:
            leg = replace(leg, distance=self.distance.strip() and clean_name(self.distance))
        if leg == old:
            raise Refusal("That leaves the leg as it was.")
        put_leg(play, self.leg, leg)
        play.tell(LegEdited(self.leg, *(replace(each, obstacles=(), zones=()) for each in (old, leg))))


class RollCourse(RelayAction, frozen=True):
    phases = ("lobby",)
    tables: tuple[str, ...] = TABLES

    def perform(self, play: Play) -> None:
        wanted = {known_word("table", table, TABLES) for table in self.tables}
        if "legs" in wanted:
            play.set(leg_each=False, legs=resized(play.race, _pick(play, "legs", tables.LEG_COUNTS)))
        for setting in ("scheme", "order", "baton"):
            if setting in wanted:
                play.set(**{setting: _pick(play, setting, SETTINGS[setting])})
        if "scheme" in wanted:
            _remeasure(play, play.race.scheme)
        for number, leg in enumerate(play.race.legs):
            if "tracks" in wanted:
                set_leg(
                    play, number, own_track="", track_key=_pick(play, "track", list(tables.TRACKS), number)
                )
            if "obstacles" in wanted:
                count = min(ROLLED_OBSTACLES, leg.progress)
                names = [_pick(play, "obstacle", list(tables.OBSTACLES), number) for _ in range(count)]
                set_leg(play, number, obstacles=tuple(tables.OBSTACLES[name] for name in names))


def _pick(play: Play, table: str, rows: Sequence[T], leg: int | None = None) -> T:
    die = play.roll(COURSE, table, len(rows))
    play.tell(TableRolled(table, die, rows[die.result - 1], leg))
    return rows[die.result - 1]


def leg_at(race: Relay, number: int) -> Leg:
    require_range("The leg", number + 1, (1, len(race.legs)))
    return race.legs[number]


def put_leg(play: Play, number: int, leg: Leg) -> None:
    play.set(legs=(*play.race.legs[:number], leg, *play.race.legs[number + 1 :]))


def set_leg(play: Play, number: int, **changes: Any) -> None:
    put_leg(play, number, replace(play.race.legs[number], **changes))


def shortest_allowed(race: Relay, number: int) -> int:
    """A leg cannot shrink under the feet of a team."""
    return max([LENGTHS[0], *(team.progress + 1 for team in race.teams if team.leg == number)])


def set_length(play: Play, number: int, length: int) -> None:
    race, leg = play.race, play.race.legs[number]
    _require_no_finisher(race)
    if any(team.leg == number and race.at_line(team) for team in race.running()):
        raise Refusal(f"A team is at the end of leg {number + 1}. Change it once they have passed the baton.")
    require_range(f"The Progress of leg {number + 1}", length, (shortest_allowed(race, number), LENGTHS[1]))
    zones = tuple(replace(zone, end=min(zone.end, length)) for zone in leg.zones if zone.start < length)
    summit = leg.summit if leg.summit and leg.summit < length else None
    set_leg(play, number, progress=length, zones=zones, summit=summit)


def _remeasure(play: Play, scheme: Scheme) -> None:
    for number, leg in enumerate(play.race.legs):
        new = tables.measured(leg, scheme, number)
        set_length(play, number, new.progress)
        set_leg(play, number, distance=new.distance, summit=new.summit)


def largest_team(race: Relay) -> int:
    return max([tables.FEWEST_DEFAULT_LEGS, *(len(team.squad) for team in race.teams)])


def resized(race: Relay, count: int) -> tuple[Leg, ...]:
    added = (tables.default_leg(number, race.scheme) for number in range(len(race.legs), count))
    return (*race.legs[:count], *added)


def fitted(race: Relay) -> Relay:
    """Brings up to date a lobby whose legs follow its largest team. No leg that was edited is lost."""
    if not (race.leg_each and race.phase == "lobby"):
        return race
    changed = (n for n, leg in enumerate(race.legs, 1) if leg != tables.default_leg(n - 1, race.scheme))
    return replace(race, legs=resized(race, max(largest_team(race), max(changed, default=0))))


def _require_no_finisher(race: Relay) -> None:
    if any(team.status == "finished" for team in race.teams):
        raise Refusal("A team has finished, so the length of the course can no longer change.")
