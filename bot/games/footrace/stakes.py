"""What Push and Pass mean for the runner who has to choose."""

from functools import lru_cache

from bot.board.text import signed, working
from bot.board.view import Stakes
from bot.games.footrace import words
from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.state import FootRace, Runner

PUSHING = f"Push: half as far again, but {signed(-rule.PUSH_COST)} on every roll from now on."


def stakes(race: FootRace, runner: Runner, situation: str) -> Stakes:
    athlete = runner.athlete
    net = athlete.move_bonus + race.tailwind - runner.penalty
    others = words.extras(athlete, runner.penalty, race.tailwind, athlete.speed_bonus)
    move = working("d20", (athlete.athletics, "Athletics"), *others)
    steady = _mean_move(net, False, runner.winded, race.jog)
    checks = _checks(
        race, runner, reach=rule.yards_moved(net + D20, pushing=True, winded=False, jog=race.jog)
    )
    if race.why_no_push(runner):
        return Stakes(situation, (), (f"No push this turn. About {steady} yd, from {move}.", checks))
    pushed = _mean_move(net - rule.PUSH_COST, True, False, race.jog)
    return Stakes(situation, (PUSHING,), (f"Push about {pushed} yd, Pass about {steady}: {move}.", checks))


def _checks(race: FootRace, runner: Runner, reach: int) -> str:
    """The other rolls that the turn may bring, with all their modifiers added up."""
    athlete, bonus = runner.athlete, race.tailwind - runner.penalty
    text = f"Then Endurance {signed(athlete.endurance + bonus)} vs DC {rule.ENDURANCE_DC}, or tire."
    ahead = race.hurdles_ahead(runner)
    if ahead and (gap := ahead[0].yard - runner.distance) < reach:
        hurdle = ahead[0]
        check = words.check(hurdle.skill, athlete.rolls_with(hurdle.skill))
        modifier = signed(athlete.modifier(hurdle.skill) + bonus)
        where = f"in {gap} yd" if gap else "right here"
        text += f" {hurdle.label} {where}: {check} {modifier} vs {words.difficulty(hurdle)}, or trip."
    return text


@lru_cache(maxsize=256)
def _mean_move(net: int, pushing: bool, winded: bool, jog: int) -> int:
    faces = range(1, D20 + 1)
    return round(
        sum(rule.yards_moved(face + net, pushing=pushing, winded=winded, jog=jog) for face in faces) / D20
    )
