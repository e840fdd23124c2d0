"""A foot race's hurdles, rolls and runners in plain text."""

from bot.board.text import dotted, number, signed, working
from engine.characters import speed_text
from engine.footrace import arithmetic as rule
from engine.footrace.athletes import Athlete
from engine.footrace.events import Jump, Ran, Roll
from engine.footrace.moves import yards_moved
from engine.footrace.state import Hurdle, Runner
from engine.input.speeds import FEET_PER_SQUARE
from engine.skills import UNTRAINED, skill_name


def difficulty(hurdle: Hurdle, *, secrets: bool = False) -> str:
    return "secret DC" + f" {hurdle.dc}" * secrets if hurdle.secret_dc else f"DC {hurdle.dc}"


def hurdle(each: Hurdle, *, secrets: bool = False) -> str:
    terms = f"{skill_name(each.skill)}, {difficulty(each, secrets=secrets)}{', hidden' * each.hidden}"
    return f"{each.label} at {each.yard} yd ({terms})"


def check(skill: str, rolled_with: str) -> str:
    """A hurdle's check, and what stands in for it if the runner lacks that number."""
    if rolled_with in ("", skill):
        return skill_name(skill)
    if rolled_with == UNTRAINED:
        return f"{skill_name(skill)} (untrained)"
    return f"{skill_name(rolled_with)} (for {skill_name(skill)})"


def numbers(runner: Runner) -> str:
    athlete = runner.athlete
    sheet = athlete.character
    speed = (
        speed_text(sheet) if sheet.speed == athlete.speed else f"speed {athlete.speed * FEET_PER_SQUARE} ft"
    )
    parts = (
        runner.head_start and f"{runner.head_start} yd head start",
        f"Athletics {signed(athlete.athletics)}",
        f"Endurance {signed(athlete.endurance)}",
        f"Acrobatics {signed(athlete.acrobatics)}",
        speed,
        athlete.starting_penalty and f"{signed(-athlete.starting_penalty)} for level {athlete.level}",
    )
    return dotted(parts)


def extras(athlete: Athlete, penalty: int, tailwind: int, speed_bonus: int = 0) -> list[tuple[int, str]]:
    """What is added to a roll besides the skill, each with its word."""
    level = min(penalty, athlete.starting_penalty)
    terms = ((speed_bonus, "speed"), (tailwind, "tailwind"), (-level, "level"), (level - penalty, "tired"))
    return [term for term in terms if term[0]]


def arithmetic(ran: Ran, athlete: Athlete, jog: int) -> str:
    """Every roll of a turn."""
    total = ran.move.total
    move = f"{'Push' if ran.pushed else 'Move'}: {_sum(ran.move, 'Athletics', athlete)}"
    unaided = yards_moved(total, ran.stride, winded=ran.was_winded, jog=0)
    if total < 0:
        move += ", so 0"
    elif ran.pushed or ran.was_winded:
        move += f", {'×1.5' if ran.pushed else 'halved (winded)'} = {unaided}"
    move += " yd" + f", raised to the jog of {jog} yd" * (ran.yards > unaided)
    stamina = "✓"
    if rule.tires(ran.endurance.total):
        stamina = f"✗ {signed(-rule.TIRING_COST)} tired" + ", winded" * rule.is_winded(ran.endurance.total)
    endurance = f"{_sum(ran.endurance, 'Endurance', athlete)} vs DC {rule.ENDURANCE_DC} {stamina}"
    return dotted([move, endurance, *(_jump(jump, athlete) for jump in ran.jumps)])


def _sum(roll: Roll, skill: str, athlete: Athlete) -> str:
    others = extras(athlete, roll.penalty, roll.tailwind, roll.speed_bonus)
    return f"{working(f'd20 {roll.die}', (roll.modifier, skill), *others)} = {number(roll.total)}"


def _jump(jump: Jump, athlete: Athlete) -> str:
    each = jump.hurdle
    rolled = _sum(jump.roll, check(each.skill, jump.instead), athlete)
    return f"{each.label} at {each.yard} yd: {rolled} vs {difficulty(each)} {'✗' if jump.tripped else '✓'}"
