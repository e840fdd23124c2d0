"""A relay's events as sentences, each with its arithmetic."""

from itertools import takewhile

from bot.board.text import Names, capitalised, counted, dotted, listed, number, signed, working
from bot.board.view import Line, Weight
from bot.games.relay import commentary, words
from bot.records.story import StoryEntry
from engine.actions import COURSE
from engine.events import Adjusted, Event, Finished, Ruled
from engine.relay import arithmetic as rule
from engine.relay import events
from engine.relay.effects import ON_A_TEAM
from engine.relay.labels import OBSTACLE_LABELS, TRACK_LABELS
from engine.relay.progress import shifted
from engine.relay.state import Attempt, Relay

_TABLES = {"legs": "Number of legs", "track": "Track", "obstacle": "Obstacle", "obstacles": "Obstacles"}


def narrate(event: Event, entry: StoryEntry, names: Names) -> Line | None:
    return (
        _running(event, entry, names)
        or _order(event, names)
        or _fighting(event, names)
        or _support(event, entry, names)
        or _course(event, names)
    )


def as_it_stands(attempt: Attempt, gained: int | None) -> str:
    """What a roll comes to if nothing is spent on it."""
    match attempt.purpose:
        case "check" if attempt.outcome:
            return "a success" if gained is None else f"a success, for {gained} Progress"
        case "check":
            return f"a failure, and {signed(gained)} Progress" if gained else "a failure"
        case "exchange":
            return "a drop" if attempt.outcome == rule.DROPPED else f"a start of {signed(attempt.outcome)}"
        case "save":
            return "a save" if attempt.outcome else "a failed save"
    return "a hit" if attempt.outcome else "a miss"


def _running(event: Event, entry: StoryEntry, names: Names) -> Line | None:
    race = entry.after
    assert isinstance(race, Relay)
    match event:
        case events.Carried(attempt):
            sentence, weight = commentary.check(event, entry, names)
            description = attempt.obstacle.description if attempt.obstacle else ""
            return Line(sentence, _check(event, race), names[attempt.runner], description, weight=weight)
        case Finished(team) if any(
            isinstance(e, events.Carried) and e.attempt.team == team for e in entry.events
        ):
            return Line()  # the check's own sentence has said so
        case events.Hesitated(attempt, gained):
            name, rolled_for = names[attempt.runner], words.rolled_for(race, attempt, names)
            sentence = f"{name} rolls for {rolled_for}: {as_it_stands(attempt, gained)}, so far."
            return Line(sentence, words.attempt(attempt), name)
        case events.Exchanged(team, _, receiver, attempt):
            rolled = attempt and f"Running: {words.attempt(attempt)} {'✓' if attempt.outcome > 0 else '✗'}"
            began = (_start(e) for e in entry.events if isinstance(e, events.LegBegan) and e.team == team)
            weight = Weight.NEWS if attempt and attempt.outcome < 0 else Weight.USUAL
            sentence = commentary.exchange(event, entry, names)
            return Line(sentence, dotted([rolled, *began]), names[receiver], weight=weight)
        case events.LegBegan(team) if any(
            isinstance(e, events.Exchanged) and e.team == team for e in entry.events
        ):
            return Line()
        case events.LegBegan(_, runner):
            return Line(working=f"{_start(event)}, with {names[runner]} holding the baton")
        case events.Disqualified(team):
            return Line(f"🚫 The judges disqualify {names[team]}.", weight=Weight.VITAL)
        case events.TubeSaved(attempt, prone):
            fate = "knocks {} prone" if prone else "leaves {} standing" if attempt.outcome else "rattles {}"
            rolled = f"{words.attempt(attempt)} {'✓' if attempt.outcome else '✗'}"
            sentence = f"💥 The tube's blast {fate.format(names[attempt.runner])}."
            return Line(sentence, rolled, weight=Weight.NEWS if prone else Weight.MINOR)
        case events.Recharged(_, die, charges):
            return Line(
                working=f"The wand regains d{die.sides} {die} + 1, and holds {counted(charges, 'charge')}"
            )
        case events.LuckGained(runner, luck, die):
            change = "overflows, and a d4 resets it to" if die else "rises to"
            return Line(working=f"Luck for {names[runner]} {change} {luck}")
    return None


def _start(began: events.LegBegan) -> str:
    return f"Leg {began.leg + 1} starts at {number(began.progress)} Progress"


def _check(event: events.Carried, race: Relay) -> str:
    attempt, obstacle = event.attempt, event.attempt.obstacle
    assert obstacle is not None
    met = words.met(obstacle, race.legs[event.leg])
    if not attempt.outcome:
        result = "✗" + f" setback {signed(event.gained)} Progress" * bool(event.gained)
    elif steps := ["doubled"] * attempt.pushed + ["halved (prone)"] * event.prone:
        result = f"✓ {attempt.outcome}, {' and '.join(steps)} = {event.gained} Progress"
    else:
        result = f"✓ {event.gained} Progress"
    return f"{met}{', Push' * attempt.pushed}: {words.attempt(attempt)} {result}"


def _order(event: Event, names: Names) -> Line | None:
    match event:
        case events.InitiativeRolled(_, runner, roll, false_start):
            rolled = f"Initiative for {names[runner]}: {words.roll(roll, 'initiative')}"
            if false_start:
                jumped = (
                    f"{names[runner]} jumps the start, and begins at {signed(rule.FALSE_START)} Progress."
                )
                return Line(jumped, rolled, names[runner])
            return Line(working=rolled, log_only=True)
        case events.Called(team, by, die):
            return Line(
                f"{names[by] if by else f'The die ({die})'} calls {names[team]} next.", weight=Weight.MINOR
            )
        case events.LinedUp(team, runners):
            return Line(f"The running order of {names[team]}: {', '.join(names[each] for each in runners)}.")
    return None


def _fighting(event: Event, names: Names) -> Line | None:
    match event:
        case events.Attacked(runner, zone, roll, ac, damage):
            attacker = "🏹 A missile" if zone.kind == "missile" else "👊 A brawler"
            rolled = f"{words.roll(roll, 'to hit')} vs AC {ac}"
            return _blow(attacker, names[runner], rolled, bool(damage), damage)
        case events.Struck(attempt, damage):
            attacker, victim = f"👊 {names[attempt.runner]}", names[attempt.target or ""]
            return _blow(attacker, victim, words.attempt(attempt), bool(attempt.outcome), damage)
        case events.Relieved(_, runner, cost):
            price = f", at a cost of {cost} Progress" * bool(cost)
            return Line(f"{names[runner]} takes up the baton{price}.", who=names[runner], weight=Weight.VITAL)
        case events.PitOpened(pit):
            return Line(f"⚔️ A fighting pit opens. The prize: {words.effect(pit.windfall)}.")
        case events.PitEntered(_, gladiator, team):
            return Line(f"⚔️ {names[gladiator]} steps into the pit for {names[team]}.")
        case events.BoutFought(_, gladiators, rolls, winner):
            sides = dotted(f"{names[g]}: {words.roll(r)}" for g, r in zip(gladiators, rolls, strict=True))
            return Line(f"⚔️ {names[winner]} takes a bout." if winner else "⚔️ A bout ends in a tie.", sides)
        case events.PitClosed(_, winner):
            return Line(f"⚔️ {names[winner]} wins in the pit." if winner else "The GM closes a pit.")
    return None


def _blow(attacker: str, victim: str, rolled: str, hit: bool, damage: events.Damage | None) -> Line:
    if damage is None:
        return Line(
            f"{attacker} hits {victim}, but does no harm." if hit else f"{attacker} misses {victim}.", rolled
        )
    dice = " + ".join(f"d{die.sides} {die}" for die in damage.dice)
    terms = working(dice, *[(damage.bonus, "bonus")] * bool(damage.bonus)) if dice else ""
    harm = f"hits {victim}, who has {damage.hp} hp left" if damage.hp else f"knocks {victim} out"
    return Line(f"{attacker} {harm}.", f"{rolled} · {f'{terms} = ' * bool(terms)}{damage.total} damage")


def _support(event: Event, entry: StoryEntry, names: Names) -> Line | None:
    match event:
        case events.Cheered(bard, runner, sides):
            return Line(f"🎵 {names[bard]} cheers {names[runner]} on, with a d{sides} of inspiration.")
        case events.SpellDeclared(spell):  # the board lists those that wait, so a recast adds no line
            return Line(f"✨ Declared: {words.spell(spell, names)}.", log_only=True)
        case Ruled(answers=int(), words="", checks=()):
            return Line()  # the spell's own line says all that there is to say
        case events.SpellRuled(spell, approved):
            verdict = "approves" if approved else "turns down"
            return Line(f"✨ The GM {verdict} {words.spell(spell, names)}.", weight=Weight.VITAL)
        case events.Sneaked(caster, roll, dc, caught):
            seen = "catch" if caught else "fail to notice"
            return Line(f"The judges {seen} {names[caster]} casting.", f"{words.roll(roll)} vs DC {dc}")
        case events.Affected(team, _, effect) if effect.kind == "progress":
            return Line(f"For {names[team]}: {_progress_given(event, entry)}.", weight=Weight.NEWS)
        case events.Affected(team, runner, effect):
            target = names[team if effect.kind in ON_A_TEAM else runner]
            return Line(f"For {target}: {words.effect(effect)}.", weight=Weight.NEWS)
        case events.ObstacleSkipped(team, obstacle):
            return Line(f"{obstacle.name} is behind {names[team]}, with no roll.")
    return None


def _progress_given(event: events.Affected, entry: StoryEntry) -> str:
    """What an effect on Progress came to, as none is kept beyond the end of a leg."""
    race = entry.before
    assert isinstance(race, Relay)
    team = race.team(event.team)
    for earlier in takewhile(lambda each: each is not event, entry.events):
        if isinstance(earlier, events.Affected) and (earlier.team, earlier.effect.kind) == (
            team.id,
            "progress",
        ):
            team = shifted(race, team, earlier.effect.amount)
    if race.at_line(team):
        return f"{words.effect(event.effect)} towards their start on the next leg"
    return f"{signed(shifted(race, team, event.effect.amount).progress - team.progress)} Progress"


def _course(event: Event, names: Names) -> Line | None:
    match event:
        case events.ObstacleChanged(obstacle, leg, teams, cleared, die):
            where = (
                f"the path of {listed(names[team] for team in teams)}" if leg is None else f"leg {leg + 1}"
            )
            if cleared:
                return Line(f"The GM clears an obstacle from {where}: {obstacle.name}.")
            sentence = f"🚧 New {'in' if leg is None else 'on'} {where}: {words.obstacle(obstacle)}."
            return Line(
                sentence,
                f"Rolled on the obstacle table: d{die.sides} {die}" if die else "",
                description=obstacle.description,
            )
        case events.ZoneChanged(leg, zone, cleared):
            return Line(f"The GM {'clears' if cleared else 'sets'} a {words.zone(zone)} on leg {leg + 1}.")
        case events.TableRolled(table, die, result, leg):
            name = (
                words.SETTINGS[table][0]
                if table in words.SETTINGS
                else _TABLES.get(table, capitalised(table))
            )
            row = (OBSTACLE_LABELS | TRACK_LABELS).get(str(result)) or words.value(table, result)
            return Line(f"🎲 {name}{'' if leg is None else f', leg {leg + 1}'}: {row} (d{die.sides} {die}).")
        case events.LegEdited(leg, _, new):
            return Line(f"The GM changes a leg. {words.leg(leg, new)}.")
        case Adjusted(target, "advantage" | "disadvantage" as edge, _, now):
            change = f"gives {names[target]} {edge}" if now else f"takes {edge} away from {names[target]}"
            return Line(f"The GM {change}{' on the next check' * bool(now)}.")
        case Adjusted(target, "prone", _, now):
            return Line(f"The GM {f'knocks {names[target]} prone' if now else f'stands {names[target]} up'}.")
        case Adjusted(_, "name", old, new):
            return Line(f"{old} will now be known as {new}.")
        case Adjusted(target, "side", _, new):
            return Line(
                f"The GM puts {names[target]} on the {'rivals' if new == 'rival' else 'players'}' side."
            )
        case Adjusted(target, setting, _, new) if target == COURSE and (
            setting in words.SETTINGS or setting == "legs"
        ):
            return Line(f"The GM sets the {words.label(setting)}: {words.value(setting, new)}.")
    return None
