"""A relay's events as sentences."""

from bot.board.text import listed, number, signed, working
from bot.board.view import Names
from bot.games.relay import words
from engine.events import Event
from engine.relay import arithmetic as rule
from engine.relay import events
from engine.relay.labels import OBSTACLE_LABELS, RIBBON_SEARCH, TRACK_LABELS
from engine.relay.state import Attempt, Roll, Spell

# A short record leaves these out, as what follows them says enough.
_DETAILS = (events.Hesitated, events.Recharged, events.Called, events.LuckGained, events.BoutFought)


def narrate(event: Event, names: Names, *, brief: bool) -> list[str]:
    if brief and (isinstance(event, _DETAILS) or _is_routine_initiative(event)):
        return []
    line = _running(event, names, brief) or _fighting(event, names, brief)
    line = line or _support(event, names) or _course(event, names)
    if line is None:
        raise TypeError(event)
    return [line]


def _is_routine_initiative(event: Event) -> bool:
    return isinstance(event, events.InitiativeRolled) and not event.false_start


def as_it_stands(attempt: Attempt) -> str:
    """A roll, and its row of the table."""
    match attempt.purpose:
        case "check":
            result = f"{attempt.outcome} Progress" if attempt.outcome else "a failure"
        case "exchange":
            result = "a drop" if attempt.outcome == rule.DROPPED else f"a start of {signed(attempt.outcome)}"
        case "save":
            result = "saved" if attempt.outcome else "a failure"
        case "strike":
            result = "a hit" if attempt.outcome else "a miss"
    return f"{words.roll(attempt.roll, attempt.dc)}, {result}"


def _occasion(attempt: Attempt) -> str:
    if attempt.obstacle:
        return f", {attempt.obstacle.name}" + f" (setback {attempt.obstacle.setback})" * bool(
            attempt.obstacle.setback
        )
    return {"exchange": ", the exchange", "save": ", the tube", "strike": " strikes"}[attempt.purpose]


def spell(each: Spell, names: Names) -> str:
    circle = f"circle {each.circle}" if each.circle else "cantrip"
    cost = f", {each.cost} charges" if each.cost else ""
    return f"{names[each.caster]}'s {each.name} ({circle}{cost}) on {names[each.target]}"


def _shown(roll: Roll, dc: int | None, brief: bool) -> str:
    return "" if brief else f": {words.roll(roll, dc)}"


def _natural(roll: Roll) -> str:
    return f" natural {roll.die.result}" if roll.die.result in (1, 20) else ""


def _running(event: Event, names: Names, brief: bool) -> str | None:
    match event:
        case events.InitiativeRolled(_, runner, roll, false_start):
            jumped = " ✗ false start, −1" * false_start
            return f"↳ Initiative, {names[runner]}{_shown(roll, None, brief)}{jumped}"
        case events.Called(team, by, die):
            caller = f"{names[by]} calls" if by else f"The die ({die}) calls"
            return f"{caller} {names[team]} next."
        case events.Hesitated(attempt):
            return f"{names[attempt.runner]}{_occasion(attempt)}: {as_it_stands(attempt)} so far."
        case events.Carried():
            return _carried(event, names, brief)
        case events.Exchanged(_, passer, receiver, None):
            return f"🤝 {names[passer]} hands {names[receiver]} the baton, standing."
        case events.Exchanged(_, passer, receiver, Attempt() as attempt):
            result = {rule.DROPPED: "✗ dropped", -1: "✗ fumbled"}.get(attempt.outcome, "✓")
            rolled = _shown(attempt.roll, attempt.dc, brief) + _natural(attempt.roll)
            return f"🤝 {names[passer]} to {names[receiver]}, running{rolled} {result}"
        case events.LegBegan(_, runner, leg, progress):
            return f"↳ {names[runner]} starts leg {leg + 1} at {number(progress)}."
        case events.Disqualified(team):
            return f"🚫 The judges disqualify {names[team]}."
        case events.TubeSaved(attempt, prone):
            result = "✓" if attempt.outcome else "✗ prone" if prone else "✗ no worse off"
            return f"💥 The tube, {names[attempt.runner]}{_shown(attempt.roll, attempt.dc, brief)} {result}"
        case events.Recharged(_, die, charges):
            return f"↳ The wand regains {die} + 1 and holds {charges}."
        case events.LuckGained(runner, luck, die):
            change = "overflows, and a d4 resets it to" if die else "rises to"
            return f"↳ {names[runner]}'s Luck {change} {luck}."
    return None


def _carried(event: events.Carried, names: Names, brief: bool) -> str:
    attempt = event.attempt
    assert attempt.obstacle is not None
    result = f"✓ {signed(event.gained)}{' (prone: half)' * event.prone}" if attempt.outcome else "✗"
    if event.gained < 0:
        result += f" setback {signed(event.gained)}"
    if attempt.outcome and attempt.obstacle.key == RIBBON_SEARCH:
        result += ", found"
    rolled = _shown(attempt.roll, attempt.dc, brief) + _natural(attempt.roll)
    return f"{names[attempt.runner]}, {attempt.obstacle.name}{rolled} {result} → {number(event.progress)}"


def _fighting(event: Event, names: Names, brief: bool) -> str | None:
    match event:
        case events.Attacked(runner, zone, roll, ac, damage):
            attacker = "🏹 A missile at" if zone.kind == "missile" else "👊 A brawler swings at"
            return (
                f"{attacker} {names[runner]}{_shown(roll, ac, brief)}, {_blow(bool(damage), damage, brief)}"
            )
        case events.Struck(attempt, damage):
            blow = f"{_shown(attempt.roll, attempt.dc, brief)}, {_blow(bool(attempt.outcome), damage, brief)}"
            return f"👊 {names[attempt.runner]} strikes at {names[attempt.target or '']}{blow}"
        case events.Relieved(_, runner, cost):
            return f"↳ {names[runner]} takes up the baton{f', at a cost of {cost} Progress' * bool(cost)}."
        case events.PitOpened(pit):
            return f"⚔️ A fighting pit opens. The windfall: {words.effect(pit.windfall)}."
        case events.PitEntered(_, gladiator, team):
            return f"⚔️ {names[gladiator]} steps into the pit for {names[team]}."
        case events.BoutFought(_, gladiators, rolls, winner):
            sides = "; ".join(f"{names[g]} {words.roll(r)}" for g, r in zip(gladiators, rolls, strict=True))
            return f"⚔️ {sides}. {f'{names[winner]} takes the bout.' if winner else 'A tie.'}"
        case events.PitClosed(_, winner):
            return f"⚔️ {names[winner]} wins in the pit." if winner else "The GM closes a pit."
    return None


def _blow(hit: bool, damage: events.Damage | None, brief: bool) -> str:
    if damage is None:
        return "a hit that does no harm" if hit else "a miss"
    terms = [die.result for die in damage.dice] + [damage.bonus] * bool(damage.bonus)
    total = f"{working(*terms)} = {damage.total}" if len(terms) > 1 and not brief else damage.total
    return f"a hit for {total}, {f'{damage.hp} hp left' if damage.hp else 'down'}"


def _support(event: Event, names: Names) -> str | None:
    match event:
        case events.Cheered(bard, runner, sides):
            return f"🎵 {names[bard]} cheers {names[runner]} on: a d{sides} of inspiration."
        case events.SpellDeclared(declared):
            return f"✨ Declared: {spell(declared, names)}."
        case events.SpellRuled(declared, approved):
            return f"✨ The GM {'approves' if approved else 'turns down'} {spell(declared, names)}."
        case events.Sneaked(caster, roll, dc, caught):
            return f"↳ {names[caster]}: {words.roll(roll, dc)} {'✗ caught' if caught else '✓ unseen'}"
        case events.Affected(team, runner, effect):
            return (
                f"↳ {names[team if effect.kind in ('progress', 'skip') else runner]}: {words.effect(effect)}."
            )
        case events.ObstacleSkipped(team, obstacle):
            return f"↳ {obstacle.name} is behind {names[team]}, with no roll."
    return None


def _course(event: Event, names: Names) -> str | None:
    match event:
        case events.ObstacleChanged(obstacle, leg, teams, cleared, die):
            where = listed(names[team] for team in teams) if leg is None else f"leg {leg + 1}"
            if cleared:
                return f"The GM clears {obstacle.name} from {'the path of ' * (leg is None)}{where}."
            rolled = f" (rolled {die} on a d{die.sides})" if die else ""
            verb = "Dropped on" if leg is None else "Added to"
            return f"🚧 {verb} {where}{rolled}. {words.obstacle(obstacle)}."
        case events.ZoneChanged(leg, zone, cleared):
            return f"The GM {'clears' if cleared else 'sets'} a {words.zone(zone)} on leg {leg + 1}."
        case events.TableRolled(table, die, result, leg):
            where = "" if leg is None else f", leg {leg + 1}"
            row = (OBSTACLE_LABELS | TRACK_LABELS).get(str(result), result)
            return f"🎲 {table.capitalize()}{where}: {die} on a d{die.sides}, {row}."
        case events.LegEdited(leg, _, new):
            return f"The GM changes a leg. {words.leg(leg, new)}."
        case events.LinedUp(team, runners):
            return f"The running order of {names[team]}: {', '.join(names[runner] for runner in runners)}."
    return None
