from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from engine import games, queries
from engine.actions import COURSE, Adjust, End, Enter, Start, Withdraw
from engine.errors import Refusal
from engine.footrace import turn
from engine.footrace.hurdles import DropHurdle
from engine.footrace.moves import HELP, TRICKS
from engine.footrace.odds.oddsmaker import ODDSMAKER
from engine.footrace.odds.sampler import NUMBERS, Copies, sample
from engine.footrace.odds.situation import Situation
from engine.footrace.odds.solver import Solver
from engine.footrace.state import Hurdle
from engine.odds import chances
from engine.odds.budget import BOARD
from engine.odds.forecasts import Chance
from engine.skills import RUNNING_SKILLS
from tests.support.odds_races import (
    after,
    assert_odds_average_out,
    assert_play_agrees,
    every_outcome,
    footrace,
)

PARTY = (
    (9, 7, 4, {"trick": "shortcut"}),
    (7, 10, 9, {"speed": 7, "trick": "second-wind"}),
    (11, 3, 6, {"push_within": 60, "trick": "blink", "trick_within": 35}),
)
MID_ROUND = after(footrace(90, *PARTY, hurdles=[30, 62, 64]), Start(), 5)
NO_HEALTH_CHECKS = settings(suppress_health_check=list(HealthCheck))


def everyone(race):
    return frozenset(runner.id for runner in race.field)


def with_plans(race, within=30):
    plans = (within if runner.push_within is None else runner.push_within for runner in race.runners)
    return replace(
        race, runners=tuple(replace(r, push_within=p) for r, p in zip(race.runners, plans, strict=True))
    )


def placed(race, round_number, *distances):
    """The race as that round begins, with the runners at these yards."""
    runners = (
        replace(runner, distance=yards, round_start=yards, last_round=round_number - 1)
        for runner, yards in zip(race.runners, distances, strict=True)
    )
    return replace(race, phase="running", round=round_number, runners=tuple(runners))


@st.composite
def meddled(draw):
    """A short race some way in, with everyone on a plan, after the GM has changed all manner of things."""
    modifiers, goal = st.integers(-8, 14), draw(st.integers(10, 45))
    yards = st.integers(1, goal - 1)
    more = st.fixed_dictionaries(
        {
            "push_within": st.integers(0, goal),
            "level": st.integers(0, 7),
            "trick": st.sampled_from(list(TRICKS)),
        },
        optional={"trick_within": st.integers(0, goal)},
    )
    runners = draw(st.lists(st.tuples(modifiers, modifiers, modifiers, more), min_size=1, max_size=3))
    keys = {"jog": draw(st.sampled_from((0, 0, 4))), "tailwind": draw(st.sampled_from((0, 3)))}
    race = after(footrace(goal, *runners, **keys), Start())
    race = replace(race, round=draw(st.sampled_from((1, 2, 2, 298))))
    runner, skills = st.sampled_from([each.id for each in race.runners]), st.sampled_from(RUNNING_SKILLS)
    hurdles = st.builds(
        Hurdle,
        yards,
        skill=skills,
        other_skills=st.tuples(skills),
        dc=st.integers(1, 25),
        tailwind=st.booleans(),
    )
    actions = st.one_of(
        st.integers(1, 2),
        st.builds(DropHurdle, hurdles),
        st.builds(
            Adjust, runner, st.sampled_from(("distance", "penalty")), st.integers(0, goal - 1).map(str)
        ),
        st.builds(Adjust, runner, st.sampled_from(("winded", "tripped")), st.just("yes")),
        st.builds(Adjust, st.just(COURSE), st.just("goal"), st.integers(10, 45).map(str)),
        st.just(Enter(games.rules_of(race).ready_made("Latecomer"))),
        st.builds(Withdraw, runner),
    )
    for seed, action in enumerate(draw(st.lists(actions, min_size=3, max_size=8))):
        with suppress(Refusal):
            if (changed := after(race, action, seed=seed)).phase == "running":
                race = changed
    return with_plans(race)


def next_turns(race, option=None):
    """Every way that the next runner's turn can go."""
    decision = queries.due(race)[0]
    runner = race.runner(decision.runner)

    def play(dice):
        moved, _ = turn.take_turn(race, runner, turn.chosen(runner, option or decision.default), dice)
        status = "finished" if moved.distance >= race.goal else "running"
        return turn.carry_on(race.with_runner(replace(moved, status=status)))[0]

    return every_outcome(play)


def assert_sampler_agrees(race):
    """The chance of each rank or a better one, to within 5 standard errors of a coin's."""
    runners = [Situation.of(race, runner) for runner in race.field if runner.status == "running"]
    for runner, sampled in zip(runners, sample(runners, 10_000), strict=True):
        exact = Solver(runner).results(1e-9)
        order = exact.ranks.argsort()
        by_then = np.append(0, exact.chances[order].cumsum())[exact.ranks[order].searchsorted(sampled.ranks)]
        assert abs(by_then - sampled.ranks.searchsorted(sampled.ranks) / 10_000).max() < 0.025
        assert sampled.finish == pytest.approx(exact.finish, abs=0.025)


@settings(NO_HEALTH_CHECKS, max_examples=12)
@given(meddled())
def test_the_solvers_odds_are_the_average_of_its_odds_after_each_way_that_play_can_go(race):
    assume(race.phase == "running" and (outcomes := next_turns(race)))
    assert_odds_average_out(race, outcomes)


@settings(NO_HEALTH_CHECKS, max_examples=20)
@given(meddled())
def test_the_sampler_agrees_with_the_solver(race):
    assume(race.phase == "running")
    assert_sampler_agrees(race)


@pytest.mark.parametrize("trick", TRICKS)
@pytest.mark.parametrize("state", [{"strain": 5, "winded": True}, {"strain": -1, "tripped": True}], ids=str)
def test_play_solver_and_sampler_agree_on_a_tricks_turn(trick, state):
    keys = {"level": 4, "trick": trick, "push_within": 12, "trick_within": 40}
    race = placed(footrace(40, (-3, 8, 6, keys), (0, 9, 0, {"push_within": 0}), jog=2), 3, 6, 5)
    race = race.with_runner(replace(race.runner("r1"), **state))
    assert queries.due(race)[0].default == "trick"
    assert_odds_average_out(race, next_turns(race))
    assert_sampler_agrees(after(race, DropHurdle(Hurdle(9)), DropHurdle(Hurdle(30))))


@pytest.mark.parametrize("trick", ["blink", "shortcut"])
def test_a_trick_that_clears_hurdles_does_so_in_the_odds(trick):
    keys = {"trick": trick, "push_within": 0, "trick_within": 60}
    race = placed(footrace(60, (0, 9, 0, keys), (3, 9, 0, {"push_within": 0}), hurdles=[16, 20, 31]), 2, 6, 5)
    assert_odds_average_out(race, next_turns(race))


def test_a_sampled_helper_gives_half_their_move_up_to_the_room_and_the_friend_skips_a_hurdle():
    race = placed(footrace(200, (10, 40, 0), (0, 40, -50), hurdles=[12]), 2, 50, 10)
    helpers, friends = np.arange(200), np.arange(200, 400)
    copies = Copies([Situation.of(race, runner) for runner in race.field], 200)
    given = copies.take_turn(helpers, np.full(200, NUMBERS[HELP]), room=9)
    moved = copies.distance[helpers] - 50 + given
    assert set(moved) == set(range(11, 31))
    assert list(given) == list(np.minimum(moved // 2, 9))
    copies.carry(friends, given)
    copies.take_turn(friends, copies.planned(friends))
    assert not copies.tripped[friends].any()


@pytest.mark.parametrize("rolled_for", [(), (8,)], ids=["landed on", "tripped at"])
def test_a_runner_standing_at_a_hurdle_rolls_for_it_only_if_they_have_not(rolled_for):
    race = with_plans(after(footrace(20, (-4, 5, 0), (0, 0, 0), hurdles=[8]), Start()))
    race = race.with_runner(replace(race.runner("r1"), distance=8, rolled_for=rolled_for))
    assert_odds_average_out(race, next_turns(race))


def test_a_lone_runner_is_first_even_when_they_do_not_finish():
    forecast = chances.forecast(footrace(100, (5, 5, 0, {"push_within": 0})), precise=True)
    assert forecast.chances["r1"].finish == pytest.approx(0.90, abs=0.005)
    assert forecast.chances["r1"].win == pytest.approx(1)


@pytest.mark.parametrize("race", [footrace(80, (2, 2, 0), (3, 0, 2), hurdles=[9]), MID_ROUND])
def test_races_played_by_their_plans_agree_with_the_odds(race):
    assert_play_agrees(with_plans(race), chances.forecast(with_plans(race)))


def test_races_played_on_autopilot_agree_with_the_odds():
    race = footrace(50, (8, 7, 4, {"trick": "burst"}), (6, 6, 9, {"push_within": 20}), hurdles=[30])
    assert_play_agrees(race, chances.forecast(race), races=150)


def test_the_boards_odds_are_within_a_fifth_of_a_point_of_the_precise_ones():
    race = footrace(200, *((4 + n, 12 - n, n) for n in range(8)), hurdles=[50, 120], tricks=True)
    board, precise = (chances.forecast(race, precise=each).chances for each in (False, True))
    for runner in board:
        assert astuple(board[runner]) == pytest.approx(astuple(precise[runner]), abs=2e-3)


@pytest.mark.parametrize("race", [MID_ROUND, footrace(60, (-3, 2, 0), (0, 0, 5), jog=2, hurdles=[20, 21])])
def test_past_the_budget_the_odds_and_advice_are_sampled_and_say_so(race):
    exact = ODDSMAKER.forecast(race, (), replace(BOARD, autopilot=0))
    rough = ODDSMAKER.forecast(race, everyone(race), replace(BOARD, plans=0, sampling=1e8))
    assert exact.samples is None
    assert rough.samples > 5000
    assert rough.best == {}
    for runner, chance in exact.chances.items():
        assert astuple(rough.chances[runner]) == pytest.approx(astuple(chance), abs=0.02)
    assert rough.rounds == pytest.approx(exact.rounds, rel=0.02)
    for decision in queries.decisions(race):
        planned = exact.chances[decision.runner].first
        assert rough.advice[decision.id][decision.default] == pytest.approx(planned, abs=0.02)


def test_where_the_best_play_costs_too_much_autopilot_keeps_to_the_plan_and_the_odds_stay_exact():
    race = placed(footrace(100, (9, 7, 4), (7, 10, 9)), 2, 20, 10)
    forecast = ODDSMAKER.forecast(race, (), replace(BOARD, autopilot=0))
    assert (forecast.chances, forecast.samples) == (chances.forecast(with_plans(race)).chances, None)
    assert forecast.best == {} != chances.forecast(race).best


def test_a_race_too_large_to_work_out_is_sampled():
    race = footrace(2000, *((16 + n, 40 - n, n) for n in range(24)), hurdles=list(range(10, 2000, 20)))
    forecast = chances.forecast(race)
    assert forecast.samples >= 500
    assert sum(chance.win for chance in forecast.chances.values()) == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    "race",
    [
        footrace(100, *PARTY[:2]),
        footrace(40, (-12, 20, 0), (-10, 0, 0)),
        footrace(60, (3, 9, 2, {"trick": "burst"}), (9, -5, 0), jog=1, hurdles=[15, 40]),
    ],
)
def test_autopilot_does_at_least_as_well_as_any_plan(race):
    rivals = with_plans(race)
    best = chances.forecast(rivals.with_runner(race.runner("r1"))).chances["r1"].first
    for within in range(0, race.goal + 1, 10):
        planned = rivals.with_runner(
            replace(race.runner("r1"), push_within=within, trick_within=race.goal - within)
        )
        assert chances.forecast(planned).chances["r1"].first <= best + 0.001


def test_the_advice_for_each_choice_is_the_average_of_the_best_chances_that_follow():
    race = placed(footrace(60, (4, 6, 3, {"trick": "burst"}), (6, 3, 0, {"push_within": 30})), 2, 14, 12)
    (decision,) = queries.due(race)
    forecast = chances.forecast(race, frozenset({"r1"}))
    advice = forecast.advice[decision.id]
    assert set(advice) == {"push", "pass", "trick"}
    for option, advised in advice.items():
        average = sum(p * chances.forecast(each).chances["r1"].first for p, each in next_turns(race, option))
        assert advised == pytest.approx(average, abs=5e-4)
    assert forecast.best == chances.choices(race) == {decision.id: max(advice, key=advice.get)}


def test_asking_for_advice_leaves_the_chances_as_they_are():
    assert chances.forecast(MID_ROUND, everyone(MID_ROUND)).chances == chances.forecast(MID_ROUND).chances


def test_a_runner_with_no_hope_does_not_push_to_a_standstill():
    race = footrace(100, (5, 5, 0), (100, 20, 0))
    hopeless = chances.forecast(race).chances["r1"]
    assert hopeless.first == 0
    assert hopeless.finish >= chances.forecast(with_plans(race, 0)).chances["r1"].finish


def test_the_last_runner_plays_for_the_finish_where_the_rule_of_thumb_would_push():
    race = placed(footrace(100, (2, 2, 0), (9, 9, 0), tailwind=4), 9, 71, 90)
    race = race.with_runner(replace(race.runner("r1"), strain=8))
    race = race.with_runner(replace(race.runner("r2"), status="finished", distance=104))
    (decision,) = queries.due(race)
    assert (decision.default, chances.choices(race)[decision.id]) == ("push", "pass")
    steady, pushed = (chances.forecast(with_plans(race, within)).chances["r1"].finish for within in (0, 30))
    assert chances.forecast(race).chances["r1"].finish >= steady - 0.002 > pushed + 0.1


def test_choices_of_equal_worth_go_to_pass():
    race = placed(footrace(100, (40, 40, 0, {"trick": "burst"})), 2, 70)
    assert chances.choices(race) == {"2/r1": "pass"}


def test_autopilot_takes_a_certain_win_rather_than_trust_a_rival_to_keep_to_their_plan():
    # By the rule of thumb the rival keeps their burst until it is too late. With it they could finish now.
    race = placed(footrace(200, (30, 40, 0), (12, 40, 0, {"trick": "burst"})), 5, 160, 145)
    assert chances.choices(race) == {"5/r1": "push"}
    assert chances.forecast(race).chances["r1"].win == pytest.approx(1, abs=1e-4)


def test_a_hidden_hurdle_and_a_secret_dc_change_nothing_that_players_see():
    plain = after(MID_ROUND, DropHurdle(Hurdle(85)))
    secret = after(
        MID_ROUND, DropHurdle(Hurdle(85, dc=30, secret_dc=True)), DropHurdle(Hurdle(80, hidden=True))
    )
    forecast = chances.forecast(plain, everyone(plain))
    assert chances.forecast(secret, everyone(plain)) == forecast
    assert chances.forecast(after(plain, DropHurdle(Hurdle(80)))).chances != chances.forecast(plain).chances
    assert chances.choices(secret) == chances.choices(plain)


def test_a_race_that_is_over_has_its_known_result():
    over = after(footrace(10, (30, 9, 0), (-100, 0, 0)), Start(), 1)
    assert chances.forecast(over).chances == {"r1": Chance(1, 0, 1), "r2": Chance(0, 0, 0)}
    assert set(chances.forecast(after(MID_ROUND, End())).chances.values()) == {Chance(0, 0, 0)}


def test_runners_who_cannot_move_at_all_share_first_place():
    assert set(chances.forecast(footrace(50, (-100, 0, 0), (-50, 0, 0))).chances.values()) == {
        Chance(0, 1, 0)
    }


def test_an_empty_field_and_a_withdrawn_runner_have_no_chances():
    assert chances.forecast(footrace(100)).chances == {}
    assert set(chances.forecast(after(MID_ROUND, Withdraw("r2"))).chances) == {"r1", "r3"}


def test_a_runner_who_cannot_win_is_advised_by_the_best_place_still_in_reach():
    race = after(footrace(40, (60, 9, 0), (60, 9, 0), (6, 40, 0), (8, 40, 0)), Start(), 1, seed=1)
    forecast = chances.forecast(race, everyone(race))
    # Third place is first place in a race without the two who have finished.
    rest = replace(race, runners=race.runners[2:])
    without = chances.forecast(rest, everyone(rest))
    assert without.reachable == {}
    for decision in queries.decisions(race):
        assert forecast.reachable[decision.id].place == 3
        assert forecast.reachable[decision.id].chances == pytest.approx(without.advice[decision.id], abs=0.01)
