import pytest
from msgspec.structs import replace

from engine import queries, reducer, stunts
from engine.actions import COURSE, Adjust, End, Start, Step
from engine.dice import Seed, SeededDice
from engine.errors import Refusal
from engine.footrace import file
from engine.footrace.effects import STUNT_YARDS
from engine.rulings import Ruling
from engine.state import Outcome
from engine.stunts import Stunt
from tests.support.chase import after
from tests.support.footrace import Rolls

RUNNERS = [
    {"name": "Wren", "abilities": {"dex": 3}, "skills": ["stealth"], "head_start": 20, "trick": "burst"},
    {"name": "Moss", "abilities": {"int": 2}, "skills": ["arcana"], "head_start": 70},
    {"name": "Tarn", "level": 10, "athletics": 12, "endurance": 5, "acrobatics": 5, "head_start": 95},
]
GAIN = Stunt("r1", "I slip through the crowd", "stealth", "gain", "r1")


def race(**keys):
    return after(file.read({"goal": 100, "stunts": True, "tailwind": 9, "runners": RUNNERS, **keys}), Start())


def done(state, action, *rolls):
    return reducer.apply(state, action, Rolls(*rolls))[0]


def test_the_dc_is_the_one_that_the_middle_players_best_skill_passes_on_a_nine():
    assert stunts.difficulty(race()) == 9 + 5  # of +4, +5, and Tarn's +12 less half their level
    assert stunts.chance(5, 14) == 0.6
    assert stunts.difficulty(after(race(), Adjust(COURSE, "stunt_dc", "20"))) == 20


def test_a_stunt_gains_ground_with_no_tailwind_and_leaves_the_rounds_order_alone():
    wren = done(race(), GAIN, 9).runner("r1")
    assert (wren.distance, wren.round_start, wren.winded) == (20 + STUNT_YARDS, 20, False)
    wren = done(race(), GAIN, 8).runner("r1")
    assert (wren.distance, wren.winded) == (20, True)


def test_ground_is_gained_as_far_as_the_next_hurdle_or_a_yard_short_of_the_goal():
    state = done(race(hurdles=[24]), GAIN, 20)
    assert (state.runner("r1").distance, state.runner("r1").rolled_for) == (24, ())
    assert done(race(), Stunt("r3", "A leap", "athletics", "gain", "r3"), 20).runner("r3").distance == 99


def test_what_a_stunt_offers_does_not_give_away_a_hidden_hurdle():
    assert stunts.terms(race(hurdles=[{"yard": 20, "hidden": True}]), "r1") == stunts.terms(race(), "r1")


def test_a_stunt_that_stops_at_a_hidden_hurdle_brings_it_to_light():
    state, (*_, found) = reducer.apply(race(hurdles=[{"yard": 23, "hidden": True}]), GAIN, Rolls(20))
    assert (state.runner("r1").distance, found.veiled().new.yard) == (23, 23)


def test_a_rival_within_fifty_yards_can_be_hindered():
    assert [aim.target for aim in stunts.terms(race(), "r1").aims if aim.kind == "hinder"] == ["r2"]
    assert done(race(), replace(GAIN, aim="hinder", target="r2"), 20).runner("r2").winded


@pytest.mark.parametrize(
    ("before", "cause"),
    [
        (GAIN, "had your stunt"),
        (Adjust("r1", "winded", "yes"), "winded"),
        (Adjust(COURSE, "stunts", "no"), "off"),
    ],
)
def test_a_stunt_is_refused_with_its_cause(before, cause):
    with pytest.raises(Refusal, match=cause):
        after(race(), before, GAIN)


def test_a_stunts_die_is_the_same_in_any_round_until_the_gm_gives_it_back():
    def key(state):
        return reducer.apply(state, GAIN, SeededDice(Seed("stunt")))[1][0].check.die.key

    assert key(race()) == key(replace(race(), round=4))
    assert key(done(done(race(), GAIN, 20), Ruling(("r1",), "stunt-back"))) != key(race())


def test_a_good_effect_needs_a_pass_and_a_bad_one_a_failure():
    def distances(effect):
        state = done(race(), Ruling(("r1", "r2"), effect, 5, skill="perception", dc=10), 10, 9)
        return [runner.distance for runner in state.field[:2]]

    assert (distances("gain"), distances("lose")) == ([25, 70], [20, 65])


def test_a_rulings_yards_stop_at_the_ends_of_the_course_and_no_hurdle_is_rolled_for_twice():
    state = after(race(hurdles=[50]), Ruling(("r1",), "gain", 500))
    assert state.runner("r1").distance == 99
    state = after(state, Ruling(("r1",), "lose", 500))
    assert (state.runner("r1").distance, state.hurdles_ahead(state.runner("r1"))) == (0, [])


def test_shedding_tiredness_gets_a_spent_runner_going_again():
    state = after(race(), Adjust("r1", "penalty", "60"))
    assert state.runner("r1").status == "spent"
    wren = after(state, Ruling(("r1",), "rested")).runner("r1")
    assert (wren.status, wren.penalty) == ("running", 0)


def test_a_ruling_that_cannot_apply_is_refused_whatever_its_check_would_roll():
    for roll in (1, 20):
        with pytest.raises(Refusal, match="has not used a trick"):
            done(race(), Ruling(("r1",), "trick-back", skill="arcana"), roll)


def test_a_race_ended_early_ranks_those_still_running_after_the_finishers():
    state = done(done(race(), Step({"r3": "pass"})), End())
    assert queries.outcomes(state) == {
        "r3": Outcome("finished", 1),
        "r2": Outcome("stopped", 2),
        "r1": Outcome("stopped", 3),
    }
