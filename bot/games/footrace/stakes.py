"""What each choice of a turn means for the runner who has to make it, in their own numbers."""

from collections.abc import Mapping
from statistics import fmean

from bot.board.text import dotted, percent, signed
from bot.board.view import Stakes
from bot.games.footrace import words
from engine.footrace import arithmetic as rule
from engine.footrace.moves import PASS, PUSH, Move
from engine.footrace.places import reach
from engine.footrace.state import Hurdle, OnFoot, Runner

MANY_LINES = 3  # with these, a phone has no room for the rolls that every turn has
PUSH_COST = signed(-rule.PUSH_COST)

Yards = tuple[int, ...]  # for each face of a move's die, least first


def stakes(race: OnFoot, runner: Runner, situation: str, extra: tuple[str, str] | None = None) -> Stakes:
    """`extra` is the stakes of a choice that a game adds to these, in full and in brief.

    Each choice is worded to take one row of a phone.
    """
    reaches = {m: reach(race, runner, m, m.stride) for m in race.open_moves(runner) if not m.helps}
    push = "no push this turn"
    if PUSH in reaches:
        push = f"Push {_about(reaches[PUSH])}, then all rolls {PUSH_COST}"
    numbers = [f"Pass {_about(reaches[PASS])} yd · {push}"]
    numbers += [_trick(race, runner, move, yards) for move, yards in reaches.items() if move.is_trick]
    brief = [_in_brief(race, runner, move, yards) for move, yards in reaches.items()]
    if extra:
        numbers.append(extra[0])
        brief.append(extra[1])
    farthest = runner.distance + max(yards[-1] for move, yards in reaches.items() if not move.stride.clears)
    for hurdle in race.hurdles_before(runner, farthest)[:1]:
        gap = hurdle.yard - runner.distance
        warning = f"{hurdle.label} {f'in {gap} yd' if gap else 'right here'}"
        numbers.append(f"{warning}: {_ways_past(race, runner, hurdle, reaches)}")
        brief.append(warning)
    if len(numbers) < MANY_LINES and not extra:
        numbers.append(_rolls(race, runner))
    return Stakes(situation, numbers=numbers, brief=dotted(brief))


def _about(yards: Yards) -> str:
    return f"{'~' if len(yards) > 1 else 'a sure '}{round(fmean(yards))}"


def _in_brief(race: OnFoot, runner: Runner, move: Move, yards: Yards) -> str:
    missed = f" or {_about(reach(race, runner, move, move.missed))}" if move.missed else ""
    remark = " yd" if move == PASS else f" (tires {PUSH_COST})" * (move == PUSH)
    return f"{runner.trick_label if move.is_trick else move.name} {_about(yards)}{missed}{remark}"


def _trick(race: OnFoot, runner: Runner, move: Move, yards: Yards) -> str:
    text = f"{_about(yards)} yd"
    if move.missed:
        chance = next(chance for chance, stride in move.strides() if stride == move.stride)
        text = f"{text} ({percent(chance)}) or {_about(reach(race, runner, move, move.missed))}"
    if move.rests:
        text += f", sheds {signed(-runner.strain)}" if runner.strain > 0 else ". No tiredness to shed yet"
    return f"{words.TRICK_MARK} {runner.trick_label}, once: {text}."


def _ways_past(race: OnFoot, runner: Runner, hurdle: Hurdle, reaches: Mapping[Move, Yards]) -> str:
    """The check that this runner would roll, and their trick if it would usually spare them that."""
    best = runner.athlete.best_check(hurdle.skills)
    check = words.check(best.skill, best.rolled_with, by_mount=best.by_mount)
    modifier = signed(race.hurdle_bonus(runner, hurdle) - runner.penalty)
    text = f"{check} {modifier} vs {words.difficulty(hurdle)}, or trip."
    for move, yards in reaches.items():
        if move.stride.clears and runner.distance + fmean(yards) > hurdle.yard:
            text += f" {runner.trick_label} {'may skip' if move.missed else 'skips'} it."
    return text


def _rolls(race: OnFoot, runner: Runner) -> str:
    """The rolls of every turn, with all their modifiers added up."""
    move, endurance = (
        each - runner.penalty for each in (race.move_bonus(runner), race.endurance_bonus(runner))
    )
    return f"Move {signed(move)} · Endurance {signed(endurance)} vs DC {rule.ENDURANCE_DC}"
