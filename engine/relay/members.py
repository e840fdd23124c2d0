"""Coming and going: the start line, bystanders, and runners who leave, return or are substituted."""

from msgspec.structs import replace

from engine.actions import Enter
from engine.characters import Character5e
from engine.errors import Refusal
from engine.events import Entered, Substituted, Withdrew
from engine.input.names import name_key
from engine.relay import boosts, teams, turn
from engine.relay.course import fitted
from engine.relay.play import Play, RelayAction
from engine.relay.progress import relieve
from engine.relay.state import Relay, Runner, Team
from engine.state import require_unique

MOST_BYSTANDERS = 24


class Watch(RelayAction, frozen=True):
    """Adds a bystander, who can cast, cheer and fight in a pit. Its `Entered` event names them."""

    character: Character5e

    def perform(self, play: Play) -> None:
        add_bystander(play, self.character, npc=False)


def add_bystander(play: Play, character: Character5e, *, npc: bool) -> Runner:
    if sum(not each.withdrawn for each in play.race.bystanders) >= MOST_BYSTANDERS:
        raise Refusal(f"The stands are full: they hold at most {MOST_BYSTANDERS} bystanders.")
    bystander = teams.new_member(play.race, character, npc=npc)
    play.set(bystanders=(*play.race.bystanders, bystander))
    play.tell(Entered(bystander.id))
    return bystander


def line_up(play: Play) -> None:
    """Settles the teams and the legs for the start. It rolls no dice."""
    play.race = fitted(tidied(play.race))
    if play.race.fill:
        teams.fill_empty_places(play)
    play.set(phase="running")


def tidied(race: Relay) -> Relay:
    """Without those who have left, and with each baton in its first runner's hands."""
    return replace(
        race,
        teams=tuple(replace(team, runners=team.squad, holding=0) for team in race.field),
        bystanders=tuple(each for each in race.bystanders if not each.withdrawn),
    )


def enter(play: Play, entry: Enter, character: Character5e) -> None:
    if play.race.phase == "lobby":
        play.race = tidied(play.race)
    require_unique(character.name, teams.present(play.race))
    # A runner who was removed mid-race gets their own lane back, with its team and its dice.
    for team in play.race.teams:
        for runner in team.runners:
            if name_key(runner.name) == name_key(character.name) and _returns_to(team, entry):
                _come_back(play, team, replace(runner, character=character, npc=entry.npc, withdrawn=False))
                return
    teams.join(play, entry, character)


def _returns_to(team: Team, entry: Enter) -> bool:
    named = entry.team is None or name_key(entry.team) in (team.id, name_key(team.name))
    return named and team.status not in ("finished", "disqualified")


def _come_back(play: Play, team: Team, runner: Runner) -> None:
    teams.require_room_for_a_runner(team)
    if team.status == "withdrawn":
        teams.require_room_for_a_team(play.race)
        require_unique(team.name, (other.name for other in play.race.field))
        play.set_team(team, status="running")
    play.race = play.race.with_member(runner)
    play.tell(Entered(runner.id))


def withdraw(play: Play, target: str) -> None:
    """Takes out one member, or a whole team."""
    race = play.race
    whole = any(team.id == target for team in race.teams)
    team = race.team(target) if whole else race.team_of(race.member(target).id)
    if team:
        stand_by_result(team)
        let_roll_stand(play, team)
    leaving = [runner.id for runner in team.squad] if team and whole else [target]
    for member in leaving:
        play.set_member(member, withdrawn=True)
        play.tell(Withdrew(member))
    if team and not (team := play.race.team(team.id)).squad:
        play.set_team(team, status="withdrawn")
        play.tell(Withdrew(team.id))


def lapse(play: Play) -> None:
    """Spells and places in a pit lapse with the members and teams that they are for."""
    race = play.race
    if not (race.declared or race.pits):
        return
    present = {member.id for member in race.everyone if not member.withdrawn}
    running = {team.id for team in race.running()}
    targets = {runner.id for team in race.running() for runner in team.squad}
    pits = []
    for pit in race.pits:
        staying = tuple(each for each in pit.gladiators if each.member in present and each.team in running)
        afresh = tuple(replace(each, wins=0) for each in staying)
        pits.append(pit if staying == pit.gladiators else replace(pit, gladiators=afresh))
    declared = tuple(spell for spell in race.declared if spell.caster in present and spell.target in targets)
    play.set(declared=declared, pits=tuple(pits))


def substitute(play: Play, member_id: str, character: Character5e, npc: bool | None) -> None:
    member = play.race.member(member_id)
    if team := play.race.team_of(member_id):
        stand_by_result(team)
    require_unique(character.name, (name for name in teams.present(play.race) if name != member.name))
    fresh = character.name != member.name
    npc = member.npc if npc is None else npc
    play.set_member(
        member_id, character=character, npc=npc, **({"wounds": 0, "down": False} if fresh else {})
    )
    play.tell(Substituted(member_id))


def let_roll_stand(play: Play, team: Team) -> None:
    while play.race.pending and play.race.pending.team == team.id:
        turn.settle_pending(play, boosts.KEEP)
    if play.race.team(team.id).status == "disqualified":
        raise Refusal(f"{team.name} must settle their exchange first. /gm next does it for them.")


def stand_by_result(team: Team) -> None:
    if team.status in ("finished", "disqualified"):
        raise Refusal(f"The race is over for {team.name}, and that result stands. /gm undo can take it back.")


def regroup(play: Play) -> None:
    """After a change to the field: every baton goes to someone fit, and a team that has one runs again."""
    play.race = fitted(play.race)
    if play.race.phase == "lobby":
        for team in play.race.field:
            play.set_team(team.handed_to(team.squad[0]))
        return
    for team in play.race.field:
        if team.status == "spent" and team.rotation():
            team = play.set_team(team, status="running")
        if team.status == "running":
            relieve(play, team)
