"""What Push and Pass mean for the runner who has to choose."""

from functools import lru_cache

from bot.board.text import signed
from bot.board.view import Stakes
from bot.games.footrace import words
from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.moves import PASS, PUSH, yards_moved
from engine.footrace.state import OnFoot, Runner

PUSHING = f"Push: half as far again, but {signed(-rule.PUSH_COST)} on every roll from now on."


def stakes(race: OnFoot, runner: Runner, situation: str) -> Stakes:
    net = runner.athlete.move_bonus + race.tailwind - runner.penalty
    steady = _mean_move(net, False, runner.winded, race.jog)
    checks = _checks(race, runner, net)
    if race.why_no_push(runner):
        return Stakes(situation, (), (f"No push this turn: about {steady} yd.", checks))
    pushed = _mean_move(net - rule.PUSH_COST, True, False, race.jog)
    return Stakes(situation, (PUSHING,), (f"Push about {pushed} yd, Pass about {steady} yd.", checks))


def _checks(race: OnFoot, runner: Runner, net: int) -> str:
    """The turn's rolls with all their modifiers added up, and any hurdle within reach."""
    athlete, bonus = runner.athlete, race.tailwind - runner.penalty
    endurance = f"Endurance {signed(athlete.endurance + bonus)} vs DC {rule.ENDURANCE_DC}"
    text = f"In all, Athletics {signed(net)}, then {endurance} or tire."
    reach = yards_moved(net + D20, PUSH.stride, winded=False, jog=race.jog)
    ahead = race.hurdles_ahead(runner)
    if ahead and (gap := ahead[0].yard - runner.distance) < reach:
        hurdle = ahead[0]
        check = words.check(hurdle.skill, athlete.rolls_with(hurdle.skill))
        modifier = signed(athlete.modifier(hurdle.skill) + bonus)
        where = f"in {gap} yd" if gap else "right here"
        text += f" {hurdle.label} {where}: {check} {modifier} vs {words.difficulty(hurdle)} or trip."
    return text


@lru_cache(maxsize=256)
def _mean_move(net: int, pushing: bool, winded: bool, jog: int) -> int:
    faces = range(1, D20 + 1)
    return round(
        sum(
            yards_moved(face + net, (PUSH if pushing else PASS).stride, winded=winded, jog=jog)
            for face in faces
        )
        / D20
    )
