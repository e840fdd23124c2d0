from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import games, queries, reducer, rulings, stunts
from engine.actions import COURSE, Adjust, Enter, Start, Step, Substitute, Withdraw
from engine.chase import file
from engine.chase.sides import AddRival, ChangeSide
from engine.chase.state import Caught
from engine.dice import QueuedDice, Seed, SeededDice
from engine.errors import BadInput, Refusal
from engine.footrace.fitting import AsWritten
from engine.footrace.ready_made import all_rounder
from engine.rulings import Ruling
from engine.state import Outcome
from engine.stunts import Stunt
from tests.support.chase import DICE, after, chase, fitted, hazard, played, result, runner

RULES = games.rules_for("chase")
WREN = runner("Wren", "quarry", push_within=0)


def tens(*lanes):
    queues = {(lane, purpose): [10] * 50 for lane in lanes for purpose in RULES.scripted_rolls}
    return QueuedDice(queues, "script", DICE)


def field(state):
    return [(each.name, state.side_of(each), each.distance) for each in state.field]


def test_quarry_who_end_a_round_level_with_a_pursuer_are_caught():
    *_, (_, events, final) = played(chase(WREN, hazard(30)), tens("r1"))
    assert Caught("r1", "r2") in events
    assert (final.round, final.runner("r1").distance, final.entrant("r2").distance) == (2, 60, 60)


def test_the_last_escape_ends_the_chase_before_the_pursuers_move():
    final = result(chase(WREN, hazard(200), gap=80), tens("r1"))
    assert (final.runner("r1").status, final.entrant("r2").distance) == ("escaped", 0)


def test_a_hazard_rolls_nothing_and_ignores_hurdles():
    final = result(chase(WREN, hazard(10), hurdles=[5]), tens("r1"))
    assert final.entrant("r2").distance == 30
    assert "r2" not in queries.members(final)


def test_spent_quarry_wait_to_be_reached():
    final = result(chase(runner("Slug", "quarry", skill=-30), hazard(7)))
    assert (final.round, final.runner("r1").status) == (3, "caught")


def test_quarry_escape_once_every_pursuer_is_spent():
    final = result(chase(WREN, runner("Slug", "pursuer", skill=-30)))
    assert (final.round, final.runner("r1").status) == (0, "escaped")


def test_a_chase_has_no_places_and_no_winner():
    final = result(chase(WREN, hazard(1)))
    assert (queries.places(final), queries.winners(final)) == ([], ())


def test_a_head_start_of_their_own_replaces_the_gap():
    lobby = after(
        chase(WREN, runner("Moss", "quarry", head_start=5), hazard(9, head_start=2)),
        Adjust(COURSE, "gap", "30"),
    )
    assert [each.distance for each in (*lobby.field, *lobby.hazards)] == [30, 5, 2]


@pytest.mark.parametrize(
    ("runners", "keys", "cause"),
    [
        ([WREN, hazard(9)], {"gap": 100}, "already safe"),
        ([WREN, hazard(9)], {"gap": 0}, "gap: Give a whole number from 1"),
        ([WREN, hazard(9, role="Quarry")], {}, "A hazard cannot be quarry"),
        ([WREN, hazard(201)], {}, "pace: Give a whole number from 1 to 200"),
        ([WREN, hazard(9, athletics=3)], {}, 'Unknown key "athletics"'),
        ([{"name": "Wren", "abilities": {}}], {}, "role: This key is missing"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(runners, keys, cause):
    with pytest.raises(BadInput, match=cause):
        chase(*runners, **keys)


@pytest.mark.parametrize(("only", "cause"), [(WREN, "nobody is pursuing"), (hazard(9), "nobody is fleeing")])
def test_a_chase_needs_someone_on_each_side(only, cause):
    with pytest.raises(Refusal, match=cause):
        after(chase(only), Start())


def test_stand_ins_make_way_for_the_gms_own_npcs_and_return_when_those_go():
    lobby = after(file.preset("flee", {}), Enter(all_rounder("Wren"), npc=False))
    assert [each.name for each in lobby.on_side("pursuer")] == ["Sergeant", "Guard", "Watchman"]
    lobby = after(lobby, Enter(all_rounder("Guard"), matched=True))
    assert field(lobby) == [("Wren", "quarry", 20), ("Guard", "pursuer", 0)]
    assert len(after(lobby, Withdraw(lobby.field[1].id)).on_side("pursuer")) == 3


def test_stand_ins_that_the_gm_has_changed_or_added_to_stay():
    lobby = file.preset("flee", {})
    assert len(after(lobby, AddRival()).field) == 4
    assert len(after(lobby, Withdraw("r1")).field) == 2
    assert len(after(lobby, Adjust("r1", "speed", "8"), Enter(all_rounder("Dog"))).field) == 4


def test_a_boulder_keeps_the_pace_of_the_middle_players_mean_first_move():
    lobby = fitted(after(file.preset("boulder", {"tailwind": 5}), Enter(all_rounder("Wren"), npc=False)))
    assert [each.pace for each in lobby.hazards] == [19]  # 10.5 + 3 Athletics + 5


def test_quarry_added_mid_chase_join_the_rearmost():
    state = after(chase(WREN, hazard(5)), Start(), Step({"r1": "pass"}), dice=tens("r1"))
    assert after(state, Enter(all_rounder("Late"), team="quarry")).field[-1].distance == 40


def test_guards_whom_the_gm_removes_stay_removed():
    lobby = after(file.preset("flee", {}), Withdraw("r1"), Withdraw("r2"), Withdraw("r3"))
    assert lobby.pursuers() == RULES.rematch(lobby).pursuers() == []


def test_removing_the_last_pursuer_mid_round_ends_the_chase():
    state = after(chase(WREN, hazard(5)), Start(), Withdraw("r2"))
    assert (state.phase, queries.outcomes(state)) == ("over", {"r1": Outcome("escaped", None)})


def party(*starts, **keys):
    """In round 2, with everyone where they started. Each rolls 10s, for 20 yards."""
    quarry = (runner(f"Q{yard}-{n}", "quarry", head_start=yard) for n, yard in enumerate(starts))
    return replace(after(chase(*quarry, hazard(1), goal=200, **keys), Start()), round=2)


def options(state):
    return [[option.id for option in decision.options] for decision in queries.decisions(state)]


def test_help_gives_half_the_move_to_the_rearmost_friend_who_rolls_for_no_hurdle():
    state = party(60, 40, 30, hurdles=[35])
    assert options(state) == [["push", "pass", "help"], ["push", "pass", "help"], ["push", "pass"]]
    state = after(state, Step({"r1": "help"}), dice=tens("r1"))
    assert [(each.distance, each.rolled_for) for each in state.field] == [(70, ()), (40, ()), (40, (35,))]
    assert [each.runner for each in queries.decisions(state)] == ["r2", "r3"]


def test_help_brings_a_friend_no_farther_than_where_the_helper_began():
    state = after(party(60, 60, 57), Step({"r1": "help", "r2": "help"}), dice=tens("r1", "r2"))
    assert [each.distance for each in state.field] == [77, 80, 60]


def test_nobody_helps_in_round_one():
    assert options(replace(party(60, 30), round=1)) == [["pass"], ["pass"]]


@pytest.mark.parametrize(("gap", "certain"), [(5, True), (12, False)])
def test_pursuers_are_not_asked_once_the_catch_is_certain(gap, certain):
    # Even on a 1 the guard makes 11 yards, and the thief cannot move.
    lobby = chase(runner("Thief", "quarry", skill=-30), runner("Guard", "pursuer"), gap=gap)
    assert RULES.settled(after(lobby, Start())) == certain


@pytest.mark.parametrize(("boulder", "certain"), [(101, True), (100, False)])
def test_nor_are_quarry_whom_no_choice_can_save(boulder, certain):
    # The best that the leader can do is a push on a 20, for 42 yards.
    assert RULES.settled(after(party(60, 30), Adjust("r3", "distance", str(boulder)))) == certain


def test_a_ruling_catches_frees_and_lets_escape():
    state = after(party(60, 30), Adjust("r3", "distance", "15"), Ruling(("r2",), "caught"))
    assert state.runner("r2").status == "caught"
    state = after(state, Ruling(("r2",), "freed"))
    assert (state.runner("r2").status, state.runner("r2").distance) == ("running", 35)
    assert after(state, Ruling(("r1", "r2"), "escaped")).phase == "over"


def test_a_stunt_may_move_a_friend_and_cannot_hinder_a_hazard():
    aims = stunts.terms(party(40, 30, stunts=True), "r1").aims
    assert [(each.kind, each.target) for each in aims] == [("gain", "r1"), ("gain", "r2")]


def meddling(state):
    lanes = st.sampled_from([each.id for each in queries.standings(state)] or ["r1"])
    names = st.sampled_from(["Wren", "Guard", "Boulder", "Imp"]).map(all_rounder)
    numbers = st.integers(0, 160).map(str)
    return st.one_of(
        st.builds(
            Enter,
            names,
            team=st.sampled_from([None, "quarry", "Pursuers", "hazard"]),
            npc=st.booleans(),
            matched=st.booleans(),
        ),
        st.builds(Substitute, lanes, names, st.booleans()),
        st.builds(Adjust, lanes, st.sampled_from(["distance", "pace", "penalty"]), numbers),
        st.builds(
            Adjust,
            st.just(COURSE),
            st.sampled_from(["gap", "goal", "even_odds", "fit_gap"]),
            numbers | st.just("1"),
        ),
        st.builds(Withdraw, lanes),
        st.builds(ChangeSide, lanes),
        st.builds(Ruling, st.tuples(lanes), st.sampled_from(list(rulings.effects(state)))),
        st.builds(
            Stunt, lanes, st.just("A leap"), st.just("athletics"), st.sampled_from(["gain", "hinder"]), lanes
        ),
        st.sampled_from([AddRival(), AsWritten(), Start()]),
    )


@settings(max_examples=60)
@given(st.sampled_from(list(file.PRESETS)), st.integers(0, 999), st.data())
def test_however_the_gm_meddles_a_chase_stays_sound_and_every_quarry_meets_a_fate(preset, seed, data):
    state, dice = file.preset(preset, {"tailwind": 6}), SeededDice(Seed(str(seed)))
    for _ in range(20):
        with suppress(Refusal):
            state, _ = reducer.apply(state, data.draw(meddling(state)), dice)
        if state.phase == "lobby":
            assert all(0 <= each.distance < state.goal for each in state.field)
            assert not any(each.id in state.quarry for each in state.hazards)
        if state.phase == "running":
            state, _ = reducer.apply(
                state,
                Step({d.runner: data.draw(st.sampled_from(d.options)).id for d in queries.due(state)}),
                dice,
            )
    while state.phase == "running":
        state, _ = reducer.apply(state, Step({d.runner: d.default for d in queries.due(state)}), dice)
    if state.phase == "over":
        assert {each.status for each in state.on_side("quarry")} <= {"escaped", "caught"}
        again = RULES.rematch(state)
        assert all(each.status == "running" and each.distance < again.goal for each in again.field)
