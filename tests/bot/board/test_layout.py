"""What a board shows, and that however much a race holds it stays within Discord's limits."""

import itertools
import re

import pytest
from msgspec.structs import replace

from bot.board import layout
from bot.cli.play import run_race
from bot.records.race import Attendance, Options, Race
from bot.records.story import StoryEntry
from engine import queries, reducer
from engine.actions import COURSE, Adjust
from engine.dice import QueuedDice, Seed, SeededDice
from engine.games import rules_for
from engine.names import NPC_NAMES
from engine.odds.chances import fit
from engine.odds.forecasts import Chance, CourseCheck, Fix, Forecast
from tests.bot.board.races import foot_race, play, relay, story_of
from tests.support.payloads import check_limits, walk
from tests.support.room import plain

LARGEST_ID = 2**63 - 1


def largest_footrace(filler):
    numbers = {
        "level": 60,
        "speed": 20,
        "athletics": 100,
        "endurance": -100,
        "acrobatics": 100,
        "push_within": 0,
    }
    runners = [{"name": f"{n:02}{filler * 78}", **numbers} for n in range(24)]
    return rules_for("footrace").read(
        {"title": filler * 80, "goal": 400, "hurdles": list(range(101, 201)), "runners": runners}
    )


def largest_relay(filler):
    obstacle = {"name": filler * 80, "check": "DEX (Sleight of Hand) or WIS (Animal Handling)", "setback": 1}
    legs = [{"progress": 1, "track": filler * 80, "obstacles": [obstacle] * 3} for _ in range(20)]
    teams = [
        {
            "name": f"{team:02}{filler * 78}",
            "exchange": "running",
            "runners": [{"name": f"{team}{n}r{filler * 77}"} for n in range(10)],
        }
        for team in range(8)
    ]
    return rules_for("relay").read(
        {"title": filler * 80, "dc": 5, "baton": "tube", "luck": True, "legs": legs, "teams": teams}
    )


@pytest.mark.parametrize("filler", ["W", "*", "🐉"])
@pytest.mark.parametrize("largest", [largest_footrace, largest_relay])
def test_the_largest_races_shed_detail_and_never_fail(largest, filler):
    lobby = largest(filler)
    log = run_race(lobby, SeededDice(Seed("large")))
    seats = {member: LARGEST_ID - n for n, member in enumerate(queries.members(lobby))}
    chances = {entrant.id: Chance(0.001, 0, 0.999) for entrant in queries.standings(lobby)}
    fixes = tuple(Fix("x" * 80, (("goal", 1000 + n), ("jog", 100))) for n in range(6))
    outlook = CourseCheck(Forecast(chances=chances, rounds=300, samples=100), filler * 900, fixes)
    story = [StoryEntry(b.events, a.game, b.game, own=True) for a, b in itertools.pairwise(log[:13])]
    for game in (lobby, *(entry.game for entry in log[:: len(log) // 8 or 1]), log[-1].game):
        for away in (False, True):
            race = Race(
                id=LARGEST_ID,
                guild_id=1,
                channel_id=1,
                game=game,
                seeds=(Seed("0" * 64),) * 2,
                options=Options("post", bets=True, real_dice=True),
                gm=LARGEST_ID,
                seats=seats,
                attendance=dict.fromkeys(seats.values(), Attendance(autopilot=away)),
                paused="idle" if away else None,
            )
            board = layout.board(
                race, layout.Extras(outlook, picture="p" * 1024, notice="n" * 120, story=story)
            )
            check_limits(board)
            check_limits(layout.record(race))
            check_limits(layout.details(race))
            check_limits(layout.moved(race, story))
            shown = plain("\n".join(each.get("content", "") for each in walk(board)))
            assert all(entrant.name[:3] in shown for entrant in queries.standings(game))


def board_of(game, story=(), **keys):
    """Its text and its buttons, with a player in the first lane."""
    table = {"id": 1, "guild_id": 1, "channel_id": 1, "gm": 9, "seats": {"r1": 7}} | keys
    race = Race(game=game, seeds=(Seed("0" * 64),), **table)
    parts = list(walk(layout.board(race, layout.Extras(story=story))))
    text = plain("\n".join(each["content"] for each in parts if "content" in each))
    return text, {each["label"]: each for each in parts if "label" in each}


def test_the_taps_own_turn_stays_with_its_arithmetic_however_many_follow():
    history = play(foot_race(NPC_NAMES[:12]))[1:9]
    story = story_of(history)
    first = queries.names(history[0].state)[story[0].events[0].runner]

    assert f"\n{first} " not in board_of(history[-1].state, story)[0]
    text, _ = board_of(history[-1].state, [replace(story[0], own=True), *story[1:]])
    assert re.search(f"\n{first} .*\n(Move|Push): d20", text)


@pytest.mark.parametrize("runner", ["r1", "r6"])
def test_of_level_runners_the_one_who_tapped_has_their_sentence_and_arithmetic(runner):
    before, after = play(foot_race(NPC_NAMES[:6]))[:2]
    story = [StoryEntry(after.events, before.state, after.state, own=True, tapped_by=(runner,))]

    text, _ = board_of(after.state, story)

    assert re.search(f"\n{queries.names(after.state)[runner]} .*\n(Move|Push): d20", text)


def test_a_choice_has_its_stakes_its_person_and_no_favourite():
    text, buttons = board_of(play(foot_race(["Wren"], hurdles=[40], tailwind=2))[1].state)

    assert "Waiting for Wren (<@7>)" in text
    assert re.search(r"Pass ~\d+ yd · Push ~\d+, then all rolls −2", text)
    assert re.search(r"Hurdle in \d+ yd: Acrobatics \+\d+ vs DC 15", text)
    assert buttons["Push"]["style"] == buttons["Pass"]["style"]


@pytest.mark.parametrize(("die", "told"), [(20, False), (1, True)])
def test_endurance_is_on_the_board_only_when_it_fails(die, told):
    dice = QueuedDice({("r1", "endurance"): (die,)}, "manual", SeededDice(Seed("tired")))
    before, after, *_ = play(foot_race(["Wren"]), dice=dice)
    story = [StoryEntry(after.events, before.state, after.state, own=True, tapped_by=("r1",))]

    text, _ = board_of(after.state, story)

    assert bool(re.search(r"Move: .* Endurance \d+ vs DC 10 ✗ −2 tired", text)) == told
    assert ("yd, tired −2" in text) == told and not re.search(r"Endurance \d+.* ✓", text)


def test_an_exchange_has_its_check_and_stakes_and_the_course_is_not_repeated():
    history = play(relay(["Foxes"], legs=[{"progress": 1}, {"progress": 8, "track": "The long road"}]))
    state = next(each.state for each in history if each.state.at_line(each.state.teams[0]))
    text, _ = board_of(state, seats={"r2": 7})

    assert "Running: 55%, WIS (Insight) +3 vs DC 13." in text
    assert "Standing is safe" in text and "you drop it: you start at −2" in text
    assert "The long road" not in text


def test_a_race_with_no_player_has_no_button_for_one():
    state = play(foot_race())[1].state
    assert list(board_of(state, seats={})[1]) == ["Log", "GM"]


def test_a_lobby_says_what_it_fitted_and_why_and_keeps_the_commitment_behind_a_button():
    party = [
        {"name": "Wren", "abilities": {"str": 3, "con": 3}},
        {"name": "Moss", "abilities": {}, "speed": "25 ft"},
    ]
    lobby = rules_for("footrace").read({"goal": 100, "tailwind": "auto", "runners": party})
    lobby, _ = reducer.adjust(lobby, Adjust(COURSE, "even_odds", "yes"))
    lobby, _ = reducer.apply(lobby, fit(lobby), SeededDice(Seed("fit")))
    text, buttons = board_of(lobby)

    assert f"Tailwind: +{lobby.tailwind}, to help all finish." in text
    assert "Head starts even the odds, or Wren would win" in text
    assert "speed 30 ft (assumed)" in text and Seed("0" * 64).commitment not in text
    assert [buttons[label]["custom_id"] for label in ("Drop head starts", "Rules as written")] == [
        "even:1:no",
        "as-written:1:yes",
    ]


@pytest.mark.parametrize("started", [False, True])
def test_a_horde_with_one_long_name_can_be_told_apart(started):
    name = "Goblin Skirmisher of the Black Vale"
    lobby = foot_race([name, *(f"{name} {n}" for n in range(2, 25))])
    text, _ = board_of(play(lobby)[1].state if started else lobby, seats={})
    assert len(set(re.findall(r"Goblin Sk[^…\n]*…\d*", text))) == 24


def test_a_lobby_of_five_shows_each_trick_and_keeps_the_numbers_behind_a_button():
    party = [{"name": name, "abilities": {"str": 1}} for name in NPC_NAMES[:5]]
    lobby = rules_for("footrace").read(
        {"goal": 150, "tricks": True, "dealt": [60, 95, 125], "runners": party}
    )
    seats = {f"r{n}": n for n in range(1, 6)}
    text, _ = board_of(lobby, seats=seats)
    race = Race(id=1, guild_id=1, channel_id=1, gm=9, game=lobby, seeds=(Seed("0" * 64),), seats=seats)
    details = plain("\n".join(each.get("content", "") for each in layout.details(race)))

    assert text.count("✨") == 5 and "Athletics +1" not in text and "DC" not in text
    assert details.count("Athletics +1") == 5 and details.count(", DC ") == 3
    assert Seed("0" * 64).commitment in details and "0" * 64 not in details
