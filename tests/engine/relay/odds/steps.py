"""Reaching a moment of a relay, and every way that it can go from there."""

from math import inf, sqrt
from statistics import mean, pstdev

from msgspec.structs import replace

from engine import queries, reducer
from engine.actions import Start, Step
from engine.odds import chances
from engine.odds.budget import BOARD
from engine.relay import exchange, turn
from engine.relay.odds.field_odds import FieldOdds
from engine.relay.odds.model import Model
from engine.relay.odds.moves import Moves
from engine.relay.odds.rollers import OneResult
from engine.relay.odds.start import lined_up
from engine.relay.play import Play
from tests.support.odds_races import QuickDice, after, every_outcome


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


def played_at_best(race, count):
    """The ends of many races through the engine, by the best choices that the odds of `race` assume."""
    start, dice = lined_up(race), QuickDice(4)
    policy, moves = FieldOdds(start, BOARD).best, Moves(Model(start), OneResult())
    teams = [team.id for team in start.field]

    def choice(now, decision):
        if not decision.advised:
            return decision.default
        bold = moves.choices(moves.model.rows(now), policy, now.round - start.round)
        return decision.options[0 if bold[teams.index(decision.entrant)] else 1].id

    for _ in range(count):
        now = reducer.apply(race, Start(), dice)[0] if race.phase == "lobby" else race
        while now.phase == "running":
            now, _ = reducer.apply(now, Step({d.runner: choice(now, d) for d in queries.due(now)}), dice)
        yield now


def assert_play_agrees(race, count):
    """To within four standard errors."""
    forecast, ends = chances.forecast(race), list(played_at_best(race, count))
    noise = 1 / count + 1 / (forecast.samples or inf)
    for team, chance in forecast.chances.items():
        first = mean(team in queries.winners(end) for end in ends)
        finish = mean(end.team(team).status == "finished" for end in ends)
        for seen, expected in ((first, chance.first), (finish, chance.finish)):
            assert abs(seen - expected) <= 4 * sqrt(max(expected * (1 - expected), 0) * noise) + 3 * noise
    rounds = [end.round for end in ends]
    assert abs(mean(rounds) - forecast.rounds) <= 4 * pstdev(rounds) * sqrt(noise) + 0.05
