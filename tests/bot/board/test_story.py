"""Each message says what was done."""

import pytest
from msgspec.structs import replace

from bot.board import placings
from bot.board.story import log_lines, tell
from bot.board.view import view_of
from bot.records.log import Entry
from engine import queries, reducer
from engine.actions import COURSE, Adjust, End, Enter, Start, Step, Substitute, Withdraw
from engine.characters import Character5e
from engine.dice import QueuedDice, Seed, SeededDice
from engine.odds.forecasts import Chance, Forecast
from engine.relay.members import Watch
from tests.bot.board.races import foot_race, play, relay

DICE = SeededDice(Seed("story"))


def log_of(state, *actions, dice=DICE):
    log = [Entry(number=1, kind="act", events=(), game=state)]
    for action in actions:
        game, events = reducer.apply(log[-1].game, action, dice)
        log.append(Entry(number=len(log) + 1, kind="act", events=events, game=game))
    return log


def said(lobby, action):
    *_, before, entry = log_of(lobby, Start(), action)
    return tell(entry, before.game)


def result(state):
    return view_of(state).result(state, queries.standings(state), queries.names(state))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Substitute("r1", Character5e(name="Bramble")), "Bramble has new numbers."),
        (Substitute("r1", Character5e(name="Mary-Jane")), "Mary-Jane takes over from Bramble."),
        (Withdraw("r2"), "The GM takes Quill out of the race."),
        (Enter(Character5e(name="Fen")), "The GM adds Fen to the race."),
        (Adjust("r1", "winded", "yes"), "The GM rules that Bramble is winded."),
        (Adjust("r1", "athletics", "-2"), "The GM changes the Athletics modifier for Bramble from 9 to −2."),
    ],
)
def test_a_change_to_a_foot_race_is_told_as_what_it_is(action, words):
    assert said(foot_race(), action) == [words]


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Watch(Character5e(name="Fen")), "Fen takes a seat in the stands."),
        (Adjust("r1", "advantage", "yes"), "The GM gives Bramble advantage on the next check."),
        (Adjust(COURSE, "luck", "yes"), "The GM turns Luck on."),
        (Adjust(COURSE, "longest_leg", "9"), "The GM changes the length of the longest leg from 8 to 9."),
    ],
)
def test_a_change_to_a_relay_is_told_as_what_it_is(action, words):
    assert said(relay(legs=[{"progress": 8}]), action) == [words]


@pytest.mark.parametrize("lobby", [foot_race(), relay(legs=[{"progress": 8}] * 2)])
def test_no_adjustable_is_shown_by_its_key(lobby):
    for state in (lobby, log_of(lobby, Start())[-1].game):
        rules = queries.rules_of(state)
        keys = {each.name for target in queries.names(state) for each in rules.adjustables(state, target)}
        assert len(keys) > 10
        assert [key for key in keys if "_" in view_of(state).label(key)] == []


def test_a_roll_stays_with_whoever_made_it_after_a_substitution():
    log = log_of(
        foot_race(["Wren"]), Start(), Step({"r1": "pass"}), Substitute("r1", Character5e(name="Moss"))
    )
    assert [line.split()[0] for line in log_lines(log) if "yd" in line and line[0] != "↳"] == ["Wren"]


def test_a_prone_runner_is_told_the_progress_that_they_would_get():
    lobby = relay(["Foxes"], legs=[{"progress": 8}], luck=True)
    dice = QueuedDice({("r1", "check"): (12,)}, "manual", DICE)
    adjustments = Adjust("r1", "prone", "yes"), Adjust("r1", "luck", "3")
    *_, before, entry = log_of(lobby, Start(), *adjustments, Step({"r1": "roll"}), dice=dice)
    state = entry.game
    stakes = view_of(state).stakes(state, queries.due(state)[0], queries.names(state))

    assert tell(entry, before.game)[0].endswith("for 1 Progress, so far.")
    assert "for 1 Progress" in stakes.situation


def test_a_result_says_why_nobody_won():
    spent = play(foot_race(["Wren", "Moss"], skill=-5, goal=500))[-1].state
    called_off = log_of(foot_race(), Start(), End())[-1].game
    lobby = relay(["Foxes"], legs=[{"progress": 1}] * 2, dc=1, bad_exchange="disqualify")
    dice = QueuedDice({("r1", "check"): (10,), ("r2", "exchange"): (1,)}, "manual", DICE)
    disqualified = log_of(lobby, Start(), Step({"r1": "roll"}), Step({"r2": "running"}), dice=dice)[-1].game

    assert result(spent)[0].startswith("Nobody finished. First place goes to ")
    assert result(called_off) == ["The race was ended before anyone finished."]
    assert result(disqualified) == ["Nobody wins: every entrant was disqualified."]


def test_no_verb_has_to_agree_with_a_teams_name():
    final = play(relay(["Old Nan"], legs=[{"progress": 3}]))[-1].state
    assert result(final)[0] == "🏆 Victory for Old Nan!"


@pytest.mark.parametrize(
    ("finishes", "why"),
    [
        ([(5, 88, 110), (5, 80, 112)], "Wren began round 5 ahead of Moss, 88 yd to 80, so ran first"),
        (
            [(5, 80, 112), (5, 80, 110)],
            "Photo finish: Wren and Moss began round 5 level, and Wren ran farther, 112 yd to 110",
        ),
        ([(5, 80, 110), (5, 80, 110)], "Wren and Moss began round 5 level, and both reached 110 yd"),
        ([(5, 88, 110), (5, 85, 112)], "Photo finish: Wren began round 5 ahead of Moss, 88 yd to 85"),
    ],
)
def test_a_result_says_why_the_winner_won(finishes, why):
    lobby = foot_race(["Wren", "Moss"])
    runners = tuple(
        replace(runner, status="finished", last_round=last, round_start=start, distance=end)
        for runner, (last, start, end) in zip(lobby.runners, finishes, strict=True)
    )
    assert result(replace(lobby, phase="over", runners=runners))[1].startswith(why)


@pytest.mark.parametrize(("tie", "note"), [(0.001, ""), (0.09, placings.DEAD_HEATS)])
def test_chances_that_add_up_past_100_are_explained(tie, note):
    chances = dict.fromkeys(("r1", "r2"), Chance((1 - tie) / 2, tie, 1))
    forecast = Forecast(chances=chances, rounds=1)
    lobby = foot_race(["Wren", "Moss"])

    assert view_of(lobby).odds(lobby, queries.standings(lobby), forecast).note == note
