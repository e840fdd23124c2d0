"""Reaching a moment of a relay, and every way that it can go from there."""

from msgspec.structs import replace

from engine import queries, reducer
from engine.actions import Start
from engine.relay import exchange, turn
from engine.relay.play import Play
from tests.support.odds_races import after, every_outcome


def until(race, reached):
    """Plays on from the start, by the first dice that get there."""
    for seed in range(100):
        now, steps = after(race, Start(), seed=seed), 0
        while now.phase == "running":
            if reached(now):
                return now
            now = after(now, 1, seed=1000 * seed + (steps := steps + 1))
    raise AssertionError("no race got there")


def at_an_exchange(race):
    return until(race, lambda now: (team := exchange.exchanging(now)) and team.id == "t1")


def next_steps(race, option=None):
    """Every way that the next step can go. Opening a round, with its initiative, is a step of its own."""

    def step(dice):
        play = Play(race, dice)
        if race.phase == "lobby":
            return queries.public(reducer.apply(race, Start(), dice)[0])
        if due := queries.due(race):
            turn.step(play, {decision.runner: option or decision.default for decision in due})
            play.dice = None
        turn.carry_on(play)
        return replace(play.race, rolls={})

    return every_outcome(step, most=20_000)
