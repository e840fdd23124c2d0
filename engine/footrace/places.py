"""When nothing is left to play for, and how far a turn can take a runner."""

from collections.abc import Iterator
from functools import lru_cache

from engine.footrace import arithmetic as rule
from engine.footrace.moves import Move, Stride, yards_moved
from engine.footrace.state import OnFoot, Runner


def settled(race: OnFoot) -> bool:
    """Whether someone has won, and each player still running has the same place whatever they choose."""
    if race.phase != "running" or not any(runner.status == "finished" for runner in race.runners):
        return False
    waiting = race.yet_to_run()
    while waiting and _surely_next_home(race, waiting):
        waiting.pop(0)
    home = {runner.id for runner in race.yet_to_run()} - {runner.id for runner in waiting}
    rest = [r for r in race.field if r.status != "finished" and r.id not in home]
    return all(
        # Nobody is ever put back behind where they began a turn.
        all(
            other.status == "spent" and other.distance < runner.distance
            for other in rest
            if other is not runner
        )
        for runner in rest
        if runner.status == "running" and not runner.npc
    )


def _surely_next_home(race: OnFoot, waiting: list[Runner]) -> bool:
    """Whether the first of those waiting runs alone, and finishes even on a 1."""
    runner = waiting[0]
    if len(waiting) > 1 and waiting[1].round_start == runner.round_start:
        return False
    return is_sure_to_reach(race, runner, race.goal)


def is_sure_to_reach(race: OnFoot, runner: Runner, yard: int) -> bool:
    """Whether their next turn takes them that far, whatever they choose and roll."""
    if any(hurdle.yard < yard for hurdle in race.hurdles_ahead(runner)):
        return False
    return all(runner.distance + yards >= yard for yards in possible_moves(race, runner))


def possible_moves(race: OnFoot, runner: Runner) -> Iterator[int]:
    """The yards that each choice and roll of their next turn could give."""
    for move in race.open_moves(runner):
        for stride in filter(None, (move.stride, move.missed)):
            yield from reach(race, runner, move, stride)


def reach(race: OnFoot, runner: Runner, move: Move, stride: Stride) -> tuple[int, ...]:
    """The yards that each face of the move's die would give, least first."""
    runner = runner.rested() if move.rests else runner
    net = rule.check_total(0, race.move_bonus(runner), runner.penalty + move.cost)
    return _yards(net, move.faces(), stride, runner.winded, race.jog)


@lru_cache(1024)
def _yards(net: int, faces: range, stride: Stride, winded: bool, jog: int) -> tuple[int, ...]:
    return tuple(yards_moved(face + net, stride, winded=winded, jog=jog) for face in faces)
