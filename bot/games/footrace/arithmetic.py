"""The small print under a turn: its rolls, with a word for every number."""

from bot.board.text import Names, dotted, number, signed, working
from bot.games.footrace import words
from engine.footrace import arithmetic as rule
from engine.footrace.athletes import Athlete
from engine.footrace.events import Jump, Ran, Roll
from engine.footrace.moves import MOVES, PASS, yards_moved
from engine.footrace.state import OnFoot
from engine.skills import skill_name


def of_turn(ran: Ran, race: OnFoot, names: Names, *, in_full: bool) -> str:
    """Every roll of a turn. Unless `in_full`, only the move and a trip have their sums written out,
    and Endurance is told only when it fails.
    """
    runner = race.runner(ran.runner)
    athlete, move = runner.athlete, MOVES[ran.choice]
    label = runner.trick_label if move.is_trick else "Move" if move == PASS else move.name
    gamble = ran.gamble and f"d20 {ran.gamble} vs {move.needs} {_mark(ran.stride == move.stride)}, then "
    parts = (
        f"{label}: {gamble or ''}{_move(ran, athlete, race.jog)}",
        ran.friend and f"{ran.given} yd of it for {names[ran.friend]}",
        _endurance(ran.endurance, athlete, in_full=in_full),
        *(_jump(jump, athlete, in_full=in_full) for jump in ran.jumps),
    )
    return dotted(parts)


def _move(ran: Ran, athlete: Athlete, jog: int) -> str:
    total, stride = ran.move.total, ran.stride
    winded = ran.was_winded and not MOVES[ran.choice].rests
    unaided: int = yards_moved(total, stride._replace(extra=0), winded=winded, jog=0)
    factors = [f"×{stride.halves / 2:g}"] * (stride.halves != PASS.stride.halves)
    factors += ["halved (winded)"] if winded else ["halved"] * stride.halved
    text = _sum(ran.move, skill_name(athlete.move_skill), athlete)
    if total < 0:
        text += ", so 0"
    elif factors:
        text += f", {', '.join(factors)} = {unaided}"
    text += " yd" + f", raised to the jog of {jog} yd" * (jog > unaided)
    return text + f", and {stride.extra} more = {ran.yards} yd" * bool(stride.extra)


def _endurance(roll: Roll, athlete: Athlete, *, in_full: bool) -> str:
    tires, winded = bool(rule.tires(roll.total)), bool(rule.is_winded(roll.total))
    if not (in_full or tires):
        return ""
    rolled = _sum(roll, "Endurance", athlete) if in_full else f"Endurance {number(roll.total)}"
    cost = f" {signed(-rule.TIRING_COST)} tired" + ", winded" * winded if tires else ""
    return f"{rolled} vs DC {rule.ENDURANCE_DC} {_mark(not tires)}{cost}"


def _jump(jump: Jump, athlete: Athlete, *, in_full: bool) -> str:
    each = jump.hurdle
    check = words.check(jump.skill or each.skill, jump.instead, by_mount=jump.by_mount)
    against = f"vs {words.difficulty(each)} {_mark(not jump.tripped)}"
    if in_full:
        return f"{each.label} at {each.yard} yd: {_sum(jump.roll, check, athlete)} {against}"
    rolled = _sum(jump.roll, check, athlete) if jump.tripped else f"{check} {number(jump.roll.total)}"
    return f"{rolled} {against}"


def _sum(roll: Roll, skill: str, athlete: Athlete) -> str:
    level = min(roll.penalty, athlete.starting_penalty)
    others = (
        (roll.speed_bonus, "speed"),
        (roll.tailwind, "tailwind"),
        (-level, "level"),
        (level - roll.penalty, "tired"),
    )
    die = f"d20 {roll.die}" if roll.die else f"a sure {roll.face}"
    terms = ((roll.modifier, skill), *(term for term in others if term[0]))
    return f"{working(die, *terms)} = {number(roll.total)}"


def _mark(passed: bool) -> str:
    return "✓" if passed else "✗"
