"""A relay at one moment. Legs count from 0 here, and from 1 wherever people read them."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from engine.characters import Character5e
from engine.checks import Check
from engine.dice import Die, Expression
from engine.effects import Effect
from engine.errors import Refusal
from engine.relay.labels import OBSTACLE_LABELS, OPEN_TRACK, TRACK_LABELS
from engine.state import RaceState, Status

USUAL_DC = 13
USUAL_BARKER_TARGET = 20
USUAL_ATTACK = 4
USUAL_DAMAGE = Expression(1, 6, 2)
WAND_CHARGES = 10
LENGTHS = (1, 100)
SETBACKS = (0, 100)
BARKER_TARGETS = (0, 100)
NEVER = 1_000_000  # as `push_from`, more than can ever be left of a leg
USUAL_CHECKS = (Check("str", "athletics"),)
MOST_TEAMS = 8
MOST_RUNNERS = 10
MOST_LEGS = 20

Order = Literal["pcs-first", "rivals-first", "passive", "round-based", "popcorn", "barker"]
Baton = Literal["stick", "ribbon", "tube", "wand"]
Scheme = Literal["equal", "ceremonial", "doubling", "hill"]
BadExchange = Literal["penalty", "disqualify"]
System = Literal["5e", "tov"]
SpellPolicy = Literal["allowed", "frowned-on", "banned"]
Side = Literal["pc", "rival"]
Exchange = Literal["standing", "running"]
ZoneKind = Literal["missile", "brawl"]
Purpose = Literal["check", "exchange", "save", "strike"]


class Obstacle(Struct, frozen=True, omit_defaults=True):
    """Whatever a holder rolls against: an obstacle, open track or the search for a ribbon."""

    own_name: str = field(default="", name="name")  # of one that the GM made up
    checks: tuple[Check, ...] = ()  # the runner uses their best
    dc: int | None = None  # without one, the race's
    setback: int = 0
    hidden: bool = False
    secret_dc: bool = False
    revealed: bool = False  # it was hidden until someone rolled for it
    drop: int = 0  # numbers one that was added mid-race, and so is no part of the course as set
    key: str = ""  # of OBSTACLE_LABELS, for any other
    description: str = ""  # the GM's words, for the commentary
    dealt: bool = False  # it came with a dealt track, and goes with it

    @property
    def name(self) -> str:
        return OBSTACLE_LABELS.get(self.key, self.own_name)

    def as_set(self) -> "Obstacle":
        return replace(self, hidden=self.hidden or self.revealed, revealed=False)

    def veiled(self) -> "Obstacle":
        return replace(self, dc=None) if self.secret_dc else self


class Zone(Struct, frozen=True, omit_defaults=True):
    kind: ZoneKind
    start: int  # Progress along the leg, both ends included
    end: int
    attack: int = USUAL_ATTACK
    damage: Expression = USUAL_DAMAGE
    dropped: bool = False  # mid-race


class Leg(Struct, frozen=True, omit_defaults=True):
    progress: int
    own_track: str = field(default="", name="track")  # the GM's name for it
    obstacles: tuple[Obstacle, ...] = ()
    distance: str = ""
    summit: int | None = None
    zones: tuple[Zone, ...] = ()
    track_key: str = ""  # of TRACK_LABELS, for a track from the table
    checks: tuple[Check, ...] = USUAL_CHECKS  # for open track
    # These follow the field until the start, unless the GM chooses for themselves.
    deal_track: bool = False
    deal_obstacles: bool = False
    fit_length: bool = False

    def as_chosen(self) -> "Leg":
        """With its track and obstacles kept as they are, whoever joins."""
        kept = tuple(replace(each, dealt=False) for each in self.obstacles)
        return replace(self, obstacles=kept, deal_track=False, deal_obstacles=False)

    @property
    def zones_in_reach(self) -> tuple[Zone, ...]:
        """A leg that is shortened keeps its zones, in case it is made longer again."""
        within = (zone for zone in self.zones if zone.start < self.progress)
        return tuple(replace(zone, end=min(zone.end, self.progress)) for zone in within)

    @property
    def open_track(self) -> Obstacle:
        return Obstacle(key=OPEN_TRACK, checks=self.checks)

    @property
    def track(self) -> str:
        return TRACK_LABELS.get(self.track_key, self.own_track)


class Runner(Struct, frozen=True, omit_defaults=True, gc=False):
    """A member of a team, or a bystander."""

    id: str  # also the lane of their dice
    character: Character5e
    npc: bool = True  # as entered: an NPC gives up their leg to a player who would have none
    withdrawn: bool = False
    wounds: int = 0
    down: bool = False  # at 0 hit points
    prone: bool = False
    advantage: bool = False  # these three last for one check
    disadvantage: bool = False
    bonus_die: int = 0  # its sides
    inspiration: int = 0  # its sides
    luck: int = 0
    cheers: int = 0  # given so far
    matched: bool = False  # an NPC whose numbers follow the players' until the start
    entered_as: int = 0  # a checksum of their first sheet, once its numbers have been changed in the race
    awaits_turn: bool = False  # a player who has yet to take a turn with the baton

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def hp(self) -> int:
        return 0 if self.down else max(1, self.character.hp - self.wounds)

    @property
    def fit(self) -> bool:
        return not (self.withdrawn or self.down)


class Team(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    name: str
    side: Side = "pc"
    plan: Exchange | None = None  # a public plan; without one, autopilot plays its best
    runners: tuple[Runner, ...] = ()  # in running order
    status: Status = "running"
    holding: int = 0  # which of `runners` has the baton
    leg: int = 0
    progress: int = 0
    met: int = 0  # how many of this leg's listed obstacles are behind them
    ribbon_found: bool = False
    dropped: tuple[Obstacle, ...] = ()  # by the GM, and still to be met
    skips: int = 0  # obstacles to be skipped, won when there was none ahead
    carried: int = 0  # Progress gained or lost while at an exchange line, which counts on the next leg
    charges: int = WAND_CHARGES
    last_round: int = 0  # of their latest turn
    last_move: int = 0
    finish: tuple[int, ...] = ()  # the round, and how many teams finished before them
    push_from: int | None = None  # a public plan: push while at least this much of the leg is left
    adjusted: bool = False  # by the GM, or helped by a stunt, so that it can set no record
    hindered: bool = False  # whoever rolls next for it gets disadvantage, once no roll is in hand

    @property
    def holder(self) -> Runner:
        return self.runners[self.holding]

    @property
    def squad(self) -> tuple[Runner, ...]:
        return tuple(runner for runner in self.runners if not runner.withdrawn)

    def rotation(self) -> list[Runner]:
        """Those fit to run, in the order in which they get the baton, from its holder on."""
        return [r for r in self.runners[self.holding :] + self.runners[: self.holding] if r.fit]

    def runner_of(self, leg: int) -> Runner:
        """Who runs this leg or a later one, as things stand."""
        rotation = self.rotation() or [self.holder]
        return rotation[(leg - self.leg) % len(rotation)]

    def handed_to(self, runner: Runner) -> "Team":
        return replace(self, holding=[r.id for r in self.runners].index(runner.id))


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """A d20 and all that was added to it."""

    die: Die
    modifier: int
    check: Check | None = None  # None for an attack or initiative
    edge: Literal["advantage", "disadvantage"] | None = None
    unused: Die | None = None  # the other die of the edge
    rerolled: Die | None = None  # the die that Luck replaced
    bonus: Die | None = None
    inspiration: Die | None = None
    luck: int = 0

    @property
    def total(self) -> int:
        extra = (self.bonus.result if self.bonus else 0) + (
            self.inspiration.result if self.inspiration else 0
        )
        return self.die.result + self.modifier + extra + self.luck


class Attempt(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """A runner's roll against a DC, on which Luck or inspiration can be spent."""

    purpose: Purpose
    team: str
    runner: str
    roll: Roll
    dc: int | None  # None where it is kept from players
    outcome: int = 0  # the table's Progress or start, or 1 for a save made or a hit
    obstacle: Obstacle | None = None  # of a check
    target: str | None = None  # of a strike
    pushed: bool = False  # `dc` includes what that adds

    @property
    def secret(self) -> bool:
        return self.obstacle is not None and self.obstacle.secret_dc

    def veiled(self) -> "Attempt":
        return (
            replace(self, dc=None, obstacle=self.obstacle.veiled()) if self.obstacle and self.secret else self
        )


class Spell(Struct, frozen=True, omit_defaults=True):
    """Declared, and awaiting the GM."""

    id: int
    caster: str
    name: str
    circle: int
    target: str  # a runner
    cost: int = 0  # in wand charges, paid on approval


class Gladiator(Struct, frozen=True, omit_defaults=True):
    member: str
    team: str
    wins: int = 0


class Pit(Struct, frozen=True, omit_defaults=True):
    id: int
    windfall: Effect
    checks: tuple[Check, ...]
    gladiators: tuple[Gladiator, ...] = ()


class ExpectedRounds(Struct, frozen=True):
    """Why a lobby's DC and lengths are what they are."""

    rounds: float  # in which the winner is expected
    limit: float  # that they were fitted to. If `rounds` is more, even the easiest course would not do


class RelayCourse(RaceState, frozen=True, kw_only=True):
    """All that a rematch or a saved course keeps. What changes during a race belongs in `Relay`."""

    legs: tuple[Leg, ...]
    order: Order = "round-based"
    baton: Baton = "stick"
    dc: int = USUAL_DC
    exchange_dc: int = USUAL_DC
    bad_exchange: BadExchange = "penalty"
    barker_target: int = USUAL_BARKER_TARGET
    system: System = "5e"
    luck: bool = False
    spells: SpellPolicy = "allowed"
    scheme: Scheme = "equal"  # gives its length to a leg that is added
    leg_each: bool = False  # until the start, the number of legs follows the largest team
    fill: bool = False  # at the start, NPCs bring each team up to the size of the largest
    push: bool = False
    tailored: bool = False  # the default course: new legs follow the field, and NPCs who fill places match it
    fit_dc: bool = False  # until the start, the DC follows the field
    # A fitted last leg is longer, a lone team gets a rival at the start, and a large party makes two teams.
    everyone_runs: bool = False


class Relay(RelayCourse, frozen=True, kw_only=True, tag="relay"):
    teams: tuple[Team, ...] = ()
    bystanders: tuple[Runner, ...] = ()
    queue: tuple[str, ...] = ()  # this round's order of teams; any not in it go last
    barked: bool = False  # the barker has fixed `queue` for the race
    picker: str | None = None  # in popcorn order, the runner who has just gone
    picked: str | None = None  # and the team that is to go next
    pending: Attempt | None = None  # its runner is deciding whether to spend anything on it
    blast: tuple[tuple[str, bool], ...] = ()  # who has yet to save against the tube, and whether it matters
    declared: tuple[Spell, ...] = ()
    pits: tuple[Pit, ...] = ()
    steps: int = 0
    serial: int = 0  # the last number given to a spell, a pit or a dropped obstacle
    rolls: Mapping[str, int] = {}  # how many dice each "lane|purpose" has rolled this round
    fit: ExpectedRounds | None = None

    @property
    def field(self) -> tuple[Team, ...]:
        return tuple(team for team in self.teams if team.status != "withdrawn")

    @property
    def everyone(self) -> tuple[Runner, ...]:
        """Withdrawn members included."""
        return (*(runner for team in self.teams for runner in team.runners), *self.bystanders)

    def running(self) -> list[Team]:
        return [team for team in self.teams if team.status == "running"]

    def team(self, team_id: str) -> Team:
        for team in self.teams:
            if team.id == team_id and team.status != "withdrawn":
                return team
        raise Refusal("That team is not in this race.")

    def member(self, member_id: str) -> Runner:
        team = self.team_of(member_id)
        for runner in team.runners if team else self.bystanders:
            if runner.id == member_id and not runner.withdrawn:
                return runner
        raise Refusal("That runner is not in this race.")

    def team_of(self, member_id: str) -> Team | None:
        for team in self.teams:
            for runner in team.runners:
                if runner.id == member_id:
                    return team
        return None

    def with_team(self, changed: Team) -> "Relay":
        return replace(self, teams=tuple([changed if t.id == changed.id else t for t in self.teams]))

    def with_member(self, changed: Runner) -> "Relay":
        team = self.team_of(changed.id)
        group = tuple(
            [changed if r.id == changed.id else r for r in (team.runners if team else self.bystanders)]
        )
        return self.with_team(replace(team, runners=group)) if team else replace(self, bystanders=group)

    def line(self, leg: int) -> int:
        """The total Progress at the end of a leg."""
        return sum([each.progress for each in self.legs[: leg + 1]])

    def total(self, team: Team) -> int:
        return self.line(team.leg - 1) + team.progress

    def at_line(self, team: Team) -> bool:
        return team.progress >= self.legs[team.leg].progress

    def yet_to_run(self, team: Team) -> list[Runner]:
        """Those with some of the course ahead of them, as things stand. The next to roll comes first."""
        legs = range(team.leg + self.at_line(team), len(self.legs))
        return list({runner.id: runner for runner in map(team.runner_of, legs)}.values())

    def legs_ahead(self) -> range:
        """The legs that some team has yet to complete."""
        first = min((team.leg + self.at_line(team) for team in self.running()), default=0)
        return range(first, len(self.legs))

    def dc_of(self, obstacle: Obstacle) -> int:
        return self.dc if obstacle.dc is None else obstacle.dc

    def zone_of(self, team: Team) -> Zone | None:
        for zone in self.legs[team.leg].zones:
            if zone.start <= max(team.progress, 0) <= zone.end and not self.at_line(team):
                return zone
        return None

    def yet_to_go(self) -> list[Team]:
        """Those with a turn left this round, in the round's order."""
        waiting = [team for team in self.teams if team.status == "running" and team.last_round < self.round]
        queue = self.queue
        return sorted(waiting, key=lambda team: queue.index(team.id) if team.id in queue else len(queue))
