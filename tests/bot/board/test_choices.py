"""Each runner finds their own options and stakes, though all share one row of buttons."""

import re

import pytest
from msgspec.structs import replace

from bot.board import layout
from bot.records.race import Attendance, Options, Race
from engine import queries
from engine.dice import Seed
from engine.games import rules_for
from tests.bot.board.races import play, relay
from tests.bot.board.test_layout import board_of
from tests.support.payloads import walk
from tests.support.room import plain

SEATS = {"r1": 1, "r2": 2, "r3": 3}
CART = {"yard": 50, "name": "Hay cart", "skill": "Athletics or Arcana", "dc": 11, "tailwind": False}


def in_round_2(*tricks, **changes):
    """Wren leads at 40 yards, from Moss at 30 and Tarn at 20. Each moves on d20 + 5."""
    runners = [
        {"name": name, "abilities": {"int": 3}, "speed": "30 ft", "head_start": yard} | trick
        for name, yard, trick in zip(("Wren", "Moss", "Tarn"), (40, 30, 20), tricks, strict=True)
    ]
    lobby = rules_for("footrace").read({"goal": 150, "tailwind": 5, "hurdles": [CART], "runners": runners})
    race = replace(lobby, phase="running", round=2)
    return race.with_runner(replace(race.runner("r1"), **changes))


PARTY = {"trick": "blink", "trick_name": "Misty Step"}, {"trick": "burst"}, {"trick": "shortcut"}


def test_the_awaited_runners_trick_has_their_name_for_it_and_the_others_can_choose_early():
    text, buttons = board_of(in_round_2(*PARTY), seats=SEATS)

    assert list(buttons)[:4] == ["Push", "Pass", "Misty Step", "Choose early"]
    assert buttons["Misty Step"]["custom_id"] == "own-choice:1:2:trick:r1"
    assert "Hay cart in 10 yd: Arcana +3 vs DC 11, or trip. Misty Step skips it." in text


@pytest.mark.parametrize(
    ("trick", "changes", "stakes"),
    [
        ("blink", {}, "Blink, once: a sure 25 yd."),
        ("blink", {"winded": True}, "Blink, once: a sure 12 yd."),
        ("burst", {"strain": 4}, "Burst, once: ~23 yd."),
        ("second-wind", {"strain": 4, "winded": True}, "Second wind, once: ~23 yd, sheds −4."),
        ("shortcut", {}, "Shortcut, once: ~40 yd (50%) or ~8."),
    ],
)
def test_a_tricks_stakes_are_in_the_runners_own_numbers(trick, changes, stakes):
    assert stakes in board_of(in_round_2({"trick": trick}, {}, {}, **changes), seats=SEATS)[0]


def test_a_shortcut_may_skip_an_obstacle_that_a_burst_does_not():
    shortcut, burst = (
        board_of(in_round_2({"trick": trick}, {}, {}), seats=SEATS)[0] for trick in ("shortcut", "burst")
    )
    assert "or trip. Shortcut may skip it." in shortcut and "skip" not in burst


def test_several_who_are_awaited_each_have_their_trick_and_their_numbers():
    text, buttons = board_of(in_round_2(*PARTY), seats=SEATS, options=Options("post"))

    assert {"Misty Step", "Burst", "Shortcut", "My options"} <= buttons.keys()
    assert "Moss: Pass ~16 yd · Push ~20 (tires −2) · Burst ~31 · Hay cart in 20 yd" in text
    assert re.search("Tarn: .* Shortcut ~40 or ~8", text)


def test_a_runners_own_page_has_their_stakes_and_only_their_buttons():
    state = in_round_2(*PARTY)
    race = Race(id=1, guild_id=1, channel_id=1, gm=9, game=state, seeds=(Seed("0" * 64),), seats=SEATS)
    parts = list(walk(layout.own_choice(race, queries.decisions(state)[1])))

    assert "Burst, once: ~31 yd." in plain(parts[0]["content"])
    assert {each["label"] for each in parts if "label" in each} == {"Pass", "Push", "Burst"}


def test_one_teams_exchange_is_not_mixed_with_anothers_push_and_pass():
    states = (each.state for each in play(relay(legs=[{"progress": 4}] * 3, push=True)))
    state = next(each for each in states if len({d.moment for d in queries.decisions(each)}) > 1)
    seats = {member: n for n, member in enumerate(queries.members(state), 1)}
    (due,) = queries.due(state)

    text, buttons = board_of(state, seats=seats, options=Options("post"))

    assert list(buttons)[: len(due.options) + 1] == [*(each.label for each in due.options), "Choose early"]
    assert "Push" not in text.partition("Waiting for")[2]


@pytest.mark.parametrize(("away", "ways"), [((), ["on"]), ((1,), ["on", "off"]), ((1, 2, 3), ["off"])])
def test_autopilots_buttons_say_which_way_they_switch(away, ways):
    attendance = dict.fromkeys(away, Attendance(autopilot=True))
    _, buttons = board_of(in_round_2(*PARTY), seats=SEATS, attendance=attendance)
    switches = {label: each["custom_id"] for label, each in buttons.items() if "Autopilot" in label}
    assert switches == {f"Autopilot {way}": f"autopilot:1:{way}" for way in ways}


def test_a_result_says_whom_autopilot_played_out():
    text, _ = board_of(play(relay())[-1].state, played_out=("r1",))
    assert "autopilot ran the rest for Bramble." in text
