"""A foot race's hurdles, mounts and runners in plain text."""

from bot.board.text import dotted, listed, signed, with_article
from engine import creatures
from engine.characters import USUAL_FEET, speed_text
from engine.footrace.athletes import Athlete
from engine.footrace.decks import Card, card
from engine.footrace.state import Hurdle, OnFoot, Runner
from engine.input.speeds import FEET_PER_SQUARE
from engine.skills import UNTRAINED, skill_name

TRICK_MARK = "✨"


def difficulty(hurdle: Hurdle, *, secrets: bool = False) -> str:
    return "secret DC" + f" {hurdle.dc}" * secrets if hurdle.secret_dc else f"DC {hurdle.dc}"


def hurdle(each: Hurdle, *, secrets: bool = False) -> str:
    checks = listed(map(skill_name, each.skills), "or")
    terms = f"{checks}, {difficulty(each, secrets=secrets)}{', hidden' * each.hidden}"
    return f"{each.label} at {each.yard} yd ({terms})"


def card_of(each: Hurdle) -> Card | None:
    """The card whose lines suit a hurdle: the one that it was dealt from, unless the GM changed it."""
    dealt = card(each.card) if each.card else None
    return dealt if dealt and (dealt.name, dealt.skills) == (each.name, each.skills) else None


def the(each: Hurdle) -> str:
    """A hurdle's name for the middle of a sentence. Only the GM's own names keep their capital."""
    if card_of(each):
        return f"the {each.name.lower()}"
    return with_article(each.name or ("hurdle" if each.skills == ("acrobatics",) else "obstacle"))


def the_mount(mount: Athlete) -> str:
    """A mount's name for the middle of a sentence: the riding horse, but Bramble."""
    return f"the {mount.name.lower()}" if creatures.creature(mount.name) else mount.name


def check(skill: str, rolled_with: str, *, by_mount: bool = False) -> str:
    """A hurdle's check, and what stands in for it if the runner lacks that number."""
    whose = "mount's " * by_mount
    if rolled_with in ("", skill):
        return whose + skill_name(skill)
    if rolled_with == UNTRAINED:
        return f"{whose}{skill_name(skill)} (untrained)"
    return f"{whose}{skill_name(rolled_with)} (for {skill_name(skill)})"


def introduction(runner: Runner) -> str:
    """What even a full lobby says of a runner: their trick and their mount."""
    mount = runner.athlete.mount
    parts = (runner.trick and f"{TRICK_MARK} {runner.trick_label}", mount and f"on {the_mount(mount)}")
    return ", ".join(part for part in parts if part)


def numbers(race: OnFoot, runner: Runner) -> str:
    """A runner's numbers, as far as this course asks for them."""
    athlete = runner.athlete
    mover = athlete.mover
    has_hurdles = any(each.skills == ("acrobatics",) for each in race.hurdles)
    parts = (
        f"{skill_name(athlete.move_skill)} {signed(athlete.move_modifier)}",
        f"Endurance {signed(mover.endurance)}",
        (has_hurdles or not mover.sheet_5e) and f"Acrobatics {signed(mover.acrobatics)}",
        _speed(mover),
        athlete.starting_penalty and f"{signed(-athlete.starting_penalty)} for level {athlete.level}",
    )
    return dotted(parts)


def _speed(athlete: Athlete) -> str:
    """Empty for the speed that nearly every 5e character has, if their sheet gave it."""
    sheet = athlete.character
    text = (
        speed_text(sheet) if sheet.speed == athlete.speed else f"speed {athlete.speed * FEET_PER_SQUARE} ft"
    )
    return "" if text == f"speed {USUAL_FEET} ft" else text
