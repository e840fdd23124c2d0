import pytest

from engine import queries, reducer
from engine.actions import End, Start, Step
from engine.errors import Refusal
from tests.support.footrace import Rolls, athlete, lobby, started, turn

WREN, MOSS = athlete("Wren"), athlete("Moss")


def wren(race):
    return race.runner("r1")


def place_names(race):
    return [[entrant.name for entrant in place] for place in queries.places(race)]


def test_a_move_is_the_roll_plus_athletics_less_half_the_level_plus_twice_the_extra_speed():
    assert wren(turn(started(athlete(level=5, speed=8, athletics=11)), 14)).distance == 14 + 11 - 2 + 4


def test_a_move_is_never_negative():
    assert wren(turn(started(athlete(athletics=-8)), 3)).distance == 0


def test_nobody_can_push_in_round_one():
    with pytest.raises(Refusal, match="round 1"):
        turn(started(), push=True)


def test_a_push_costs_two_at_once_and_rounds_down():
    race = turn(turn(started(), 10), 13, 20, push=True)
    assert (wren(race).distance, wren(race).penalty) == (20 + 31, 2)


@pytest.mark.parametrize(
    ("roll", "penalty", "winded"), [(10, 0, False), (9, 2, False), (6, 2, False), (5, 2, True)]
)
def test_endurance_under_ten_tires_and_five_or_under_winds(roll, penalty, winded):
    race = turn(started(athlete(endurance=0)), 10, roll)
    assert (wren(race).penalty, wren(race).winded) == (penalty, winded)


def test_a_winded_runner_moves_half_and_cannot_push_for_one_turn():
    race = turn(started(athlete(endurance=0)), 10, 5)
    with pytest.raises(Refusal, match="winded"):
        turn(race, push=True)
    race = turn(race, 13, 20)
    assert (wren(race).distance, wren(race).winded) == (20 + 10, False)


def test_a_trip_puts_the_runner_back_at_the_first_hurdle_failed_and_bars_the_next_push():
    race = turn(started(hurdles=(5, 10, 15)), 20, 10, 5, 4)
    assert wren(race).distance == 10
    with pytest.raises(Refusal, match="tripped"):
        turn(race, push=True)


def test_nobody_rolls_twice_for_one_hurdle():
    race = turn(started(hurdles=(10,)), 10, 10, 1)
    assert wren(turn(race, 10, 10)).rolled_for == (10,)


def test_landing_on_a_hurdle_is_not_passing_it():
    race = turn(started(hurdles=(20,)), 10, 10)
    assert wren(race).rolled_for == ()
    assert wren(turn(race, 10, 10, 1)).distance == 20


def test_a_hurdle_feels_this_turns_failed_endurance():
    assert wren(turn(started(athlete(endurance=0), hurdles=(10,)), 10, 9, 6)).tripped


def test_a_trip_on_the_last_hurdle_cancels_the_win():
    race = turn(started(goal=20, hurdles=(19,)), 20, 10, 1)
    assert (race.phase, wren(race).distance) == ("running", 19)


def test_the_order_is_fixed_at_the_start_of_the_round_so_overtaking_gives_no_second_move():
    race = turn(started(WREN, MOSS), 10, 10, 11, 10)
    assert [decision.runner for decision in queries.due(race)] == ["r2"]
    race = turn(turn(race, 1), 20)
    assert (race.round, wren(race).distance, race.runner("r2").distance) == (3, 50, 32)


def test_the_leader_who_finishes_beats_a_longer_move_from_behind():
    race = turn(started(WREN, MOSS, goal=30), 10, 10, 9, 10)
    race = turn(race, 1)
    assert queries.winners(race) == ("r1",)
    assert place_names(turn(race, 20)) == [["Wren"], ["Moss"]]


def test_of_level_finishers_the_farther_wins_and_equals_share_a_place():
    race = started(WREN, MOSS, athlete("Tarn"), goal=10)
    race = turn(race, 5, 10, 6, 10, 6, 10)
    assert place_names(race) == [["Moss", "Tarn"], ["Wren"]]
    assert [entrant.place for entrant in queries.standings(race)] == [1, 1, 3]


def test_a_runner_whom_even_a_twenty_would_not_move_is_spent_before_round_one():
    race = started(athlete("Wren", athletics=-20), athlete("Moss", athletics=-19))
    assert [runner.status for runner in race.runners] == ["spent", "running"]


def test_if_nobody_finishes_the_farthest_is_first():
    race = started(athlete("Wren", athletics=-18, endurance=-5), athlete("Moss", athletics=-18, endurance=-5))
    assert place_names(turn(race, 19, 12, 20, 12)) == [["Moss"], ["Wren"]]


def test_with_jog_only_the_round_limit_spends_a_runner():
    race = started(athlete(athletics=-50), goal=2000, jog=2)
    while race.phase == "running":
        race = turn(race)
    assert (race.round, wren(race).status, wren(race).distance) == (300, "spent", 600)


def test_a_race_ended_early_keeps_only_the_places_that_were_won():
    race = turn(started(WREN, MOSS, goal=25), 20, 10, 1, 10)
    assert place_names(reducer.apply(race, End(), Rolls())[0]) == [["Wren"]]


def test_an_action_out_of_its_phase_is_refused():
    with pytest.raises(Refusal, match="not started"):
        reducer.apply(lobby(), Step({}), Rolls())
    with pytest.raises(Refusal, match="already started"):
        reducer.apply(started(), Start(), Rolls())
