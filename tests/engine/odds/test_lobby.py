import pytest

from bot.commands.game_commands import commands_of
from engine import games, queries
from engine.actions import COURSE, Adjust, Enter, Start
from engine.footrace import file as footrace_file
from engine.names import NPC_NAMES
from engine.odds import chances, lobby
from engine.relay import file as relay_file
from tests.support.odds_races import after, footrace, relay

ORDINARY = [(0, 0, 0), (1, 2, 0), (2, 1, 1), (2, 2, 2)]


def everyone(race):
    return {entrant.id for entrant in queries.standings(race)}


def fixed(race, fix):
    return after(race, *(Adjust(COURSE, dial, str(value)) for dial, value in fix.adjustables))


def with_ready_made(race, count, team=None):
    ready_made = games.rules_of(race).ready_made
    return after(race, *(Enter(ready_made(f"{name} {team}"), team=team) for name in NPC_NAMES[:count]))


@pytest.mark.parametrize("party", [ORDINARY, [(0, 0, 0)] * 4, [(2, 2, 2)] * 4])
def test_an_ordinary_party_is_warned_about_100_yards_and_every_fix_works(party):
    race = footrace(100, *party)
    check = lobby.check_course(race)
    assert "likely to stall" in check.warning
    assert {dial for fix in check.fixes for dial, _ in fix.adjustables} == {"goal", "tailwind"}
    for fix in check.fixes:
        recheck = lobby.check_course(fixed(race, fix))
        assert min(chance.finish for chance in recheck.forecast.chances.values()) >= 0.9
        assert recheck.forecast.rounds <= 12
        assert not recheck.warning


def test_the_strongest_tailwind_is_not_offered_beside_a_mild_one_that_works():
    check = lobby.check_course(footrace(100, (-3, 1, 5), (5, 4, 4)))
    assert check.fixes[0].label.startswith("Set a tailwind of")
    assert all(len(fix.adjustables) == 1 for fix in check.fixes)


@pytest.mark.parametrize("count", [1, 4, 8])
@pytest.mark.parametrize("preset", footrace_file.PRESETS)
def test_ready_made_runners_on_a_preset_course_get_no_warning(preset, count):
    race = with_ready_made(footrace_file.preset(preset, {}, deal=1), count)
    race = after(race, fit) if (fit := chances.fit(race)) else race
    check = lobby.check_course(race)
    assert (check.warning, check.fixes) == ("", ())


@pytest.mark.parametrize(("teams", "size"), [(1, 1), (2, 2), (8, 2), (3, 4), (8, 10)])
def test_ready_made_teams_on_the_default_relay_get_no_warning(teams, size):
    race = relay_file.read({})
    for number in range(teams):
        race = with_ready_made(race, size, f"Team {number}")
    assert lobby.check_course(race).warning == ""


@pytest.mark.parametrize(
    ("race", "drags"),
    [
        (footrace(400, (10, 9, 8), (11, 10, 8)), False),
        (footrace(1500, (10, 9, 8), (11, 10, 8)), True),
        (footrace(100, *ORDINARY, jog=1), True),
        (relay([12] * 4, {}, {}, {}), False),
        (relay([8] * 4, {"edge": -2}, {"edge": -2}, dc=15), True),
        (relay([100] * 5, {}, {}, dc=16), True),
    ],
)
def test_a_race_is_said_to_drag_only_when_it_does_and_every_fix_cures_it(race, drags):
    check = lobby.check_course(race)
    assert bool(check.warning) == bool(check.fixes) == drags
    for fix in check.fixes:
        assert lobby.check_course(fixed(race, fix)).warning == ""


def test_a_relay_of_hard_checks_is_offered_a_lower_dc():
    check = lobby.check_course(relay([8] * 4, {}, {}, dc=18))
    assert check.fixes[0].label.startswith("Lower the DC to")


def test_a_course_that_no_one_change_can_save_gets_a_combination():
    check = lobby.check_course(footrace(1000, (-18, 0, 0)))
    assert [[dial for dial, _ in fix.adjustables] for fix in check.fixes] == [["goal", "tailwind"]]


def test_an_empty_lobby_and_a_race_under_way_get_no_warning():
    for race in (footrace(100), relay_file.read({}), after(footrace(100, *ORDINARY), Start())):
        assert lobby.check_course(race).warning == ""


@pytest.mark.parametrize(
    "race",
    [
        footrace(100, (10, 9, 8)),
        footrace(100, *ORDINARY),
        relay([8, 8], {"edge": 4}),
    ],
)
def test_the_rival_that_add_rival_brings_wins_about_a_fair_share(race):
    joined = after(race, commands_of(race).rival(race))
    joined = after(joined, fit) if (fit := chances.fit(joined)) else joined
    (rival,) = everyone(joined) - everyone(race)
    assert chances.forecast(joined).chances[rival].first == pytest.approx(1 / len(everyone(joined)), abs=0.08)


@pytest.mark.parametrize("race", [relay_file.read({})])
def test_the_rival_for_an_empty_field_is_ready_made(race):
    members = queries.members(after(race, commands_of(race).rival(race))).values()
    assert members
    for member in members:
        assert member.name in NPC_NAMES
        assert member.character in (
            each.character for each in commands_of(race).ready_mades(race, member.name).values()
        )


@pytest.mark.parametrize(
    ("race", "head_start"),
    [
        (footrace(100, *ORDINARY), Adjust("r1", "distance", "60")),
        (relay([100] * 4, {"edge": -3}, {"edge": -3}), Adjust("t1", "progress", "50")),
    ],
)
def test_no_fix_shortens_the_course_to_behind_a_head_start(race, head_start):
    race = after(race, head_start)
    check = lobby.check_course(race)
    assert check.warning
    for fix in check.fixes:
        assert fixed(race, fix) != race
