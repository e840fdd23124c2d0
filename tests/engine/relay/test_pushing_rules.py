import pytest
from msgspec.structs import replace

from engine import games
from engine.actions import Enter
from engine.checks import read_checks
from engine.errors import BadInput, Refusal
from engine.relay import turn
from engine.relay.events import Carried, Hesitated
from engine.relay.obstacles import DropObstacle
from engine.relay.ready_made import ready_made
from engine.relay.tables import OBSTACLES
from tests.engine.relay.track import Track, legs, team

FIT = {"name": "Wren", "abilities": {"str": 6}}


@pytest.mark.parametrize(("face", "gained"), [(14, 0), (15, 2), (16, 4), (19, 4), (20, 10)])
def test_a_push_adds_5_to_the_dc_and_doubles_the_progress(face, gained):
    (carried,) = Track(push=True, legs=legs(12)).step("push", check=face).told(Carried)
    assert (carried.attempt.dc, carried.attempt.pushed, carried.progress) == (15, True, gained)


def test_a_pass_is_the_check_as_it_was_and_there_is_no_push_unless_the_race_allows_it():
    assert Track(push=True).step("pass", check=14).at() == (1, 2)
    with pytest.raises(Refusal, match="Choose Roll"):
        Track().step("push")


def test_a_prone_runners_push_is_doubled_before_it_is_halved():
    assert Track(push=True).adjust("t1", prone="yes").step("push", check=15).at() == (1, 1)


def test_a_push_does_not_double_a_setback():
    track = Track(push=True, legs=legs(8, obstacles=[{"name": "slippery", "setback": 2}]))
    assert track.step("push", check=14).at() == (1, -2)


def test_a_pushed_search_must_beat_the_higher_dc_to_find_the_ribbon():
    assert not Track(push=True, baton="ribbon").step("push", check=14).race.team("t1").ribbon_found


@pytest.mark.parametrize(("pace", "face", "gained"), [("pass", 14, 1), ("push", 19, 2)])
def test_a_roll_in_hand_reports_the_progress_that_a_prone_runner_would_get(pace, face, gained):
    track = Track(push=True).adjust("r1", prone="yes", inspiration=12).step(pace, check=face)
    assert track.told(Hesitated)[0].gained == turn.pending_gain(track.race) == gained
    assert track.step("keep").at() == (1, gained)


@pytest.mark.parametrize(("progress", "pace"), [(-1, "push"), (4, "push"), (5, "pass")])
def test_a_plan_or_a_standing_order_pushes_while_enough_of_the_leg_is_left(progress, pace):
    planned = Track(push=True, teams=[team("Foxes", "Wren", push_from=4)]).adjust("t1", progress=progress)
    assert (planned.due.default, planned.due.advised) == (pace, False)
    free = Track(push=True).adjust("t1", progress=progress)
    ordered = games.rules_of(free.race).ordered
    assert free.due.advised and ordered(free.race, free.due, {"push_from": 4}) == pace
    assert ordered(free.race, free.due, {"auto_roll": True}) == "pass"
    assert ordered(free.race, free.due, {"roll": True}) == "pass"  # as formats 1 and 2 stored it
    assert ordered(free.race, free.due, {"exchange": "running"}) is None


@pytest.mark.parametrize(("temperament", "pace"), [("cautious", "pass"), ("reckless", "push")])
def test_a_temperament_is_a_plan_for_pushing_too(temperament, pace):
    rival = Enter(ready_made("Ash"), temperament, "Owls")
    track = Track(push=True, teams=[team("Foxes", "Wren")]).do(rival).step(check=2)
    for progress in (-500, 7):
        assert track.adjust("t2", progress=progress).due.default == pace


@pytest.mark.parametrize("secret", [{"hidden": True}, {"secret_dc": True}])
def test_an_npcs_rule_of_thumb_gives_away_no_secret(secret):
    wall = replace(OBSTACLES["passing-opponents"], dc=22, setback=0)
    track = Track(push=True, teams=[team("Foxes", FIT)])
    race = track.race
    assert track.due.default == "push"
    assert track.do(DropObstacle(wall)).due.default == "pass"
    track.race = race
    assert track.do(DropObstacle(replace(wall, **secret))).due.default == "push"


def test_open_track_takes_the_legs_own_check_and_a_track_in_a_file_is_only_a_name():
    course = [{"progress": 1, "check": "Arcana or WIS (Survival)"}, {"progress": 8, "track": "ley lines"}]
    wise = {"name": "Wren", "abilities": {"wis": 4}}
    track = Track(legs=course, teams=[team("Foxes", wise)]).step(check=6)
    assert track.told(Carried)[0].attempt.roll.check == read_checks("Survival")[0]
    assert track.step().told(Carried)[0].attempt.roll.check == read_checks("Athletics")[0]
    with pytest.raises(BadInput, match=r'legs\[1\].check: .*"arcana"'):
        Track(legs=legs(8, check="arcane"))


def test_an_obstacle_named_after_open_track_is_still_an_obstacle_and_keeps_its_description():
    fake = {"name": "Open track", "check": "Athletics", "description": " A false\ncalm "}
    track = Track(legs=legs(8, obstacles=[fake])).step(check=10)
    assert track.race.team("t1").met == 1
    assert track.told(Carried)[0].attempt.obstacle.description == "A false calm"
