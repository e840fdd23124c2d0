"""Listing, dropping, moving and clearing obstacles, and keeping the hidden ones hidden."""

from msgspec.structs import replace

from engine.actions import COURSE
from engine.dice import Die
from engine.errors import Refusal
from engine.input.names import clean_description, clean_name
from engine.relay.course import leg_ahead, leg_at, put_leg, set_leg
from engine.relay.events import ObstacleChanged
from engine.relay.play import Play, RelayAction, require_range, still_running
from engine.relay.progress import use_skips
from engine.relay.state import SETBACKS, Obstacle, Relay, Team
from engine.relay.tables import OBSTACLES
from engine.skills import DCS

MOST_LISTED = 50
MOST_DROPPED = 10
# Stands for whatever the d6 brings. All but its name and check is kept.
ROLLED = Obstacle()


class DropObstacle(RelayAction, frozen=True):
    """Makes an obstacle the next that one team faces, or every team."""

    phases = ("running",)
    warns = True
    obstacle: Obstacle
    team: str | None = None

    def perform(self, play: Play) -> None:
        obstacle, die = _made(play, self.obstacle)
        teams = [still_running(play.race, self.team)] if self.team else play.race.running()
        play.tell(ObstacleChanged(obstacle, teams=tuple(team.id for team in teams), die=die))
        for team in teams:
            if len(team.dropped) >= MOST_DROPPED:
                raise Refusal(f"{MOST_DROPPED} dropped obstacles already await {team.name}. Clear one first.")
            use_skips(play, play.set_team(team, dropped=(*team.dropped, obstacle)))


class ClearDrop(RelayAction, frozen=True):
    phases = ("running",)
    drop: int

    def perform(self, play: Play) -> None:
        facing = {t.id: each for t in play.race.teams for each in t.dropped if each.drop == self.drop}
        if not facing:
            raise Refusal("No team still faces that obstacle.")
        for team in play.race.teams:
            play.set_team(team, dropped=tuple(each for each in team.dropped if each.drop != self.drop))
        play.tell(ObstacleChanged(next(iter(facing.values())), teams=tuple(facing), cleared=True))


class ListObstacle(RelayAction, frozen=True):
    """Adds an obstacle to the end of a leg's list, or puts it in place of the one at `index`."""

    leg: int
    obstacle: Obstacle
    index: int | None = None

    def perform(self, play: Play) -> None:
        obstacle, die = _made(play, self.obstacle)
        if self.index is None:
            _append(play, self.leg, obstacle, die)
            return
        old, listed = _taken_in_hand(play, self.leg, self.index)
        obstacle = replace(obstacle, drop=old.drop)
        set_leg(play, self.leg, obstacles=(*listed[: self.index], obstacle, *listed[self.index + 1 :]))
        play.tell(ObstacleChanged(old, self.leg, cleared=True))
        play.tell(ObstacleChanged(obstacle, self.leg, die=die))


class DescribeObstacle(RelayAction, frozen=True):
    """Changes only the words, so there is nothing to announce."""

    leg: int
    index: int
    description: str

    def perform(self, play: Play) -> None:
        old, listed = _taken_in_hand(play, self.leg, self.index)
        new = replace(old, description=clean_description(self.description))
        set_leg(play, self.leg, obstacles=(*listed[: self.index], new, *listed[self.index + 1 :]))


class MoveObstacle(RelayAction, frozen=True):
    leg: int
    index: int
    to: int | None  # the leg at the end of whose list it goes. None clears it

    def perform(self, play: Play) -> None:
        obstacle, listed = _taken_in_hand(play, self.leg, self.index)
        set_leg(play, self.leg, obstacles=(*listed[: self.index], *listed[self.index + 1 :]))
        for team in play.race.teams:
            if team.leg == self.leg and team.met > self.index:
                play.set_team(team, met=team.met - 1)
        play.tell(ObstacleChanged(obstacle, self.leg, cleared=True))
        if self.to is not None:
            _append(play, self.to, obstacle)


def listed_at(race: Relay, leg: int, index: int) -> Obstacle:
    listed = leg_at(race, leg).obstacles
    if not 0 <= index < len(listed):
        raise Refusal(f"Leg {leg + 1} has no obstacle number {index + 1}.")
    return listed[index]


def _taken_in_hand(play: Play, leg: int, index: int) -> tuple[Obstacle, tuple[Obstacle, ...]]:
    """An obstacle that the GM is about to change, and its leg's list. No later deal may undo the change."""
    if listed_at(play.race, leg, index).dealt:
        put_leg(play, leg, play.race.legs[leg].as_chosen())
    listed = play.race.legs[leg].obstacles
    return listed[index], listed


def _append(play: Play, leg: int, obstacle: Obstacle, die: Die | None = None) -> None:
    listed = leg_ahead(play.race, leg).obstacles
    if len(listed) >= MOST_LISTED:
        raise Refusal(f"A leg holds at most {MOST_LISTED} obstacles. Clear one first.")
    set_leg(play, leg, obstacles=(*listed, obstacle))
    play.tell(ObstacleChanged(obstacle, leg, die=die))
    for team in play.race.running():
        use_skips(play, team)


def _made(play: Play, obstacle: Obstacle) -> tuple[Obstacle, Die | None]:
    if obstacle.dc is not None:
        require_range("A DC", obstacle.dc, DCS)
    require_range("A setback", obstacle.setback, SETBACKS)
    die = None
    if not obstacle.checks:
        die = play.roll(COURSE, "obstacle", len(OBSTACLES))
        row = list(OBSTACLES.values())[die.result - 1]
        obstacle = replace(obstacle, key=row.key, own_name="", checks=row.checks)
    drop = play.next_serial() if play.race.phase == "running" else 0
    name = "" if obstacle.key else clean_name(obstacle.own_name)
    description = clean_description(obstacle.description)
    return replace(obstacle, own_name=name, description=description, drop=drop, dealt=False), die


def reveal(play: Play, obstacle: Obstacle, team: Team) -> Obstacle:
    """A hidden obstacle appears, to every team, when `team` first rolls for it."""
    shown = replace(obstacle, hidden=False, revealed=True)
    if team.dropped:
        for each in play.race.teams:
            play.set_team(each, dropped=tuple(shown if o == obstacle else o for o in each.dropped))
    else:
        listed = play.race.legs[team.leg].obstacles
        set_leg(play, team.leg, obstacles=(*listed[: team.met], shown, *listed[team.met + 1 :]))
    return shown


def as_players_know_it(race: Relay) -> Relay:
    groups = (*(leg.obstacles for leg in race.legs), *(team.dropped for team in race.teams))
    pending = race.pending and race.pending.veiled()
    # The counts of dice and of drops would give away that something was hidden.
    race = replace(race, pending=pending, rolls={}, serial=0)
    if not any(obstacle.hidden or obstacle.secret_dc for group in groups for obstacle in group):
        return race
    teams = tuple(
        replace(
            team, dropped=_known(team.dropped), met=len(_known(race.legs[team.leg].obstacles[: team.met]))
        )
        for team in race.teams
    )
    return replace(
        race, teams=teams, legs=tuple(replace(leg, obstacles=_known(leg.obstacles)) for leg in race.legs)
    )


def _known(obstacles: tuple[Obstacle, ...]) -> tuple[Obstacle, ...]:
    return tuple(obstacle.veiled() for obstacle in obstacles if not obstacle.hidden)
