"""Every figure that people see for a position comes from the same odds."""

from collections import namedtuple

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.board.history import Moment, with_chances
from bot.records.race import Race
from bot.table import bets
from engine import games, queries
from engine.actions import Start
from engine.dice import Seed
from engine.footrace.moves import TRICKS
from engine.odds import chances, lobby
from tests.support import chase
from tests.support.odds_races import after, footrace, relay

Accuracy = namedtuple("Accuracy", "command_line my_odds")
EXACT, SAMPLED = Accuracy(0.005, 0.005), Accuracy(0.04, 0.04)  # the second is four standard errors
NO_HEALTH_CHECKS = settings(suppress_health_check=list(HealthCheck))

# A jog of 30 keeps four runners level, so that a dead heat is likely.
DEAD_HEAT = after(footrace(108, *((each, 9, 0) for each in (2, 0, 11, 2)), jog=30), Start(), 3)
DEAD_HEAT = replace(
    DEAD_HEAT, runners=tuple(replace(r, distance=30, round_start=30) for r in DEAD_HEAT.runners)
)


@st.composite
def some_way_in(draw, lobbies, most_steps):
    race = after(draw(lobbies), Start())
    for seed in range(draw(st.integers(0, most_steps))):
        later = after(race, 1, seed=seed)
        race = race if later.phase == "over" or queries.winners(later) else later
    return race


def runners_keys(goal):
    keys = {"trick": st.sampled_from(list(TRICKS)), "head_start": st.integers(1, goal // 2)}
    return st.fixed_dictionaries({}, optional=keys)


@st.composite
def foot_races(draw):
    goal, modifiers = draw(st.integers(40, 120)), st.integers(0, 12)
    field = draw(
        st.lists(st.tuples(modifiers, modifiers, modifiers, runners_keys(goal)), min_size=1, max_size=3)
    )
    hurdles = sorted(draw(st.sets(st.integers(1, goal - 1), max_size=2)))
    twins = field[: draw(st.integers(0, 2))]
    return footrace(goal, *field, *twins, hurdles=hurdles, jog=draw(st.sampled_from((0, 0, 8, 30))))


@st.composite
def relays(draw):
    teams = draw(st.lists(st.fixed_dictionaries({"edge": st.integers(-1, 1)}), min_size=2, max_size=3))
    keys = {
        "push": draw(st.booleans()),
        "order": draw(st.sampled_from(("round-based", "passive", "popcorn"))),
    }
    return relay(draw(st.lists(st.integers(2, 6), min_size=2, max_size=3)), *teams, **keys)


@st.composite
def chases(draw):
    skills = st.integers(5, 11)
    quarry = [chase.runner(f"Hare {n}", "quarry", draw(skills), **draw(runners_keys(100))) for n in range(2)]
    pursuer = draw(st.sampled_from((chase.runner("Hound", "pursuer"), chase.hazard(22))))
    return chase.chase(*quarry, pursuer, jog=draw(st.sampled_from((0, 15))))


def assert_one_model(state):
    board = lobby.outlook(state).forecast
    firsts = {entrant: chance.first for entrant, chance in board.chances.items()}
    accuracy = SAMPLED if board.samples else EXACT

    precise = chances.forecast(state, precise=True).chances
    assert {entrant: chance.first for entrant, chance in precise.items()} == pytest.approx(
        firsts, abs=accuracy.command_line
    )
    assert with_chances([Moment(state)])[0].chances == firsts

    for decision in (each for each in queries.due(state) if each.advised):
        private = chances.forecast(state, frozenset({decision.entrant}))
        assert private.chances == board.chances
        option = chances.choices(state)[decision.id]
        assert option == board.best.get(decision.id, option) == private.best.get(decision.id, option)
        assert private.advice[decision.id][option] == pytest.approx(
            firsts[decision.entrant], abs=accuracy.my_odds
        )

    if games.rules_of(state).has_places:
        race = Race(id=1, guild_id=1, channel_id=1, game=state, seeds=(Seed("0"),), gm=1)
        for quote in bets.quotes(race, board):
            chance = precise[quote.entrant]
            if chance.tie < 1e-3 and 0.1 < chance.win < 0.8:
                assert bets.PRICED_STAKE / quote.price == pytest.approx(
                    chance.win, rel=0.12, abs=accuracy.command_line
                )


@settings(NO_HEALTH_CHECKS, max_examples=25)
@given(some_way_in(foot_races(), 9))
@example(DEAD_HEAT)
def test_a_foot_races_figures_agree(race):
    assert_one_model(race)


@settings(NO_HEALTH_CHECKS, max_examples=5)
@given(some_way_in(relays(), 9))
def test_a_relays_figures_agree(race):
    assert_one_model(race)


@settings(NO_HEALTH_CHECKS, max_examples=5)
@given(some_way_in(chases(), 6))
def test_a_chases_figures_agree(race):
    assert_one_model(race)
