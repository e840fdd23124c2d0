"""Coming and going: the start line, bystanders, and runners who leave, return or are substituted."""

import zlib
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from engine.actions import Enter
from engine.characters import Character5e
from engine.errors import Refusal
from engine.events import Entered, Substituted, Withdrew
from engine.input.names import name_key
from engine.relay import boosts, teams, turn
from engine.relay.lobby import following_field
from engine.relay.matching import matched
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
    play.race = _tidied(play.race, keep=lambda _: False)
    if teams.needs_rival(play.race):
        teams.AddRivals().perform(play)
    if play.race.fill:
        teams.fill_empty_places(play)
    play.race = replace(following_field(play.race), phase="running")


def _tidied(race: Relay, keep: Callable[[Runner], bool]) -> Relay:
    """Without those who have left, unless they are worth keeping."""

    def kept(members: tuple[Runner, ...]) -> tuple[Runner, ...]:
        return tuple(each for each in members if not each.withdrawn or keep(each))

    tidy = (replace(team, runners=kept(team.runners), holding=0) for team in race.teams)
    return replace(race, teams=tuple(team for team in tidy if team.runners), bystanders=kept(race.bystanders))


def enter(play: Play, entry: Enter, character: Character5e) -> None:
    """A runner who was removed gets their own lane back, with its dice and any numbers that the GM set."""
    lobby = play.race.phase == "lobby"
    if lobby:
        roomy = len(play.race.everyone) < teams.MOST_LANES
        adjusted = {runner.id for team in play.race.teams if team.adjusted for runner in team.runners}
        play.race = _tidied(play.race, lambda each: roomy and (each.id in adjusted or each.entered_as > 0))
    require_unique(character.name, teams.present(play.race))
    lanes = [
        (t, r) for t in play.race.teams for r in t.runners if name_key(r.name) == name_key(character.name)
    ]
    for team, former in lanes:
        if _returns_to(team, entry) and not (
            lobby and team.squad and not teams.has_free_leg(play.race, team)
        ):
            _come_back(play, team, _returning(former, entry, character))
            return
    runner = teams.new_member(play.race, character, npc=entry.npc, matched=entry.matched)
    if lanes:
        runner = replace(_returning(lanes[-1][1], entry, character), id=runner.id)
    teams.join(play, entry, runner)


def _returning(former: Runner, entry: Enter, character: Character5e) -> Runner:
    """They keep the numbers that they left with, unless they bring new ones."""
    awaits_turn = not entry.npc and (former.npc or former.awaits_turn)
    runner = replace(former, npc=entry.npc, withdrawn=False, awaits_turn=awaits_turn)
    if entry.matched or _checksum(character) == former.entered_as:
        return replace(runner, matched=former.matched and entry.npc)
    return replace(runner, character=character, matched=False, entered_as=0)


def set_numbers(play: Play, member: Runner, character: Character5e) -> None:
    """Changes a member's sheet, in such a way that neither matching nor coming back undoes it."""
    entered_as = member.entered_as or _checksum(member.character)
    play.set_member(member.id, character=character, matched=False, entered_as=entered_as)


def _checksum(character: Character5e) -> int:
    numbers = msgspec.to_builtins(character) | {"name": ""}
    return zlib.crc32(msgspec.json.encode(numbers, order="sorted")) + 1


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
        require_no_result(team)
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
        require_no_result(team)
    require_unique(character.name, (name for name in teams.present(play.race) if name != member.name))
    if character.name == member.name:
        set_numbers(play, member, character)
    else:
        play.set_member(member_id, character=character, wounds=0, down=False, matched=False, entered_as=0)
    if npc is not None:
        play.set_member(member_id, npc=npc, awaits_turn=not npc)
    play.tell(Substituted(member_id))


def let_roll_stand(play: Play, team: Team) -> None:
    while play.race.pending and play.race.pending.team == team.id:
        turn.settle_pending(play, boosts.KEEP)
    if play.race.team(team.id).status == "disqualified":
        raise Refusal(f"{team.name} must settle their exchange first. /gm next does it for them.")


def require_no_result(team: Team) -> None:
    if team.status in ("finished", "disqualified"):
        raise Refusal(f"The race is over for {team.name}, and that result stands. /gm undo can take it back.")


def regroup(play: Play, before: Relay) -> None:
    """After a change to the field: every baton goes to someone fit, and a team that has one runs again."""
    if play.race.phase == "lobby":
        for team in play.race.field:
            play.set_team(team.handed_to(team.squad[0]))
        play.race = following_field(play.race)
        return
    if before.phase == "running":
        play.race = matched(play.race, but={member.id for member in before.everyone})
    for team in play.race.field:
        if team.status == "spent" and team.rotation():
            team = play.set_team(team, status="running")
        if team.status == "running":
            relieve(play, team)
