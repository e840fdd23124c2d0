"""What each choice of a turn means for the runner who has to make it, in their own numbers."""

from statistics import fmean

from bot.board.text import dotted, few, percent, signed
from bot.board.view import Stakes
from bot.games.footrace import words
from engine.footrace import arithmetic as rule
from engine.footrace.moves import PASS, PUSH, Move, Stride
from engine.footrace.places import reach
from engine.footrace.state import OnFoot, Runner

MANY_LINES = 3  # with these, a phone has no room for the rolls that every turn has
PUSH_COST = signed(-rule.PUSH_COST)


def stakes(race: OnFoot, runner: Runner, situation: str, extra: tuple[str, str] | None = None) -> Stakes:
    """`extra` is the stakes of a choice that a game adds to these, in full and in brief."""
    moves = race.open_moves(runner)
    steady = _about(race, runner, PASS, PASS.stride)
    push = "No push this turn."
    if PUSH in moves:
        push = f"Push: {_about(race, runner, PUSH, PUSH.stride)}, but {PUSH_COST} on every roll from now on."
    numbers = [f"Pass: {steady}. {push}"]
    numbers += [_trick(race, runner, move) for move in moves if move.is_trick]
    brief = [_in_brief(race, runner, move) for move in moves if not move.helps]
    if extra:
        numbers.append(extra[0])
        brief.append(extra[1])
    numbers += _next_hurdle(race, runner)
    if len(numbers) < MANY_LINES and not extra:
        numbers.append(_rolls(race, runner))
    return Stakes(situation, numbers=numbers, brief=dotted(brief))


def _about(race: OnFoot, runner: Runner, move: Move, stride: Stride) -> str:
    yards = reach(race, runner, move, stride)
    return f"{'~' if len(yards) > 1 else 'a sure '}{round(fmean(yards))} yd"


def _in_brief(race: OnFoot, runner: Runner, move: Move) -> str:
    strides = (move.stride, move.missed) if move.missed else (move.stride,)
    yards = " or ".join(f"~{round(fmean(reach(race, runner, move, stride)))}" for stride in strides)
    remark = {PASS: " yd", PUSH: f" (tires {PUSH_COST})"}.get(move, "")
    return f"{runner.trick_label if move.is_trick else move.name} {yards}{remark}"


def _trick(race: OnFoot, runner: Runner, move: Move) -> str:
    text = _about(race, runner, move, move.stride)
    if move.stride.clears:
        usual = runner.distance + round(fmean(reach(race, runner, move, move.stride)))
        passed = race.hurdles_before(runner, usual)
        text += f", skipping {few(dict.fromkeys(map(words.the, passed)), 2)}" * bool(passed)
    if move.missed:
        chance = next(chance for chance, stride in move.strides() if stride == move.stride)
        text = f"{percent(chance)} for {text}; else {_about(race, runner, move, move.missed)}"
    if move.rests:
        text += (
            f", and sheds your {signed(-runner.strain)}"
            if runner.strain > 0
            else ". No tiredness to shed yet"
        )
    return f"{words.TRICK_MARK} {runner.trick_label}, once: {text}."


def _next_hurdle(race: OnFoot, runner: Runner) -> list[str]:
    """The check that this runner would roll at the next hurdle, if any move could take them past it."""
    rolling = ((move, move.stride) for move in race.open_moves(runner) if not move.stride.clears)
    farthest = runner.distance + max(reach(race, runner, *each)[-1] for each in rolling)
    ahead = race.hurdles_before(runner, farthest)
    if not ahead:
        return []
    hurdle = ahead[0]
    best = runner.athlete.best_check(hurdle.skills)
    check = words.check(best.skill, best.rolled_with, by_mount=best.by_mount)
    modifier = signed(race.hurdle_bonus(runner, hurdle) - runner.penalty)
    where = f"in {gap} yd" if (gap := hurdle.yard - runner.distance) else "right here"
    return [f"{hurdle.label} {where}: {check} {modifier} vs {words.difficulty(hurdle)}, or trip."]


def _rolls(race: OnFoot, runner: Runner) -> str:
    """The rolls of every turn, with all their modifiers added up."""
    move, endurance = (
        each - runner.penalty for each in (race.move_bonus(runner), race.endurance_bonus(runner))
    )
    return f"Move {signed(move)} · Endurance {signed(endurance)} vs DC {rule.ENDURANCE_DC}"
