from statistics import mean, stdev

import pytest
from msgspec.structs import replace

from engine import games, queries
from engine.actions import COURSE, Adjust, Start, Step
from engine.characters import Character4e, Character5e
from engine.chase.odds.simulation import Intent, participants, play_out
from engine.dice import Seed, SeededDice
from engine.footrace.hurdles import DropHurdle
from engine.footrace.odds import sampler
from engine.footrace.odds.situation import Situation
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
    forecast = chances.forecast(state, **how)
    return [forecast.chances[each.id].win for each in state.on_side("quarry")]


def miss(lobby, gap=None):
    """How far the players' chance of wholly getting their way is from 65%."""
    forecast = chances.forecast(after(lobby, Adjust(COURSE, "gap", str(gap))) if gap else lobby)
    return abs((forecast.together if lobby.players_side == "quarry" else forecast.none_escape) - 0.65)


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
    seen = [mean(final.runner(lane).status == "escaped" for final in finals) for lane in ("r1", "r2")]
    assert escapes(state, precise=True) == pytest.approx(seen, abs=0.06)
    assert chances.forecast(state).rounds == pytest.approx(mean(final.round for final in finals), abs=0.25)


@pytest.mark.parametrize("role", ["quarry", "pursuer"])
def test_autopilot_does_at_least_as_well_as_every_fixed_plan(role):
    def worth(**plan):
        other = runner("Other", "pursuer" if role == "quarry" else "quarry", 8, push_within=30)
        lobby = chase(runner("Own", role, 8, **plan), other, goal=150, gap=12, hurdles=[60, 110])
        return chances.forecast(lobby, precise=True).chances["r1"].win

    assert worth() >= max(worth(push_within=yards) for yards in (0, 20, 40, 60, 80, 110, 150)) - 0.008


def test_quarry_are_advised_to_push_when_only_that_can_save_them():
    state = after(chase(runner("Wren", "quarry"), hazard(5)), Start(), Step({"r1": "pass"}), Step({}))
    state = after(
        state, Adjust("r1", "distance", "68"), Adjust("r1", "winded", "no"), Adjust("r2", "pace", "200")
    )
    forecast = chances.forecast(state, frozenset({"r1"}))
    assert forecast.advice["2/r1"]["push"] > forecast.advice["2/r1"]["pass"] == 0
    assert chances.choices(state) == {"2/r1": "push"}


@pytest.mark.parametrize("party", [PARTY, PARTY[2:3], (ATHLETE, PARTY[2])], ids=["four", "alone", "uneven"])
@pytest.mark.parametrize("preset", ["flee", "boulder", "pursue"])
def test_the_gap_is_the_one_nearest_to_the_whole_party_getting_its_way_65_times_in_100(party, preset):
    lobby = party_in(preset, *party)
    assert chances.fit(lobby) is None
    assert miss(lobby) <= min(miss(lobby, gap) for gap in {max(lobby.gap - 3, 1), lobby.gap + 3}) + 0.01


@pytest.mark.parametrize(("preset", "yards"), [("flee", [40]), ("boulder", [10, 15, 20])])
def test_it_is_the_nearest_too_where_a_yard_more_puts_a_hard_hurdle_behind_the_quarry(preset, yards):
    lobby = fitted(after(party_in(preset, *PARTY), *(DropHurdle(Hurdle(yard, dc=25)) for yard in yards)))
    assert miss(lobby) <= min(miss(lobby, gap) for gap in range(lobby.gap - 6, lobby.gap + 7)) + 0.01


def test_evening_the_odds_levels_the_quarry_and_a_second_tap_undoes_it():
    lobby = party_in("flee", *PARTY)
    evened = fitted(after(lobby, Adjust(COURSE, "even_odds", "yes")))
    before, now = (max(escapes(each)) - min(escapes(each)) for each in (lobby, evened))
    assert now < 0.06 < before
    assert miss(evened) < 0.06
    assert chances.fit(evened) is None
    assert fitted(after(evened, Adjust(COURSE, "even_odds", "no"))) == lobby


def test_a_hidden_hurdle_moves_no_odds():
    runners = runner("Wren", "quarry"), hazard(22)
    assert escapes(chase(*runners, hurdles=[{"yard": 50, "hidden": True}])) == escapes(chase(*runners))


def test_a_chase_that_is_over_is_certain():
    assert escapes(result(chase(runner("Wren", "quarry"), hazard(200)))) == [0]


def test_the_odds_agree_with_play_when_everyone_helps_and_has_a_trick():
    lobby = party_in("flee", *PARTY)
    state = after(lobby, Start())
    intents = {r.id: Intent(Situation.of(state, r), helps_from=1) for r in participants(state)}
    fates = play_out(state, [intents], 4000)

    def helping(state, decision):
        return games.rules_of(state).ordered(state, decision, {"help": True})

    finals = [result(lobby, SeededDice(Seed(str(seed))), choose=helping) for seed in range(400)]
    seen = [mean(final.runner(r.id).status == "escaped" for final in finals) for r in state.at_large()]
    assert fates.escaped[0].mean(axis=1) == pytest.approx(seen, abs=0.06)
    assert fates.rounds[0] == pytest.approx(mean(final.round for final in finals), abs=0.25)


def test_autopilot_goes_back_for_a_friend_whom_only_that_can_save():
    # Moss makes at most 11 yards, pushing or not, and Wren at least 22, of which Moss would get 11.
    quarry = runner("Wren", "quarry", 21, head_start=120), runner("Moss", "quarry", -11, head_start=105)
    state = replace(after(chase(*quarry, hazard(1), goal=121), Start()), round=2)
    state = after(state, Adjust("r3", "distance", "119"))
    forecast = chances.forecast(state, frozenset({"r1"}))
    together = forecast.advice_together["2/r1"]
    assert together["help"] > together["pass"] == together["push"] == 0
    assert chances.choices(state) == forecast.best == {"2/r1": "help"}


def test_the_boards_standard_error_is_under_a_point(monkeypatch):
    quarry = runner("Wren", "quarry", 6, push_within=40)
    lobby = chase(quarry, runner("Guard", "pursuer", 7, push_within=60), hurdles=[45, 70], gap=14)
    seen = []
    for stride in range(50_001, 150_000, 2_503):  # each gives other dice
        monkeypatch.setattr(sampler, "_NEXT_ROLL", stride)
        seen += escapes(lobby)
    assert 0.35 < mean(seen) < 0.65
    assert 0 < stdev(seen) < 0.01
