"""Forming teams: who joins which, their running order, and the NPCs who make up the numbers."""

from msgspec.structs import replace

from engine.actions import Enter, Temperament
from engine.characters import Character5e
from engine.errors import Refusal
from engine.events import Adjusted, Entered
from engine.input.names import clean_name, name_key
from engine.names import TEAM_NAMES, free_name
from engine.relay.events import LinedUp
from engine.relay.legs import full_size
from engine.relay.play import Play, RelayAction, require_range
from engine.relay.ready_made import ready_made
from engine.relay.state import MOST_RUNNERS, MOST_TEAMS, NEVER, Exchange, Relay, Runner, Side, Team
from engine.state import free_id, require_unique

# A team's exchange, and its `push_from`.
PLANS: dict[Temperament, tuple[Exchange | None, int | None]] = {
    "best": (None, None),
    "cautious": ("standing", NEVER),
    "reckless": ("running", 1),
}
MOST_LANES = 200
TWO_TEAMS_FROM = 7  # players


class AddRivals(RelayAction, frozen=True):
    """A whole team of NPCs who match the players, as large as the largest."""

    adjusts = True

    def perform(self, play: Play) -> None:
        size = full_size(play.race)
        _fill(play, new_team(play, None, "rival"), size, matched=True)


class SetTeam(RelayAction, frozen=True):
    """Renames a team, or puts it on the other side."""

    team: str
    name: str | None = None
    side: Side | None = None

    def perform(self, play: Play) -> None:
        team = play.race.team(self.team)
        name, side = team.name if self.name is None else clean_name(self.name), self.side or team.side
        require_unique(name, (other.name for other in play.race.field if other is not team))
        if play.set_team(team, name=name, side=side) == team:
            raise Refusal("That leaves the team as it was.")
        for setting, old, new in (("name", team.name, name), ("side", team.side, side)):
            if old != new:
                play.tell(Adjusted(team.id, setting, old, new))


class TakePlace(RelayAction, frozen=True):
    """Moves a runner within their team's running order, or to another team."""

    phases = ("lobby",)
    runner: str
    place: int | None = None  # from 0; None is wherever they are sure of a leg
    team: str | None = None  # an id or a name, which may be a new one

    def performer(self) -> str:
        return self.runner

    def perform(self, play: Play) -> None:
        runner, old = play.race.member(self.runner), play.race.team_of(self.runner)
        if old is None:
            raise Refusal(f"{runner.name} is only watching. Join a team first.")
        old = play.set_team(old, runners=tuple(each for each in old.runners if each is not runner), holding=0)
        team = find_team(play.race, self.team) if self.team else old
        if team is None or team.id != old.id:
            play.set_team(old, status="running" if old.squad else "withdrawn")
            team = team or new_team(play, self.team, "pc")
        team = play.set_team(team, runners=tuple(sorted(team.runners, key=lambda r: r.withdrawn)), holding=0)
        if self.place is not None:
            require_range("A place in the running order", self.place + 1, (1, len(team.squad) + 1))
        team = _insert(play, team, runner, self.place)
        play.tell(LinedUp(team.id, tuple(each.id for each in team.squad)))


def present(race: Relay) -> list[str]:
    """The names in use."""
    return [member.name for member in race.everyone if not member.withdrawn]


def new_member(race: Relay, character: Character5e, *, npc: bool = True, matched: bool = False) -> Runner:
    require_unique(character.name, present(race))
    if len(race.everyone) >= MOST_LANES:
        raise Refusal(f"{MOST_LANES} characters have been through this race, which is the limit.")
    lane = free_id("r", (member.id for member in race.everyone))
    return Runner(lane, character, npc, matched=matched, awaits_turn=not npc)


def npc_name(race: Relay) -> str:
    """A name that nobody in this race has had, so that a newcomer is not taken for someone who left."""
    return free_name(member.name for member in race.everyone)


def new_team(
    play: Play, name: str | None, side: Side, plan: Exchange | None = None, push_from: int | None = None
) -> Team:
    race = play.race
    require_room_for_a_team(race)
    name = free_name((team.name for team in race.teams), *TEAM_NAMES) if name is None else clean_name(name)
    require_unique(name, (team.name for team in race.field))
    team = Team(free_id("t", (team.id for team in race.teams)), name, side, plan, push_from=push_from)
    play.set(teams=(*race.teams, team))
    return team


def require_room_for_a_team(race: Relay) -> None:
    if len(race.field) >= MOST_TEAMS:
        raise Refusal(f"The race is full: it holds at most {MOST_TEAMS} teams.")


def require_room_for_a_runner(team: Team) -> None:
    if len(team.squad) >= MOST_RUNNERS:
        raise Refusal(f"{team.name} is full: a team holds at most {MOST_RUNNERS} runners.")


def find_team(race: Relay, id_or_name: str) -> Team | None:
    name = name_key(clean_name(id_or_name))
    by_id = (team for team in race.field if team.id == id_or_name)
    return next(by_id, None) or next((team for team in race.field if name_key(team.name) == name), None)


def join(play: Play, entry: Enter, runner: Runner) -> None:
    race = play.race
    side: Side = "rival" if entry.npc else "pc"
    if entry.team:
        team = find_team(race, entry.team)
    else:
        open_teams = [t for t in race.running() if t.side == side and len(t.squad) < MOST_RUNNERS]
        with_room = [t for t in open_teams if has_free_leg(race, t)]
        if race.everyone_runs and not entry.npc:
            with_room.sort(key=lambda team: len(_players(team)))
        with_room += [t for t in open_teams if not entry.npc and _npc_to_displace(race, t)]
        team = with_room[0] if with_room else None
    team = team or new_team(play, entry.team or None, side)
    if team.status in ("finished", "disqualified"):
        raise Refusal(f"The race is over for {team.name}. Join another team, or name a new one.")
    if entry.temperament != "best":
        plan, push_from = PLANS[entry.temperament]
        team = replace(team, plan=plan, push_from=push_from)
    team = _insert(play, team, runner, None)
    play.tell(Entered(runner.id))
    if not (entry.team or entry.npc) and _is_too_large(play.race, team):
        _deal_in_two(play, team)


def _players(team: Team) -> list[Runner]:
    return [runner for runner in team.squad if not runner.npc]


def _is_too_large(race: Relay, team: Team) -> bool:
    """Whether a whole party is on one team, and has grown so large that its last runners would wait long."""
    follows_field = race.everyone_runs and race.leg_each and race.phase == "lobby"
    alone = not any(_players(other) for other in race.field if other.id != team.id)
    has_room = len(race.field) < MOST_TEAMS
    return follows_field and alone and has_room and len(_players(team)) >= TWO_TEAMS_FROM


def _deal_in_two(play: Play, team: Team) -> None:
    """Every other player goes to a new team."""
    moved = _players(team)[1::2]
    staying = tuple(runner for runner in team.runners if runner not in moved)
    play.set_team(team, runners=staying, holding=0)
    other = play.set_team(new_team(play, None, team.side), runners=tuple(moved))
    play.tell(LinedUp(other.id, tuple(runner.id for runner in moved)))


def add_runner(play: Play, team: Team, character: Character5e, *, matched: bool = False) -> Team:
    """An NPC, at the end of the running order."""
    runner = new_member(play.race, character, matched=matched)
    play.tell(Entered(runner.id))
    return _insert(play, team, runner, len(team.runners))


def needs_rival(race: Relay) -> bool:
    """Whether a lobby's only team is to be given a rival at the start."""
    return race.everyone_runs and len(race.field) == 1


def fill_empty_places(play: Play) -> None:
    size = full_size(play.race)
    for team in play.race.field:
        _fill(play, team, size, matched=play.race.tailored or any(each.matched for each in team.squad))


def _fill(play: Play, team: Team, size: int, *, matched: bool) -> None:
    while len(team.squad) < size:
        team = add_runner(play, team, ready_made(npc_name(play.race)), matched=matched)


def _insert(play: Play, team: Team, runner: Runner, index: int | None) -> Team:
    require_room_for_a_runner(team)
    race = play.race
    index = _index_for(race, team, runner) if index is None else index
    holding = team.holding + (race.phase == "running" and bool(team.runners) and index <= team.holding)
    return play.set_team(
        team, runners=(*team.runners[:index], runner, *team.runners[index:]), holding=holding
    )


def _index_for(race: Relay, team: Team, runner: Runner) -> int:
    """After everyone who has yet to run, unless a player would have no leg there."""
    if has_free_leg(race, team):
        return len(team.runners)
    if runner.npc:
        return team.holding or len(team.runners)
    if npc := _npc_to_displace(race, team):
        return team.runners.index(npc)
    raise Refusal(f"Every leg has a runner from {team.name} already. Join another team, or name a new one.")


def has_free_leg(race: Relay, team: Team) -> bool:
    if race.leg_each and race.phase == "lobby":
        return True
    return sum(runner.fit for runner in team.runners[team.holding :]) < len(race.legs) - team.leg


def _npc_to_displace(race: Relay, team: Team) -> Runner | None:
    """The NPC due to run last, if no player would be pushed off the end by someone taking their place."""
    upcoming = team.rotation()[race.phase == "running" : len(race.legs) - team.leg]
    return upcoming[-1] if upcoming and upcoming[-1].npc else None
