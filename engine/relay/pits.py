"""Fighting pits: two gladiators, the best of three contested checks, and a windfall for a team."""

from msgspec.structs import replace

from engine.checks import Check
from engine.effects import Effect
from engine.errors import Refusal
from engine.relay import arithmetic as rule
from engine.relay.effects import affect, helps
from engine.relay.events import BoutFought, PitClosed, PitEntered, PitOpened
from engine.relay.members import add_bystander
from engine.relay.play import Play, RelayAction, conscious_member, still_running
from engine.relay.ready_made import ready_made
from engine.relay.state import Gladiator, Pit, Relay, Runner
from engine.relay.tables import PIT_CHECKS
from engine.relay.teams import npc_name

WINS_NEEDED = 2
MOST_PITS = 3


class OpenPit(RelayAction, frozen=True):
    phases = ("running",)
    windfall: Effect
    checks: tuple[Check, ...] = PIT_CHECKS

    def perform(self, play: Play) -> None:
        if not helps(self.windfall):
            raise Refusal("A windfall helps its team: Progress, advantage, or an obstacle skipped.")
        if len(play.race.pits) >= MOST_PITS:
            raise Refusal(f"{MOST_PITS} pits are open already. Finish or close one first.")
        pit = Pit(play.next_serial(), self.windfall, self.checks)
        play.set(pits=(*play.race.pits, pit))
        play.tell(PitOpened(pit))


class EnterPit(RelayAction, frozen=True):
    phases = ("running",)
    pit: int
    team: str
    gladiator: str | None = None  # None sends in an NPC

    def performer(self) -> str | None:
        return self.gladiator

    def perform(self, play: Play) -> None:
        race = play.race
        pit, team = open_pit(race, self.pit), still_running(race, self.team)
        if len(pit.gladiators) == 2:
            raise Refusal("That pit has its two gladiators.")
        if any(other.team == team.id for other in pit.gladiators):
            raise Refusal(f"{team.name} already has a gladiator in that pit. Back another team.")
        fighter = conscious_member(race, self.gladiator) if self.gladiator else _npc_gladiator(play)
        if any(other.member == fighter.id for other in pit.gladiators):
            raise Refusal(f"{fighter.name} is in that pit already.")
        _put(play, replace(pit, gladiators=(*pit.gladiators, Gladiator(fighter.id, team.id))))
        play.tell(PitEntered(pit.id, fighter.id, team.id))


class Fight(RelayAction, frozen=True):
    """One bout, which either gladiator can start. With no gladiator named, the whole fight."""

    phases = ("running",)
    pit: int
    gladiator: str | None = None

    def performer(self) -> str | None:
        return self.gladiator

    def perform(self, play: Play) -> None:
        pit = open_pit(play.race, self.pit)
        if self.gladiator not in (None, *(each.member for each in pit.gladiators)):
            raise Refusal("Only the two gladiators, or the GM, can start a bout.")
        if len(pit.gladiators) < 2:
            raise Refusal("The pit needs two gladiators first.")
        pit = _bout(play, pit)
        while self.gladiator is None and not _champion(pit):
            pit = _bout(play, pit)
        _put(play, pit)
        if champion := _champion(pit):
            _close(play, pit, champion.member)
            if (team := play.race.team(champion.team)).status == "running":
                affect(play, team.holder.id, pit.windfall)


class ClosePit(RelayAction, frozen=True):
    phases = ("running",)
    pit: int

    def perform(self, play: Play) -> None:
        _close(play, open_pit(play.race, self.pit), None)


def open_pit(race: Relay, pit_id: int) -> Pit:
    for pit in race.pits:
        if pit.id == pit_id:
            return pit
    raise Refusal("That pit has closed.")


def _npc_gladiator(play: Play) -> Runner:
    """One who has fought before and is free, or else a new one."""
    busy = {each.member for pit in play.race.pits for each in pit.gladiators}
    for bystander in play.race.bystanders:
        if bystander.npc and bystander.fit and bystander.id not in busy:
            return bystander
    return add_bystander(play, ready_made(npc_name(play.race)), npc=True)


def _bout(play: Play, pit: Pit) -> Pit:
    ids = tuple(each.member for each in pit.gladiators)
    winner = None
    while winner is None:
        fighters = [play.race.member(member) for member in ids]
        rolls = tuple(play.roll_check(f, "pit", *rule.best_check(f.character, pit.checks)) for f in fighters)
        if rolls[0].total != rolls[1].total:
            winner = ids[rolls[1].total > rolls[0].total]
        play.tell(BoutFought(pit.id, ids, rolls, winner))
    scored = tuple(replace(each, wins=each.wins + (each.member == winner)) for each in pit.gladiators)
    return replace(pit, gladiators=scored)


def _champion(pit: Pit) -> Gladiator | None:
    return next((each for each in pit.gladiators if each.wins >= WINS_NEEDED), None)


def _put(play: Play, changed: Pit) -> None:
    play.set(pits=tuple(changed if pit.id == changed.id else pit for pit in play.race.pits))


def _close(play: Play, closed: Pit, winner: str | None) -> None:
    play.set(pits=tuple(pit for pit in play.race.pits if pit.id != closed.id))
    play.tell(PitClosed(closed.id, winner))
