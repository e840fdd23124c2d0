import pytest
from msgspec.structs import replace

from bot.board import history as histories
from bot.board.history import Moment, contested, round_ends, round_of, with_chances
from engine import queries, reducer
from engine.actions import End
from engine.odds.chances import forecast
from tests.bot.board.races import foot_race, play


def test_each_round_ends_once():
    history = play(foot_race())
    rounds = [round_of(history, end) for end in round_ends(history)]
    assert rounds == list(range(1, history[-1].state.round + 1))


def test_the_contest_ends_when_first_place_is_decided():
    *before, decided = contested(play(foot_race()))
    assert queries.winners(decided.state)
    assert not queries.winners(before[-1].state)


def test_calling_a_race_off_is_no_part_of_the_contest():
    history = play(foot_race())[:3]
    assert contested([*history, Moment(*reducer.apply(history[-1].state, End(), None))]) == history


def test_a_race_that_runs_its_course_with_no_winner_is_contested_to_the_end():
    *history, last = play(foot_race())[:3]
    history.append(Moment(replace(last.state, phase="over")))
    assert contested(history) == history


def test_gaps_are_filled_with_the_forecast_of_that_moment():
    for moment in with_chances(play(foot_race()), seconds=60):
        expected = {entrant: chance.first for entrant, chance in forecast(moment.state).chances.items()}
        assert moment.chances == pytest.approx(expected, abs=1e-3)


def test_chances_that_were_shown_at_the_time_are_kept():
    history = play(foot_race())
    history[2] = Moment(history[2].state, chances={"r1": 0.123})
    assert with_chances(history)[2].chances == {"r1": 0.123}


def test_with_no_time_to_spend_only_the_start_is_forecast(monkeypatch):
    asked = []
    monkeypatch.setattr(histories, "forecast", lambda state: asked.append(state) or forecast(state))
    history = with_chances(play(foot_race()), seconds=0)
    assert asked == [history[0].state]
    assert history[1].chances is None
    assert history[-1].chances[queries.winners(history[-1].state)[0]] == 1


def test_an_empty_history_stays_empty():
    assert with_chances([]) == []
