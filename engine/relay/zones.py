"""Missile zones and brawls."""

from msgspec.structs import replace

from engine.characters import MODIFIERS
from engine.errors import Refusal
from engine.relay import arithmetic as rule
from engine.relay.course import leg_ahead, leg_at, set_leg
from engine.relay.events import Attacked, Damage, Struck, ZoneChanged
from engine.relay.play import Play, RelayAction, require_range
from engine.relay.progress import relieve
from engine.relay.state import Attempt, Relay, Roll, Team, Zone

MOST_ZONES = 5


class AddZone(RelayAction, frozen=True):
    leg: int
    zone: Zone

    def perform(self, play: Play) -> None:
        leg = leg_ahead(play.race, self.leg)
        zone = replace(self.zone, dropped=play.race.phase == "running")
        require_range(f"On leg {self.leg + 1}, a zone's start", zone.start, (0, leg.progress - 1))
        require_range("That zone's end", zone.end, (zone.start, leg.progress))
        require_range("An attack bonus", zone.attack, MODIFIERS)
        for other in leg.zones:
            if other.start <= zone.end and zone.start <= other.end:
                raise Refusal(
                    f"Leg {self.leg + 1} already has a zone from {other.start} to {other.end}. "
                    "Clear it, or choose another stretch."
                )
        if len(leg.zones) >= MOST_ZONES:
            raise Refusal(f"A leg holds at most {MOST_ZONES} zones. Clear one first.")
        zones = tuple(sorted((*leg.zones, zone), key=lambda each: each.start))
        # A fitted length could cut the zone off.
        set_leg(play, self.leg, zones=zones, fit_length=leg.fit_length and zone.dropped)
        play.tell(ZoneChanged(self.leg, zone))


class ClearZones(RelayAction, frozen=True):
    leg: int
    start: int | None = None  # of one zone, to keep the leg's others

    def perform(self, play: Play) -> None:
        zones = leg_at(play.race, self.leg).zones
        cleared = [zone for zone in zones if self.start in (None, zone.start)]
        if not cleared:
            raise Refusal(f"Leg {self.leg + 1} has no such zone to clear.")
        set_leg(play, self.leg, zones=tuple(zone for zone in zones if zone not in cleared))
        for zone in cleared:
            play.tell(ZoneChanged(self.leg, zone, cleared=True))


def within_reach(race: Relay, team: Team) -> list[Team]:
    """The teams whose holders share a brawl with this one's."""
    zone = race.zone_of(team)
    if zone is None or zone.kind != "brawl":
        return []
    return [t for t in race.running() if t is not team and t.leg == team.leg and race.zone_of(t) == zone]


def attempt_strike(play: Play, team: Team, rival: Team) -> Attempt:
    striker, victim = team.holder, rival.holder
    roll = play.roll_check(striker, "check", None, rule.strike_bonus(striker.character))
    return Attempt(
        purpose="strike", team=team.id, runner=striker.id, roll=roll, dc=victim.character.ac, target=victim.id
    )


def resolve_strike(play: Play, attempt: Attempt) -> None:
    zone = play.race.zone_of(play.race.team(attempt.team))
    rival = play.race.team_of(attempt.target or "")
    # The GM may have cleared the brawl or the victim away while Luck was being weighed.
    if not (attempt.outcome and zone and rival and rival.holder.id == attempt.target and rival.holder.fit):
        play.tell(Struck(attempt))
        return
    play.tell(Struck(attempt, _wound(play, rival, zone, attempt.runner, "strike-damage")))
    relieve(play, play.race.team(rival.id), rule.RELIEF_COST)


def come_under_attack(play: Play, team: Team) -> None:
    """At the end of a holder's turn."""
    if zone := play.race.zone_of(team):
        holder = team.holder
        roll = Roll(play.roll(holder.id, "attack"), zone.attack)
        hit = rule.hits(roll.die.result, roll.total, holder.character.ac)
        damage = _wound(play, team, zone, holder.id, "damage") if hit else None
        play.tell(Attacked(holder.id, zone, roll, holder.character.ac, damage))
        relieve(play, play.race.team(team.id), rule.RELIEF_COST)


def _wound(play: Play, team: Team, zone: Zone, lane: str, purpose: str) -> Damage:
    victim = team.holder
    dice = tuple(play.roll(lane, purpose, zone.damage.sides) for _ in range(zone.damage.count))
    damage = Damage(dice, zone.damage.bonus, victim.hp)
    hp = max(0, victim.hp - damage.total)
    play.set_member(victim.id, wounds=victim.character.hp - hp, down=hp == 0)
    return replace(damage, hp=hp)
