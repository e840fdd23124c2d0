"""Whose roll each die in a relay's event must be, for checking an export."""

from collections.abc import Iterator

from engine.actions import COURSE
from engine.dice import Claim
from engine.events import Event
from engine.relay import events, tables
from engine.relay.boosts import LUCK_RESET_DIE
from engine.relay.course import SETTINGS
from engine.relay.exchange import RECHARGE_DIE
from engine.relay.state import Attempt, Roll

_TABLE_SIDES = {
    "legs": len(tables.LEG_COUNTS),
    "track": len(tables.TRACKS),
    "obstacle": None,  # drawn from those that suit a track and are not on the leg yet
    **{setting: len(rows) for setting, rows in SETTINGS.items()},
}


def claims(event: Event) -> Iterator[Claim]:
    if attempt := getattr(event, "attempt", None):
        yield from _attempt(attempt)
    match event:
        case events.InitiativeRolled(_, runner, roll):
            yield from _roll(roll, runner, "initiative")
        case events.Called(die=die) if die:
            yield Claim(die, COURSE, ("opener",), sides=None)
        case events.Recharged(team, die):
            yield Claim(die, team, ("recharge",), RECHARGE_DIE)
        case events.LuckGained(runner, _, die) if die:
            yield Claim(die, runner, ("luck",), LUCK_RESET_DIE)
        case events.Attacked(runner, zone, roll, _, damage):
            yield from _roll(roll, runner, "attack")
            yield from (
                Claim(die, runner, ("damage",), zone.damage.sides) for die in (damage.dice if damage else ())
            )
        case events.Struck(strike, damage) if damage:
            yield from (Claim(die, strike.runner, ("strike-damage",), sides=None) for die in damage.dice)
        case events.ObstacleChanged(die=die) if die:
            yield Claim(die, COURSE, ("obstacle",), len(tables.OBSTACLES))
        case events.TableRolled(table, die):
            yield Claim(die, COURSE, (table,), _TABLE_SIDES.get(table, 0))
        case events.Sneaked(caster, roll):
            yield from _roll(roll, caster, "sleight")
        case events.BoutFought(_, gladiators, rolls):
            for gladiator, roll in zip(gladiators, rolls, strict=False):
                yield from _roll(roll, gladiator, "pit")


def _attempt(attempt: Attempt) -> Iterator[Claim]:
    return _roll(attempt.roll, attempt.runner, "check" if attempt.purpose == "strike" else attempt.purpose)


def _roll(roll: Roll, runner: str, purpose: str) -> Iterator[Claim]:
    either = (purpose, roll.edge) if roll.edge else (purpose,)
    yield Claim(roll.die, runner, ("reroll",) if roll.rerolled else either)
    yield from (Claim(die, runner, either) for die in (roll.unused, roll.rerolled) if die)
    for die, added in ((roll.bonus, "bonus"), (roll.inspiration, "inspiration")):
        if die:
            yield Claim(die, runner, (added,), sides=None)
