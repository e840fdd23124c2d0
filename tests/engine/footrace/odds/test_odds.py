import pickle
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from engine import games, queries
from engine.actions import COURSE, Adjust, End, Enter, Start, Step, Withdraw
from engine.errors import Refusal
from engine.footrace import turn
from engine.footrace.hurdles import DropHurdle, MoveHurdle
from engine.footrace.odds.whole_race import forecast as forecast_with
from engine.footrace.state import Hurdle
from engine.odds import chances
from engine.odds.budget import BOARD
from engine.odds.chances import everyone
from engine.odds.forecasts import Chance
from engine.skills import RUNNING_SKILLS
from tests.support.odds_races import (
    after,
    assert_odds_average_out,
    assert_play_agrees,
    every_outcome,
    footrace,
)

PARTY = ((9, 7, 4), (7, 10, 9, {"speed": 7}), (11, 3, 6, {"push_within": 60}))
MID_ROUND = after(footrace(90, *PARTY, hurdles=[30, 62, 64]), Start(), 5)


@st.composite
def meddled(draw):
    """A short race some way in, after the GM has changed all manner of things."""
    modifiers, goal = st.integers(-8, 14), draw(st.integers(10, 45))
    yards = st.integers(1, goal - 1)
    more = st.fixed_dictionaries({"push_within": st.integers(0, goal), "level": st.integers(0, 7)})
    runners = draw(st.lists(st.tuples(modifiers, modifiers, modifiers, more), min_size=1, max_size=3))
    race = after(footrace(goal, *runners, jog=draw(st.sampled_from((0, 0, 4)))), Start())
    race = replace(race, round=draw(st.sampled_from((1, 1, 2, 298))))
    runner = st.sampled_from([each.id for each in race.runners])
    hurdles = st.builds(Hurdle, yards, skill=st.sampled_from(RUNNING_SKILLS), dc=st.integers(1, 25))
    actions = st.one_of(
        st.integers(1, 2),
        st.builds(DropHurdle, hurdles),
        st.builds(Adjust, runner, st.sampled_from(("distance", "penalty")), yards.map(str)),
        st.builds(Adjust, runner, st.sampled_from(("winded", "tripped")), st.just("yes")),
        st.builds(Adjust, st.just(COURSE), st.just("goal"), st.integers(10, 45).map(str)),
        st.just(Enter(games.rules_of(race).ready_made("Latecomer"))),
        st.builds(Withdraw, runner),
    )
    for seed, action in enumerate(draw(st.lists(actions, min_size=3, max_size=8))):
        with suppress(Refusal):
            if (changed := after(race, action, seed=seed)).phase == "running":
                race = changed
    return race


def next_turns(race, option=None):
    """Every way that the next runner's turn can go."""
    decision = queries.due(race)[0]
    runner, pushing = race.runner(decision.runner), (option or decision.default) == turn.PUSH
    return every_outcome(
        lambda dice: turn.carry_on(race.with_runner(turn.take_turn(race, runner, pushing, dice)[0]))[0]
    )


@settings(max_examples=10, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(meddled())
def test_the_odds_are_the_average_of_the_odds_after_each_way_the_next_turn_can_go(race):
    assume(race.phase == "running" and (outcomes := next_turns(race)))
    assert_odds_average_out(race, outcomes)


@pytest.mark.parametrize("rolled_for", [(), (8,)], ids=["landed on", "tripped at"])
def test_a_runner_standing_at_a_hurdle_rolls_for_it_only_if_they_have_not(rolled_for):
    race = after(footrace(20, (-4, 5, 0), (0, 0, 0), hurdles=[8]), Start())
    race = race.with_runner(replace(race.runner("r1"), distance=8, rolled_for=rolled_for))
    assert_odds_average_out(race, next_turns(race))


def test_a_lone_runner_is_first_even_when_they_do_not_finish():
    forecast = chances.forecast(footrace(100, (5, 5, 0, {"push_within": 0})), precise=True)
    assert forecast.chances["r1"].finish == pytest.approx(0.90, abs=0.005)
    assert forecast.chances["r1"].win == pytest.approx(1)


@pytest.mark.parametrize("autopilot", [frozenset(), frozenset({"r1", "r2"})], ids=["plans", "autopilot"])
@pytest.mark.parametrize("race", [footrace(80, (2, 2, 0), (3, 0, 2), hurdles=[9]), MID_ROUND])
def test_races_played_through_the_engine_agree_with_the_odds(race, autopilot):
    assert_play_agrees(race, chances.forecast(race, autopilot), autopilot)


def test_the_boards_odds_are_within_a_ten_thousandth_of_the_precise_ones():
    race = footrace(200, *((4 + n, 12 - n, n) for n in range(8)), hurdles=[50, 120])
    board, precise = (chances.forecast(race, precise=each).chances for each in (False, True))
    for runner in board:
        assert astuple(board[runner]) == pytest.approx(astuple(precise[runner]), abs=1e-4)


@pytest.mark.parametrize("race", [MID_ROUND, footrace(60, (-3, 2, 0), (0, 0, 5), jog=2, hurdles=[20, 21])])
def test_past_the_budget_the_odds_and_advice_are_sampled_and_say_so(race):
    exact = chances.forecast(race)
    rough = forecast_with(race, (), everyone(race), replace(BOARD, plans=0, sampling=1e8))
    assert exact.samples is None
    assert rough.samples > 5000
    for runner, chance in exact.chances.items():
        assert astuple(rough.chances[runner]) == pytest.approx(astuple(chance), abs=0.02)
    assert rough.rounds == pytest.approx(exact.rounds, rel=0.02)
    for decision in queries.decisions(race):
        planned = exact.chances[decision.runner].first
        assert rough.advice[decision.id][decision.default] == pytest.approx(planned, abs=0.02)
        assert rough.playbook.choose(race, decision) == decision.default


def test_where_the_best_play_costs_too_much_autopilot_keeps_to_the_plan_and_the_odds_stay_exact():
    forecast = forecast_with(MID_ROUND, everyone(MID_ROUND), (), replace(BOARD, autopilot=0))
    assert (forecast.chances, forecast.samples) == (chances.forecast(MID_ROUND).chances, None)
    for decision in queries.decisions(MID_ROUND):
        assert forecast.playbook.choose(MID_ROUND, decision) == decision.default


def test_a_race_too_large_to_work_out_is_sampled():
    race = footrace(2000, *((16 + n, 40 - n, n) for n in range(24)), hurdles=list(range(10, 2000, 20)))
    forecast = chances.forecast(race, everyone(race))
    assert forecast.samples >= 500
    assert sum(chance.win for chance in forecast.chances.values()) == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    "race",
    [
        footrace(100, *PARTY[:2]),
        footrace(40, (-12, 20, 0), (-10, 0, 0)),
        footrace(60, (3, 9, 2), (9, -5, 0), jog=1, hurdles=[15, 40]),
    ],
)
def test_autopilot_does_at_least_as_well_as_any_plan(race):
    best = chances.forecast(race, frozenset({"r1"})).chances["r1"].first
    for within in range(0, race.goal + 1, 10):
        planned = race.with_runner(replace(race.runner("r1"), push_within=within))
        assert chances.forecast(planned).chances["r1"].first <= best + 0.001


def test_a_runner_with_a_plan_keeps_to_it_on_autopilot():
    assert chances.forecast(MID_ROUND, frozenset({"r3"})).chances == chances.forecast(MID_ROUND).chances


def test_the_advice_for_each_choice_is_the_average_of_the_best_chances_that_follow():
    race = after(footrace(45, (4, 6, 3), (6, 3, 0), hurdles=[30]), Start(), 1, seed=3)
    decision = queries.due(race)[0]
    me = frozenset({decision.runner})
    forecast = chances.forecast(race, advise=me)
    advice = forecast.advice[decision.id]
    for option in (turn.PUSH, turn.PASS):
        outcomes = next_turns(race, option)
        average = sum(p * chances.forecast(each, me).chances[decision.runner].first for p, each in outcomes)
        assert advice[option] == pytest.approx(average, abs=1e-4)
    assert forecast.playbook.choose(race, decision) == max(advice, key=advice.get)


def test_asking_for_advice_leaves_the_chances_as_they_are():
    npc = frozenset({"r2"})
    assert (
        chances.forecast(MID_ROUND, npc, everyone(MID_ROUND)).chances
        == chances.forecast(MID_ROUND, npc).chances
    )


def test_a_runner_with_no_hope_does_not_push_to_a_standstill():
    race = footrace(100, (5, 5, 0), (100, 20, 0))
    never = race.with_runner(replace(race.runner("r1"), push_within=0))
    hopeless = chances.forecast(race, frozenset({"r1"})).chances["r1"]
    assert hopeless.first == 0
    assert hopeless.finish >= chances.forecast(never).chances["r1"].finish


def test_choices_of_equal_worth_go_to_pass():
    race = after(footrace(100, (40, 40, 0)), Start(), 1)
    (decision,) = queries.due(race)
    assert chances.forecast(race, frozenset({"r1"})).playbook.choose(race, decision) == turn.PASS


def test_the_playbook_from_the_lobby_is_small_and_covers_the_whole_race():
    lobby = footrace(200, *((8 + n % 3, 6 + n, 8) for n in range(8)), hurdles=[70, 140])
    packed = pickle.dumps(chances.forecast(lobby, everyone(lobby)).playbook)
    assert len(packed) < 40_000
    playbook, race, chosen = pickle.loads(packed), after(lobby, Start()), set()
    while race.phase == "running":
        choices = {decision.runner: playbook.choose(race, decision) for decision in queries.due(race)}
        chosen |= set(choices.values())
        race = after(race, Step(choices), seed=race.round + len(race.yet_to_run()))
    assert chosen == {turn.PUSH, turn.PASS}


@pytest.mark.parametrize(
    "change",
    [
        Adjust(COURSE, "goal", "150"),
        Adjust(COURSE, "jog", "3"),
        Adjust("r1", "athletics", "2"),
        Adjust("r1", "penalty", "3"),
        Adjust("r1", "distance", "0"),
        DropHurdle(Hurdle(95)),
        MoveHurdle(80, 85),
    ],
)
def test_the_playbook_has_no_answer_once_the_terms_have_changed(change):
    race = after(footrace(100, (9, 12, 4), hurdles=[80]), Start(), 1)
    playbook = chances.forecast(race, frozenset({"r1"})).playbook
    (decision,) = queries.due(race)
    assert playbook.choose(race, decision)
    assert playbook.choose(after(race, change), decision) is None
    assert playbook.choose(race, replace(decision, entrant="r9", runner="r9")) is None


def test_a_hidden_hurdle_and_a_secret_dc_change_nothing_that_players_see():
    plain = after(MID_ROUND, DropHurdle(Hurdle(85)))
    secret = after(
        MID_ROUND, DropHurdle(Hurdle(85, dc=30, secret_dc=True)), DropHurdle(Hurdle(80, hidden=True))
    )
    forecast = chances.forecast(plain, everyone(plain), everyone(plain))
    assert chances.forecast(secret, everyone(plain), everyone(plain)) == forecast
    assert chances.forecast(after(plain, DropHurdle(Hurdle(80)))).chances != chances.forecast(plain).chances
    for decision in queries.decisions(plain):
        assert forecast.playbook.choose(secret, decision) == forecast.playbook.choose(plain, decision)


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
    forecast = chances.forecast(race, everyone(race), everyone(race))
    # Third place is first place in a race without the two who have finished.
    rest = replace(race, runners=race.runners[2:])
    without = chances.forecast(rest, everyone(rest), everyone(rest))
    assert without.reachable == {}
    for decision in queries.decisions(race):
        assert forecast.reachable[decision.id].place == 3
        assert forecast.reachable[decision.id].chances == pytest.approx(without.advice[decision.id], abs=0.01)
