"""The odds move arrays of teams, so they restate some rules. Each is held here against the engine's own."""

import numpy as np
import pytest
from msgspec.structs import replace

from engine import queries
from engine.actions import Adjust, Start, Withdraw
from engine.odds import chances
from engine.relay import order
from engine.relay.obstacles import DropObstacle
from engine.relay.odds.model import Model
from engine.relay.odds.moves import Moves
from engine.relay.odds.rollers import OneResult
from engine.relay.tables import OBSTACLES
from tests.engine.relay.odds.steps import assert_play_agrees, next_steps
from tests.engine.relay.track import Track, legs, team
from tests.support.odds_races import after, assert_odds_average_out

pytestmark = pytest.mark.usefixtures("by_plan")
STRONG, NIMBLE, WISE = ({"name": name, "abilities": {name: 5}} for name in ("str", "dex", "wis"))
HEAT = replace(OBSTACLES["intense-heat"], dc=15, setback=1)
COURSE = [
    {"progress": 6, "check": "Arcana", "obstacles": ["high-altitude", {"name": "broken-ground", "dc": 4}]},
    {"progress": 7, "check": "Acrobatics", "obstacles": [{"name": "archery-practice", "dc": 19}, "slippery"]},
    {"progress": 3},
]


def started(*dials, exchange="standing", push_from=None, **keys):
    """Foxes are up first, with three unlike runners. A dial is (target, name, value), or an action."""
    plan = {"exchange": exchange} | ({} if push_from is None else {"push_from": push_from})
    teams = [team("Foxes", STRONG, NIMBLE, WISE, **plan), team("Bears", "Tarn", side="rival")]
    race = Track(**{"legs": COURSE, "teams": teams, **keys}).race
    return after(race, *(Adjust(*d[:2], str(d[2])) if isinstance(d, tuple) else d for d in dials))


def with_foxes(race, **changes):
    return race.with_team(replace(race.team("t1"), **changes))


def at_line(race, **changes):
    return with_foxes(race, progress=6, last_round=1, **changes)


def assert_agree(race, without):
    """And the rule matters: the odds are not those of the race `without` it."""
    assert_odds_average_out(race, next_steps(race))
    assert abs(chances.forecast(race).chances["t1"].win - chances.forecast(without).chances["t1"].win) > 1e-4


@pytest.mark.parametrize("met", [0, 1, 2])
def test_the_next_obstacle_is_the_search_then_a_dropped_one_then_a_listed_one_then_open_track(met):
    plain = started(("t1", "obstacles_met", met))
    assert_agree(plain, with_foxes(plain, met=0 if met == 2 else 2))
    assert_agree(after(plain, DropObstacle(HEAT, "t1")), plain)
    assert_agree(replace(after(plain, DropObstacle(HEAT, "t1")), baton="ribbon"), plain)


@pytest.mark.parametrize("dropped", [(), (HEAT,)])
@pytest.mark.parametrize("skips", [1, 2, 4])
def test_skips_in_hand_are_used_on_the_next_leg(skips, dropped):
    assert_agree(at_line(started(), skips=skips, dropped=dropped), at_line(started(), dropped=dropped))


@pytest.mark.parametrize("exchange", ["standing", "running"])
@pytest.mark.parametrize("carried", [-3, 2, 20])
def test_progress_carried_over_a_line_counts_on_the_next_leg(carried, exchange):
    assert_agree(at_line(started(exchange=exchange), carried=carried), at_line(started(exchange=exchange)))


@pytest.mark.parametrize("others_down", [(), ("r2",), ("r2", "r3")])
def test_a_fallen_holder_is_relieved_by_the_next_who_stands(others_down):
    def race(hp):
        zones = [{"kind": "missile", "attack": 9, "damage": "1d2+18"}]
        return started(("r1", "hp", hp), *((r, "hp", 0) for r in others_down), legs=legs(3, zones=zones))

    assert_agree(race(19), race(20))


@pytest.mark.parametrize("gone", [[Withdraw("r2")], [("r2", "hp", 0)], [Withdraw("r2"), Withdraw("r3")]])
def test_the_receiver_is_the_next_runner_who_is_fit(gone):
    near = ("t1", "progress", 5)
    assert_agree(started(near, *gone, exchange="running"), started(near, exchange="running"))
    if len(gone) == 1:
        assert_agree(at_line(started(*gone, exchange="running")), at_line(started(exchange="running")))


@pytest.mark.parametrize("luck", [False, True])
def test_a_dropped_tube_can_fell_its_receiver(luck):
    race = at_line(started(Withdraw("t2"), exchange="running", baton="tube", exchange_dc=20, luck=luck))
    assert_odds_average_out(race, next_steps(race))
    assert chances.forecast(race).rounds > chances.forecast(replace(race, baton="stick")).rounds + 0.01


@pytest.mark.parametrize(("progress", "caught"), [(-1, True), (-2, False)])
def test_a_dropped_tube_catches_a_rival_only_near_the_line(progress, caught):
    ahead = ("t2", "leg", 2), ("t2", "progress", progress), ("r2", "athletics", 30), ("r4", "athletics", 30)
    race = at_line(started(*ahead, legs=legs(6, 3), exchange="running", exchange_dc=40, baton="tube"))
    forecast = chances.forecast(race)
    assert_play_agrees(race, 300)
    assert (forecast.chances["t2"].win < 0.85) == caught


@pytest.mark.parametrize("push_from", [1, 100])
@pytest.mark.parametrize("luck", [0, 2, 3, 5])
def test_luck_is_gained_on_a_failed_save_and_spent_as_an_npc_would(luck, push_from):
    keys = {"push": True, "push_from": push_from, "legs": COURSE[:1]}
    race = started(("r1", "luck", luck), luck=True, **keys)
    assert_agree(race, started(**keys))
    pending = [each for _, each in next_steps(race) if each.pending]
    assert bool(pending) == bool(luck)
    for each in pending[:3]:
        assert_odds_average_out(each, next_steps(each))


@pytest.mark.parametrize("push_from", [None, 1])
@pytest.mark.parametrize(
    "dial",
    [("advantage", "yes"), ("disadvantage", "yes"), ("bonus_die", 4), ("inspiration", 6), ("prone", "yes")],
)
def test_a_condition_counts_on_a_check_as_it_does_in_play(dial, push_from):
    keys = {"push": True, "push_from": push_from}
    assert_agree(started(("r1", *dial), **keys), started(**keys))


@pytest.mark.parametrize("dial", [("advantage", "yes"), ("bonus_die", 4), ("inspiration", 6)])
def test_a_condition_counts_on_an_exchange_as_it_does_in_play(dial):
    assert_agree(at_line(started(("r2", *dial), exchange="running")), at_line(started(exchange="running")))


def test_advantage_and_disadvantage_cancel():
    both = started(("r1", "advantage", "yes"), ("r1", "disadvantage", "yes"))
    assert_agree(both, started(("r1", "advantage", "yes")))


def test_the_rule_of_thumb_for_pushing_is_the_one_that_npcs_use():
    races = [
        started(("t1", "progress", n), ("r1", "con", m), push=True) for n in range(-3, 6) for m in (0, 9)
    ]
    defaults = [queries.due(race)[0].default == "push" for race in races]
    plans = [Moves(model := Model(race), OneResult()).plans(model.rows(race))[0] for race in races]
    assert plans == defaults and set(defaults) == {False, True}


def test_in_popcorn_order_a_runner_calls_their_own_side_and_the_hindmost():
    sure = {"abilities": {"str": 30}}
    sides = {"A": "pc", "B": "pc", "C": "pc", "D": "rival"}
    teams = [team(name, {"name": name * 2, **sure}, side=side) for name, side in sides.items()]
    race = after(Track(start=False, order="popcorn", legs=legs(5), teams=teams).race, Start())
    race = after(race, Adjust("t2", "progress", "2"), Adjust("t3", "progress", "1"))
    race = replace(with_foxes(race, last_round=1), picker="r1", picked=None)
    assert order.usual_pick(race, order.up_next(race)).id == "t3"
    wins = [chance.win for chance in chances.forecast(race).chances.values()]
    # Each finishes unless they roll a 1, so the order of their chances is the order of the calls.
    assert list(np.argsort(wins)[::-1][:3]) == [2, 1, 3]
    assert wins[2] == pytest.approx(0.95, abs=0.01)
