from itertools import pairwise

import pytest
from msgspec.structs import replace

from bot.board.history import Moment
from bot.board.recap import recap
from engine import queries
from tests.bot.board.races import foot_race, play, relay


def told(*rounds, chances=None):
    """The recap of a 100-yard race, from each runner's distance after each round."""
    race = replace(foot_race(["Wren", "Moss", "Tarn"]), phase="running", round=1)
    states = [race]
    for number, distances in enumerate(rounds, 1):
        runners = tuple(
            replace(r, distance=yards, last_round=number, status="finished" if yards >= 100 else "running")
            for r, yards in zip(race.runners, distances, strict=True)
        )
        states.append(replace(race, runners=runners, round=number + 1))
    odds = [
        row and dict(zip(("r1", "r2", "r3"), row, strict=True)) for row in chances or [None] * len(states)
    ]
    return recap([Moment(state, (), row) for state, row in zip(states, odds, strict=True)])


def test_a_win_from_the_front_has_no_comeback():
    assert told((30, 20, 10), (100, 50, 40)) == ["Wren took the lead in round 1 and never gave it up."]


def test_lead_changes_and_the_longest_climb_are_told():
    assert told((30, 20, 10), (40, 50, 45), (60, 70, 100)) == [
        "The lead changed hands twice. Tarn took it for good in round 3.",
        "Tarn climbed from 3rd after round 1 to 1st.",
    ]


def test_drawing_level_does_not_take_the_lead():
    assert told((20, 30, 10), (50, 50, 20), (60, 100, 30)) == [
        "Moss took the lead in round 1 and never gave it up."
    ]


def test_a_leader_who_has_not_won_is_not_said_to_have_kept_the_lead():
    assert told((30, 20, 10), (40, 50, 20))[0] == (
        "The lead changed hands once. Moss was the last to take it, in round 2."
    )


def test_the_biggest_swing_is_told_of_the_runner_who_moved():
    chances = [(0.4, 0.3, 0.3), (0.8, 0.2, 0), (0.1, 0.9, 0)]
    assert told((30, 20, 10), (30, 90, 10), chances=chances)[-1] == (
        "Biggest swing: in round 2, Moss' chance of winning rose from 20% to 90%."
    )


def test_a_swing_across_a_gap_is_not_pinned_on_one_round():
    chances = [(0.4, 0.3, 0.3), None, (0.999, 0.001, 0)]
    assert told((30, 20, 10), (90, 30, 20), chances=chances)[-1] == (
        "Biggest swing: in rounds 1 to 2, Wren's chance of winning rose from 40% to >99%."
    )


def test_a_race_with_no_story_has_no_recap():
    assert told() == []
    assert told((10, 10, 10)) == []
    assert recap(play(foot_race(["Wren"]))) == []


def test_a_relay_is_told_of_its_teams():
    history = play(relay())
    (winner,) = queries.places(history[-1].state)[0]
    assert winner.name in recap(history)[0]


def test_one_place_regained_is_no_comeback_and_a_small_swing_is_not_the_biggest():
    assert len(told((30, 20, 10), (40, 100, 20))) == 1
    assert len(told((30, 20, 10), (100, 50, 40), chances=[(0.9, 0.1, 0), (0.95, 0.05, 0), (1, 0, 0)])) == 1


@pytest.mark.parametrize("seed", range(40))
def test_what_it_says_of_the_lead_agrees_with_every_step_of_the_race(seed):
    race = relay() if seed % 2 else foot_race()
    if seed % 4 == 0:
        race = race.with_runner(race.runners[0].starting_at(6))
    history = play(race, str(seed))
    leaders = []
    for moment in history:
        first, second, *_ = queries.standings(moment.state)
        if first.place:
            leaders += [first.name] * (second.place != 1)
            break
        leaders += [first.name] * (first.progress > second.progress)
    changes = sum(one != other for one, other in pairwise(leaders))

    line = recap(history)[0]

    if changes:
        times = {1: "once", 2: "twice"}.get(changes, f"{changes} times")
        assert line.startswith(f"The lead changed hands {times}. {leaders[-1]} ")
    else:
        assert line.startswith(leaders[0]) and "changed hands" not in line
