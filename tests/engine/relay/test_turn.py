import pytest

from engine import games, queries
from engine.errors import Refusal
from engine.relay.events import Carried, Exchanged, TubeSaved
from engine.relay.obstacles import DropObstacle
from engine.relay.tables import OBSTACLES
from engine.state import LAST_ROUND
from tests.engine.relay.track import Track, legs, team

SOLO = [team("Foxes", "Wren", "Moss")]
BRIDGE = {"name": "Rope bridge", "check": "DEX (Acrobatics)", "setback": 3}


def faced(track, **dice):
    return track.step(**dice).told(Carried)[0].attempt.obstacle.name


@pytest.mark.parametrize(("die", "progress"), [(9, 0), (10, 1), (11, 2), (14, 2), (15, 3), (19, 3), (20, 5)])
def test_progress_follows_the_margin(die, progress):
    assert Track().step(check=die).at() == (1, progress)


def test_a_natural_1_or_20_decides_the_row_whatever_the_total():
    mighty = [team("Foxes", {"name": "Wren", "totals": {"athletics": 30}})]
    assert Track(teams=mighty).step(check=1).at() == (1, 0)
    assert Track(teams=mighty).step(check=2).at() == (1, 5)
    assert Track(dc=40).step(check=20).at() == (1, 5)


def test_the_ribbon_comes_first_then_a_drop_then_the_list_then_open_track():
    track = Track(baton="ribbon", teams=SOLO, legs=legs(50, obstacles=["slippery"]))
    track.do(DropObstacle(OBSTACLES["high-altitude"]))
    assert [faced(track, check=die) for die in (2, 10, 2, 2, 2)] == [
        "Ribbon search", "Ribbon search", "High altitude", "Slippery", "Open track",
    ]  # fmt: skip


def test_a_runner_uses_the_better_of_two_checks():
    wise = [team("Foxes", {"name": "Wren", "abilities": {"wis": 1, "dex": 2}, "expertise": ["insight"]})]
    (carried,) = Track(teams=wise, legs=legs(8, obstacles=["slippery"])).step().told(Carried)
    assert (str(carried.attempt.roll.check), carried.attempt.roll.modifier) == ("WIS (Insight)", 5)


def test_a_setback_goes_below_zero_but_never_to_an_earlier_leg():
    track = Track(teams=SOLO, legs=legs(8, 8, obstacles=[BRIDGE])).reach_line().step("standing").step(check=2)
    assert track.at() == (2, -3)
    assert queries.standings(track.race)[0].progress == 5


def test_a_prone_runner_earns_half_pays_in_full_and_gets_up():
    track = Track(teams=SOLO).adjust("r1", prone=True).step(check=20)
    assert track.at() == (1, 2)
    assert track.step(check=20).at() == (1, 7)
    assert Track(legs=legs(8, obstacles=[BRIDGE])).adjust("r1", prone=True).step(check=2).at() == (1, -3)


def test_advantage_and_disadvantage_last_one_check_and_cancel_out():
    assert Track().adjust("t1", advantage=True).step(check=2, advantage=15).at() == (1, 3)
    assert Track().adjust("r1", disadvantage=True).step(check=15, disadvantage=2).at() == (1, 0)
    track = Track().adjust("r1", advantage=True, disadvantage=True).step(check=11, advantage=20)
    assert track.at() == (1, 2)
    assert not track.race.member("r1").advantage


@pytest.mark.parametrize(("die", "start"), [(20, 2), (15, 2), (14, 1), (10, 1), (9, -1), (6, -1), (5, -2)])
def test_a_running_exchange_sets_the_next_start(die, start):
    track = Track().reach_line()
    assert track.due.runner == "r2"
    assert track.step("running", exchange=die).at() == (2, start)


def test_spare_progress_is_lost_and_the_receiver_waits_for_the_next_round():
    track = Track().reach_line().step("standing")
    assert track.at() == (2, 0)
    assert [decision.runner for decision in queries.decisions(track.race)] == ["r3"]


def test_a_head_start_stops_short_of_the_next_line():
    assert Track(legs=legs(8, 1)).reach_line().step("running", exchange=20).at() == (2, 0)


def test_a_runner_who_keeps_the_baton_makes_no_exchange_but_loses_the_ribbon():
    track = Track(baton="ribbon", teams=[team("Foxes", "Wren")]).reach_line()
    assert (track.at(), track.told(Exchanged)) == ((2, 0), [])
    assert faced(track) == "Ribbon search"


def test_runners_start_over_when_there_are_more_legs():
    track = Track(teams=SOLO, legs=legs(8, 8, 8)).reach_line().step("standing").reach_line()
    assert track.due.runner == "r1"


def test_a_disqualified_team_has_no_place_and_its_tube_still_goes_off():
    track = Track(baton="tube", bad_exchange="disqualify").adjust("t2", progress=7).reach_line()
    track.step("running", exchange=1, save=[1, 1, 14])
    assert [(e.attempt.runner, e.prone) for e in track.told(TubeSaved)] == [
        ("r1", False), ("r2", False), ("r3", True),
    ]  # fmt: skip
    while track.race.phase == "running":
        track.step()
    assert [[each.name for each in place] for place in queries.places(track.race)] == [["Bears"]]


def test_the_tube_spares_holders_more_than_1_from_the_line():
    track = (
        Track(baton="tube").adjust("t2", progress=6).reach_line().step("running", exchange=1, save=[1, 14])
    )
    assert [(e.attempt.runner, e.prone) for e in track.told(TubeSaved)] == [("r1", False), ("r2", True)]


def test_a_prone_holder_who_saves_against_the_tube_stays_prone():
    track = Track(baton="tube").adjust("t2", progress=7, prone=True).reach_line()
    assert track.step("running", exchange=1, save=[20, 20, 20]).race.member("r3").prone


@pytest.mark.parametrize(("before", "after"), [(2, 7), (8, 10)])
def test_an_exchange_recharges_the_wand_up_to_10(before, after):
    track = Track(baton="wand").adjust("t1", charges=before).reach_line().step("standing", recharge=4)
    assert track.race.team("t1").charges == after


def test_teams_place_in_the_order_in_which_they_finish():
    track = Track(legs=legs(1), order="rivals-first").step(check=10).step(check=20)
    assert [[each.name for each in place] for place in queries.places(track.race)] == [["Bears"], ["Foxes"]]


def test_teams_still_running_after_the_last_round_are_spent_and_share_a_place_if_level():
    track = Track()
    while track.race.phase == "running":
        track.step(check=2)
    assert track.race.round == LAST_ROUND
    assert [[each.status for each in place] for place in queries.places(track.race)] == [["spent", "spent"]]


def test_holders_yet_to_go_can_roll_early_under_one_moment():
    assert [(d.id, d.due) for d in queries.decisions(Track().race)] == [("1/r1", True), ("1/r3", False)]


def test_standing_orders_cover_the_roll_and_the_exchange_separately():
    track = Track()
    ordered = games.rules_of(track.race).ordered
    assert [ordered(track.race, track.due, o) for o in ({"roll": True}, {})] == ["roll", None]
    track.reach_line()
    assert ordered(track.race, track.due, {"roll": True}) is None
    assert ordered(track.race, track.due, {"exchange": "running"}) == "running"


def test_an_exchange_follows_the_teams_plan_or_else_advice():
    assert Track().reach_line().due.advised
    planned = Track(teams=[team("Foxes", "Wren", "Moss", exchange="running")]).reach_line().due
    assert (planned.advised, planned.default) == (False, "running")


def test_a_choice_that_is_not_on_offer_is_refused():
    with pytest.raises(Refusal, match="Choose Roll"):
        Track().step("running")
