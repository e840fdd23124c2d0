from statistics import mean, stdev

import pytest
from cachetools import LRUCache

from engine import queries
from engine.actions import COURSE, Adjust, Start, Step
from engine.characters import Character4e, Character5e
from engine.chase.odds import paths
from engine.dice import Seed, SeededDice
from engine.footrace.hurdles import DropHurdle
from engine.footrace.state import Hurdle
from engine.odds import chances
from tests.support.chase import after, chase, fitted, hazard, party_in, result, runner

PARTY = (
    Character5e(name="Fighter", abilities={"str": 3, "con": 2}, skills=("athletics",), saves=("con",)),
    Character5e(name="Rogue", abilities={"dex": 3, "con": 1}, skills=("acrobatics",)),
    Character5e(name="Wizard", abilities={"str": -1, "dex": 2, "con": 1}),
    Character5e(name="Cleric", abilities={"str": 1, "con": 2}, speed_feet=25),
)
ATHLETE = Character4e(name="Brock", level=20, athletics=25, endurance=22, acrobatics=20)


def escapes(state, **how):
    forecast = chances.forecast(state, frozenset(queries.members(state)), **how)
    return [forecast.chances[each.id].win for each in state.on_side("quarry")]


def test_a_single_roll_gives_the_chance_that_can_be_counted():
    # From 80, 9 + a d20 reaches 100 on an 11 or more. Anyone else is under the boulder.
    lobby = chase(runner("Wren", "quarry", skill=9), hazard(99), gap=80)
    assert escapes(lobby, precise=True) == [pytest.approx(0.5, abs=0.012)]


def test_the_odds_agree_with_play_from_the_middle_of_a_round():
    quarry = runner("Wren", "quarry", 6, push_within=40), runner("Moss", "quarry", 4, push_within=0)
    lobby = chase(
        *quarry, runner("Guard", "pursuer", 7, push_within=100), hazard(13), hurdles=[45, 70], gap=25
    )
    state = after(lobby, Start(), Step({"r1": "pass", "r2": "pass"}))
    finals = []
    for seed in range(600):
        final, dice = state, SeededDice(Seed(str(seed)))
        while final.phase != "over":
            final = after(final, Step({d.runner: d.default for d in queries.due(final)}), dice=dice)
        finals.append(final)
    seen = [mean(final.runner(lane).status == "finished" for final in finals) for lane in ("r1", "r2")]
    assert escapes(state, precise=True) == pytest.approx(seen, abs=0.06)
    assert chances.forecast(state).rounds == pytest.approx(mean(final.round for final in finals), abs=0.25)


@pytest.mark.parametrize("role", ["quarry", "pursuer"])
def test_autopilot_does_at_least_as_well_as_every_fixed_plan(role):
    def worth(**plan):
        other = runner("Other", "pursuer" if role == "quarry" else "quarry", 8, push_within=30)
        lobby = chase(runner("Own", role, 8, **plan), other, goal=150, gap=12, hurdles=[60, 110])
        return chances.forecast(lobby, frozenset({"r1"}), precise=True).chances["r1"].win

    assert worth() >= max(worth(push_within=yards) for yards in (0, 20, 40, 60, 80, 110, 150)) - 0.008


def test_quarry_are_advised_to_push_when_only_that_can_save_them():
    state = after(chase(runner("Wren", "quarry"), hazard(5)), Start(), Step({"r1": "pass"}), Step({}))
    state = after(
        state, Adjust("r1", "distance", "68"), Adjust("r1", "winded", "no"), Adjust("r2", "pace", "200")
    )
    forecast = chances.forecast(state, frozenset({"r1"}), frozenset({"r1"}))
    assert forecast.advice["2/r1"]["push"] > forecast.advice["2/r1"]["pass"] == 0
    assert forecast.playbook.choose(state, queries.due(state)[0]) == "push"


@pytest.mark.parametrize("party", [PARTY, PARTY[2:3], (ATHLETE, PARTY[2])], ids=["four", "alone", "uneven"])
@pytest.mark.parametrize(("preset", "escape"), [("flee", 0.7), ("boulder", 0.7), ("pursue", 0.3)])
def test_the_gap_is_the_one_nearest_to_going_the_players_way_seven_times_in_ten(party, preset, escape):
    lobby = party_in(preset, *party)
    assert chances.fit(lobby) is None
    miss = abs(mean(escapes(lobby)) - escape)
    for gap in {max(lobby.gap - 3, 1), lobby.gap + 3}:
        assert miss <= abs(mean(escapes(after(lobby, Adjust(COURSE, "gap", str(gap))))) - escape) + 0.01


@pytest.mark.parametrize(("preset", "yards"), [("flee", [30]), ("flee", [35]), ("boulder", [20, 25, 30])])
def test_it_is_the_nearest_too_where_a_yard_more_puts_a_hard_hurdle_behind_the_quarry(preset, yards):
    lobby = fitted(after(party_in(preset, *PARTY), *(DropHurdle(Hurdle(yard, dc=25)) for yard in yards)))
    others = (after(lobby, Adjust(COURSE, "gap", str(gap))) for gap in range(lobby.gap - 8, lobby.gap + 9))
    assert abs(mean(escapes(lobby)) - 0.7) <= min(abs(mean(escapes(each)) - 0.7) for each in others) + 0.01


def test_evening_the_odds_levels_the_quarry_and_a_second_tap_undoes_it():
    lobby = party_in("flee", *PARTY)
    assert max(escapes(lobby)) - min(escapes(lobby)) > 0.25
    evened = fitted(after(lobby, Adjust(COURSE, "even_odds", "yes")))
    assert escapes(evened) == pytest.approx([0.7] * 4, abs=0.04)
    assert chances.fit(evened) is None
    assert fitted(after(evened, Adjust(COURSE, "even_odds", "no"))) == lobby


def test_a_hidden_hurdle_moves_no_odds():
    runners = runner("Wren", "quarry"), hazard(22)
    assert escapes(chase(*runners, hurdles=[{"yard": 50, "hidden": True}])) == escapes(chase(*runners))


def test_a_chase_that_is_over_is_certain():
    assert escapes(result(chase(runner("Wren", "quarry"), hazard(200)))) == [0]


def test_the_board_gets_the_same_chances_and_plans_without_the_cost_of_advice():
    race = after(chase(runner("Wren", "quarry"), hazard(15)), Start(), Step({"r1": "pass"}), Step({}))
    everyone = frozenset(each.id for each in race.field)
    full, quick = (each(race, everyone, everyone) for each in (chances.forecast, chances.first_places))
    assert full.advice
    assert (quick.advice, quick.chances) == ({}, full.chances)
    (decision,) = queries.due(race)
    assert quick.playbook.choose(race, decision) == full.playbook.choose(race, decision)


def test_the_odds_are_the_same_whichever_paths_were_kept_and_however_they_are_grouped(monkeypatch):
    race = after(party_in("flee", *PARTY), Start())
    moved = after(race, Step({due.runner: due.default for due in queries.due(race)}))
    escapes(race)
    with_kept = escapes(moved)
    paths._KEPT.clear()
    monkeypatch.setattr(paths, "_MOST_COPIES", 1)
    assert escapes(moved) == with_kept


def test_the_boards_standard_error_is_under_a_point(monkeypatch):
    quarry = runner("Wren", "quarry", 6, push_within=40)
    lobby = chase(quarry, runner("Guard", "pursuer", 7, push_within=60), hurdles=[45, 70], gap=14)
    seen = []
    for stride in range(50_001, 150_000, 2_503):  # each gives other dice
        monkeypatch.setattr(paths, "_NEXT_ROLL", stride)
        monkeypatch.setattr(paths, "_KEPT", LRUCache(1))
        seen += escapes(lobby)
    assert 0.35 < mean(seen) < 0.65
    assert 0 < stdev(seen) < 0.01
