from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import queries
from engine.actions import Start
from engine.errors import Refusal
from engine.footrace import file
from engine.odds import chances
from engine.odds.chances import everyone
from tests.support.footrace import gm_actions, lobbies
from tests.support.odds_races import QuickDice, after, footrace, played_out
from tests.support.parties import EVEN_THE_ODDS, fitted, lobby_of, party


def assert_within_half_a_point(race):
    board = chances.first_places(race, everyone(race))
    for lane, chance in chances.forecast(race, everyone(race), precise=True).chances.items():
        shown = board.chances[lane]
        assert (shown.win, shown.first) == pytest.approx((chance.win, chance.first), abs=0.005)
    return board


@pytest.mark.parametrize("preset", file.PRESETS)
@pytest.mark.parametrize("evened", [False, True])
def test_the_board_is_within_half_a_point_of_the_command_line_after_every_turn(preset, evened):
    race, quick = fitted(lobby_of(party(evened), preset), *[EVEN_THE_ODDS] * evened), []
    while race.phase != "over" and not queries.winners(race):
        quick.append(assert_within_half_a_point(race).first_only)
        race = after(race, 1 if race.round else Start(), seed=len(quick))
    assert assert_within_half_a_point(race).chances[queries.winners(race)[0]].first == 1
    assert sum(quick) >= len(quick) - 2 > 7  # a close call may have gone the other way


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(lobbies(), st.data())
def test_it_is_too_whatever_the_gm_has_done(lobby, data):
    race = after(lobby, Start())
    for seed in range(data.draw(st.integers(0, 6))):
        with suppress(Refusal):
            race = after(race, data.draw(st.just(1) | gm_actions(race)), seed=seed)
    assert_within_half_a_point(race)


@pytest.mark.parametrize("runners", [[(-9, -5, 0), (-8, -9, 0), (-100, 0, 0)], [(0, 0, 0)]])
def test_it_is_too_where_nobody_is_likely_to_finish(runners):
    assert assert_within_half_a_point(footrace(100, *runners)).first_only


@pytest.mark.parametrize(
    ("lobby", "round_number", "distances"),
    [
        (footrace(100, (1, 1, 0), (5, 2, 0), tailwind=5), 2, (8, 35)),
        (footrace(200, (8, 6, 0), (12, 7, 0), tailwind=2), 6, (106, 152)),
    ],
    ids=["the leader's next choice is a close call", "a later one needs a long look ahead"],
)
def test_it_is_too_where_a_leader_has_little_to_choose_between(lobby, round_number, distances):
    race = replace(after(lobby, Start()), round=round_number)
    for runner, yards, last in zip(race.runners, distances, (round_number - 1, round_number), strict=True):
        race = race.with_runner(replace(runner, distance=yards, round_start=yards, last_round=last))
    assert_within_half_a_point(race)


def test_the_winners_round_is_that_of_races_played_out():
    lobby = lobby_of(party(3))
    playbook, dice = chances.forecast(lobby, everyone(lobby)).playbook, QuickDice(1)
    ended = (played_out(lobby, dice, playbook, everyone(lobby)) for _ in range(200))
    rounds = [queries.standings(race)[0].finish[0] for race in ended]
    assert chances.first_places(lobby, everyone(lobby)).rounds == pytest.approx(sum(rounds) / 200, abs=0.15)


@pytest.mark.parametrize("seed", [0, 1])
def test_whoever_is_advised_and_due_gets_the_best_play_whether_or_not_they_can_win(seed):
    race, chosen = after(lobby_of(party(seed), "hurdles"), Start()), set()
    while race.phase == "running":
        due = frozenset(decision.entrant for decision in queries.due(race))
        quick, full = (
            ask(race, everyone(race), due).playbook for ask in (chances.first_places, chances.forecast)
        )
        for decision in (each for each in queries.due(race) if each.advised):
            assert quick.choose(race, decision) == full.choose(race, decision)
            chosen.add(quick.choose(race, decision))
        race = after(race, 1, seed=race.round + len(race.yet_to_run()))
    assert chosen == {"push", "pass"}


def test_it_is_too_where_a_sure_winner_holds_back_and_gives_a_hopeless_rival_a_chance():
    race = replace(
        after(footrace(100, (5, 5, 0), (3, 2, 0), (1, 0, 0), (3, 1, 0), tailwind=6), Start()), round=3
    )
    for runner, yards in zip(race.runners, (85, 67, 21, 36), strict=True):
        last = 3 if yards > 60 else 2
        race = race.with_runner(
            replace(runner, distance=yards, round_start=yards, last_round=last, strain=2 * (yards == 36))
        )
    assert assert_within_half_a_point(race).chances["r2"].win == pytest.approx(0.049, abs=0.005)
