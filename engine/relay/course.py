"""Building and changing the course: its rules, its legs, and rolling it from the tables."""

from collections.abc import Sequence
from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from engine.actions import COURSE
from engine.checks import Check
from engine.errors import Refusal
from engine.events import Adjusted
from engine.input.names import clean_name
from engine.input.words import known_word
from engine.relay import tables
from engine.relay.dealing import players_by_leg, with_obstacles_dealt
from engine.relay.events import LegEdited, TableRolled
from engine.relay.legs import largest_team, resized, shortest_allowed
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
ROLLED_OBSTACLES = 2
SHORT_LEG = 4  # up to which a leg has room for only one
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
        play.set(leg_each=self.count is None and race.phase == "lobby", legs=resized(race, count).legs)
        play.tell(Adjusted(COURSE, "legs", len(race.legs), self.count or LEG_EACH))


class EditLeg(RelayAction, frozen=True):
    adjusts = True
    leg: int
    progress: int | None = None
    track: str | None = None
    distance: str | None = None
    checks: tuple[Check, ...] | None = None  # for open track
    fit_length: bool = False  # hands its Progress back to the lobby's fit

    def perform(self, play: Play) -> None:
        old = leg_at(play.race, self.leg)
        lobby = play.race.phase == "lobby"
        if self.progress is not None and (self.progress != old.progress or (lobby and old.fit_length)):
            set_length(play, self.leg, self.progress)
        leg = play.race.legs[self.leg]
        if self.track is not None:
            leg = tables.named(leg, self.track.strip() and clean_name(self.track))
        if self.distance is not None:
            leg = replace(leg, distance=self.distance.strip() and clean_name(self.distance))
        if self.fit_length and not leg.fit_length:
            if leg.zones or not lobby:
                raise Refusal(
                    "Only a leg with no zone can be fitted, and before the start. Give its Progress."
                )
            leg = replace(leg, fit_length=True, summit=None)
        leg = replace(leg, checks=self.checks or leg.checks)
        if (leg.track, leg.checks) != (old.track, old.checks):
            leg = leg.as_chosen()
        _announce(play, self.leg, old, leg)


class PickTrack(RelayAction, frozen=True):
    """Gives a leg a track from the table, with its check. Dealt obstacles give way to the new track's."""

    adjusts = True
    leg: int
    track: str | None  # None has one dealt to suit the players

    def perform(self, play: Play) -> None:
        race, old = play.race, leg_at(play.race, self.leg)
        if self.track is None:
            if race.phase != "lobby":
                raise Refusal("Tracks are dealt only before the start. Pick one instead.")
            _announce(play, self.leg, old, replace(old, deal_track=True, deal_obstacles=True))
            return
        leg = replace(tables.on_track(old, known_word("track", self.track, tables.TRACKS)), deal_track=False)
        # Mid-race, teams are part of the way through the list.
        if race.phase == "lobby":
            put_leg(play, self.leg, leg)
            leg = with_obstacles_dealt(play.race, self.leg, players_by_leg(race)[self.leg])
        _announce(play, self.leg, old, leg)


def _announce(play: Play, number: int, old: Leg, new: Leg) -> None:
    if new == old:
        raise Refusal("That leaves the leg as it was.")
    put_leg(play, number, new)
    play.tell(LegEdited(number, *(replace(each, obstacles=(), zones=()) for each in (old, new))))


class RollCourse(RelayAction, frozen=True):
    phases = ("lobby",)
    tables: tuple[str, ...] = TABLES

    def perform(self, play: Play) -> None:
        wanted = {known_word("table", table, TABLES) for table in self.tables}
        if "legs" in wanted:
            play.set(leg_each=False, legs=resized(play.race, _pick(play, "legs", tables.LEG_COUNTS)).legs)
        for setting in ("scheme", "order", "baton"):
            if setting in wanted:
                play.set(**{setting: _pick(play, setting, SETTINGS[setting])})
        if "scheme" in wanted:
            _remeasure(play, play.race.scheme)
        for number, leg in enumerate(play.race.legs):
            if "tracks" in wanted:
                track = _pick(play, "track", list(tables.TRACKS), number)
                put_leg(play, number, replace(tables.on_track(leg, track), deal_track=False))
            if "obstacles" in wanted:
                _roll_obstacles(play, number)


def _roll_obstacles(play: Play, number: int) -> None:
    """Draws from those that suit the leg's track, none twice."""
    leg = play.race.legs[number].as_chosen()
    suited, drawn = [each.key for each in tables.suited(leg.track_key)], []
    for _ in range(ROLLED_OBSTACLES if leg.progress > SHORT_LEG else 1):
        key = _pick(play, "obstacle", suited, number) if len(suited) > 1 else suited[0]
        suited.remove(key)
        drawn.append(tables.OBSTACLES[key])
    put_leg(play, number, replace(leg, obstacles=tuple(drawn)))


def _pick(play: Play, table: str, rows: Sequence[T], leg: int | None = None) -> T:
    die = play.roll(COURSE, table, len(rows))
    play.tell(TableRolled(table, die, rows[die.result - 1], leg))
    return rows[die.result - 1]


def leg_at(race: Relay, number: int) -> Leg:
    require_range("The leg", number + 1, (1, len(race.legs)))
    return race.legs[number]


def leg_ahead(race: Relay, number: int) -> Leg:
    """A leg on which something new would still be met."""
    leg, ahead = leg_at(race, number), race.legs_ahead()
    if number not in ahead:
        raise Refusal(f"Every team is past leg {number + 1}. Choose leg {ahead.start + 1} or a later one.")
    return leg


def put_leg(play: Play, number: int, leg: Leg) -> None:
    play.set(legs=(*play.race.legs[:number], leg, *play.race.legs[number + 1 :]))


def set_leg(play: Play, number: int, **changes: Any) -> None:
    put_leg(play, number, replace(play.race.legs[number], **changes))


def set_length(play: Play, number: int, length: int) -> None:
    race, leg = play.race, play.race.legs[number]
    _require_no_finisher(race)
    if any(team.leg == number and race.at_line(team) for team in race.running()):
        raise Refusal(f"A team is at the end of leg {number + 1}. Change it once they have passed the baton.")
    require_range(f"The Progress of leg {number + 1}", length, (shortest_allowed(race, number), LENGTHS[1]))
    summit = leg.summit if leg.summit and leg.summit < length else None
    set_leg(play, number, progress=length, summit=summit, fit_length=False)


def _remeasure(play: Play, scheme: Scheme) -> None:
    for number, leg in enumerate(play.race.legs):
        new = tables.measured(leg, scheme, number)
        set_length(play, number, new.progress)
        set_leg(play, number, distance=new.distance, summit=new.summit)


def _require_no_finisher(race: Relay) -> None:
    if any(team.status == "finished" for team in race.teams):
        raise Refusal("A team has finished, so the length of the course can no longer change.")
