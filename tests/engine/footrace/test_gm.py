import pytest

from engine import games, queries, reducer
from engine.actions import COURSE, Adjust, Enter, Substitute, Withdraw
from engine.characters import Character5e
from engine.errors import Refusal
from engine.footrace.hurdles import DropHurdle, MoveHurdle
from engine.footrace.state import Hurdle
from tests.support.footrace import Rolls, athlete, lobby, started, turn

WREN, MOSS = athlete("Wren"), athlete("Moss")


def after(race, *actions):
    for action in actions:
        race, _ = reducer.apply(race, action, Rolls())
    return race


def waiting(race):
    return [runner.name for runner in race.yet_to_run()]


@pytest.fixture
def race():
    """Round 2, with Wren at 30 and Moss at 20."""
    return turn(started(WREN, MOSS, hurdles=(60,)), 20, 10, 10, 10)


@pytest.mark.parametrize(
    ("yard", "why"), [(60, "already"), (100, "1 to 99"), (0, "1 to 99"), (19, "past 19")]
)
def test_a_hurdle_is_refused_on_another_or_off_the_course_or_behind_everyone(race, yard, why):
    with pytest.raises(Refusal, match=why):
        after(race, DropHurdle(Hurdle(yard)))


def test_a_dropped_hurdle_applies_only_to_those_at_or_before_it_with_its_own_skill_and_dc(race):
    race = after(race, Adjust("r2", "endurance", "2"), DropHurdle(Hurdle(20, "Mud", "endurance", 18)))
    race = turn(turn(race, 10, 10), 10, 20, 15)
    assert [(runner.distance, runner.tripped) for runner in race.runners] == [(50, False), (20, True)]


def test_a_hidden_hurdle_is_not_public_until_its_first_roll_and_a_secret_dc_never_is(race):
    hidden = after(race, DropHurdle(Hurdle(35, dc=22, hidden=True, secret_dc=True)))
    assert queries.public(hidden) == race
    assert queries.public(turn(hidden, 10, 10, 20)).hurdles[0] == Hurdle(
        35, secret_dc=True, revealed=True, dropped=True
    )


def test_whoever_has_rolled_for_a_hurdle_does_not_roll_again_where_it_is_moved(race):
    race = turn(after(race, DropHurdle(Hurdle(35))), 10, 10, 20)
    race = after(race, MoveHurdle(35, 55))
    assert [[h.yard for h in race.hurdles_ahead(runner)] for runner in race.runners] == [[60], [55, 60]]


def test_removing_and_adding_a_runner_again_gives_back_the_lane_but_no_second_turn(race):
    race = after(turn(race, 10), Withdraw("r1"), Enter(athlete("wren")))
    assert (race.runner("r1").distance, waiting(race)) == (50, ["Moss"])


def test_a_late_entrant_runs_last_in_the_current_round(race):
    assert waiting(after(race, Enter(athlete("Tarn")))) == ["Wren", "Moss", "Tarn"]


def test_removing_the_last_runner_of_a_round_opens_the_next(race):
    assert after(turn(race), Withdraw("r2")).round == 3


def test_a_substitute_keeps_the_position_the_turn_and_the_tiredness_but_has_their_own_level(race):
    race = after(race, Adjust("r1", "penalty", "4"), Substitute("r1", athlete("Tarn", level=6)))
    assert (race.runner("r1").distance, race.runner("r1").penalty, waiting(race)) == (30, 7, ["Tarn", "Moss"])


def test_an_adjustment_can_spend_a_runner_and_bring_them_back(race):
    race = after(race, Adjust("r2", "penalty", "30"))
    assert race.runner("r2").status == "spent"
    assert waiting(after(race, Adjust("r2", "Penalty", "0"))) == ["Wren", "Moss"]


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Adjust("r1", "distance", "100"), "from 0 to 99"),
        (Adjust(COURSE, "goal", "30"), "from 31 to 2,000"),
        (Adjust("r1", "winded", "maybe"), "yes or no"),
        (Adjust("r1", "athletcs", "3"), 'mean "athletics"'),
        (Enter(athlete("WREN")), "already in this race"),
        (Enter(Character5e(name="Tarn"), team="Foxes"), "no teams"),
    ],
)
def test_a_wrong_change_is_refused_with_the_reason(race, action, why):
    with pytest.raises(Refusal, match=why):
        after(race, action)


def test_a_race_holds_24_runners_and_100_hurdles():
    full = lobby(*(athlete(f"Runner {n}") for n in range(24)), goal=200, hurdles=range(1, 101))
    with pytest.raises(Refusal, match="24 runners"):
        after(full, Enter(WREN))
    with pytest.raises(Refusal, match="100 hurdles"):
        after(full, DropHurdle(Hurdle(150)))


def test_a_rematch_has_the_course_as_set_and_the_runners_fresh(race):
    rematch = games.rules_of(race).rematch(after(race, DropHurdle(Hurdle(70))))
    assert rematch == lobby(WREN, MOSS, hurdles=(60,))
