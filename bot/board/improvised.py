"""Stunts and the GM's rulings in words. Each game tells what their effects did."""

from bot.board.text import Names, dotted, few, number, working
from bot.board.view import Line, Weight
from engine.events import Checked, Ruled, Stunted
from engine.rulings import STUNT_BACK
from engine.skills import skill_name


def stunt(event: Stunted, names: Names) -> Line:
    """The player's words are gone if they have deleted their data."""
    name, said = names[event.check.runner], f": {quotation(event.words)}" if event.words else "."
    outcome = "It works!" if event.check.passed else "It backfires."
    return Line(f"{name} tries a stunt{said} {outcome}", _roll(event.check), name, weight=Weight.VITAL)


def ruling(event: Ruled, names: Names) -> Line:
    parts = [f"The GM rules: {quotation(event.words)}" if event.words else "The GM makes a ruling."]
    for passed, one, several in ((True, "passes", "pass"), (False, "fails", "fail")):
        if who := [names[check.runner] for check in event.checks if check.passed == passed]:
            parts.append(f"{few(who)} {one if len(who) == 1 else several} the check.")
    if event.effect == STUNT_BACK.key:  # no game has an event for it
        failed = {check.runner for check in event.checks if not check.passed}
        if who := [names[runner] for runner in event.runners if runner not in failed]:
            parts.append(f"{few(who)} may try another stunt.")
    rolls = dotted(f"{names[check.runner]}: {_roll(check)}" for check in event.checks)
    return Line(" ".join(parts), rolls, weight=Weight.VITAL)


def quotation(words: str) -> str:
    """Someone's own words, in quotes and ending a sentence."""
    return f"“{words}{'' if words[-1] in '.!?…' else '.'}”"


def _roll(check: Checked) -> str:
    rolled = working(f"d20 {check.die}", (check.modifier, skill_name(check.skill)))
    return f"{rolled} = {number(check.total)} vs DC {check.dc} {'✓' if check.passed else '✗'}"
