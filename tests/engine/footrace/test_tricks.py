import pytest
from msgspec.structs import replace

from engine import queries, reducer
from engine.actions import COURSE, Adjust, Enter, Start, Step, Substitute
from engine.characters import Character5e
from engine.errors import BadInput, Refusal
from engine.footrace import file
from engine.footrace.fitting import AsWritten
from engine.footrace.rules import RULES
from tests.support.chase import after
from tests.support.footrace import Rolls, athlete

WREN = {"name": "Wren", "level": 4, "athletics": 12, "endurance": 30, "acrobatics": 12}


def in_round_two(trick, hurdles=(), jog=0, **condition):
    """Wren nets +10 on the move."""
    race = after(
        file.read({"goal": 200, "hurdles": hurdles, "jog": jog, "runners": [WREN | {"trick": trick}]}),
        Start(),
    )
    return replace(race.with_runner(replace(race.runner("r1"), **condition)), round=2)


def with_the_trick(race, *rolls):
    dice = Rolls(*rolls)
    race, _ = reducer.apply(race, Step({"r1": "trick"}), dice)
    assert not dice.left
    return race.runner("r1")


@pytest.mark.parametrize(
    ("trick", "condition", "rolls", "yards", "penalty"),
    [
        ("burst", {}, (5, 10), 30, 2),
        ("burst", {"winded": True, "tripped": True}, (5, 10), 15, 2),
        ("blink", {}, (10,), 30, 2),
        ("second-wind", {"strain": 6, "winded": True}, (5, 10), 22, 2),
        ("shortcut", {}, (5, 11, 10), 40, 2),
        ("shortcut", {}, (5, 10, 10), 7, 2),
        ("shortcut", {"winded": True}, (5, 10, 10), 7, 2),
        ("shortcut", {"jog": 20}, (5, 11, 10), 45, 2),
    ],
)
def test_a_trick_moves_as_its_row_says_at_no_cost(trick, condition, rolls, yards, penalty):
    runner = with_the_trick(in_round_two(trick, **condition), *rolls)
    assert (runner.distance, runner.penalty) == (yards, penalty)


def test_a_blink_puts_its_hurdles_behind_for_good_but_not_one_that_it_lands_on():
    assert with_the_trick(in_round_two("blink", [10, 30]), 10).rolled_for == (10,)


def test_a_hidden_hurdle_that_needed_no_roll_stays_a_secret():
    race, (ran, *_) = reducer.apply(
        in_round_two("blink", [{"yard": 10, "hidden": True}]), Step({"r1": "trick"}), Rolls()
    )
    assert (ran.veiled().cleared, queries.public(race).runner("r1").rolled_for) == ((), ())


def test_a_trick_works_once_and_not_in_round_one():
    race = in_round_two("burst")
    with pytest.raises(Refusal, match="round 1"):
        after(replace(race, round=1), Step({"r1": "trick"}))
    with pytest.raises(Refusal, match="once a race"):
        after(race, Step({"r1": "trick"}), Step({"r1": "trick"}))


@pytest.mark.parametrize(
    ("character", "trick"),
    [
        (Character5e(name="A", class_name="Paladin", abilities={"str": 4}), "second-wind"),
        (Character5e(name="A", class_name="mechanist", abilities={"int": 3, "cha": 3}), "blink"),
        (Character5e(name="A", abilities={"dex": 2, "con": 2}), "shortcut"),
        (Character5e(name="A", class_name="rogue", trick="Second Wind"), "second-wind"),
        (athlete(class_name="warlord"), "second-wind"),
        (athlete(), "burst"),
    ],
)
def test_the_trick_is_the_players_choice_or_comes_from_the_class_or_the_best_ability(character, trick):
    assert after(file.preset("default", {}), Enter(character, npc=False)).field[0].trick == trick


def test_a_player_changes_and_names_their_trick_in_the_lobby():
    lobby = after(file.preset("default", {}), Enter(athlete(), npc=False))
    lobby = after(lobby, Substitute("r1", athlete(trick="blink", trick_name="Fey Step")))
    (decision,) = queries.decisions(replace(after(lobby, Start()), round=2))
    assert [option.label for option in decision.options] == ["Push", "Pass", "Fey Step"]


def test_a_remembered_trick_counts_only_where_tricks_are_on():
    wren = Enter(athlete(trick="blink"), npc=False)
    assert not after(file.preset("sprint", {}), wren).field[0].trick
    assert not after(file.preset("default", {}), wren, Adjust(COURSE, "tricks", "no")).field[0].trick


def test_rules_as_written_takes_away_all_that_is_ours():
    lobby = after(file.preset("mounted", {}), Enter(athlete(), npc=False), AsWritten())
    (runner,) = lobby.field
    assert (lobby.hurdles, lobby.stunts, lobby.goal, runner.trick, runner.athlete.mount) == (
        (),
        False,
        100,
        "",
        None,
    )


def test_a_plan_uses_the_trick_before_a_push():
    race = in_round_two("burst", push_within=200, trick_within=190, distance=10)
    assert queries.due(race)[0].default == "trick"
    assert queries.due(in_round_two("burst", push_within=200, trick_within=190))[0].default == "push"


def test_a_record_needs_the_same_use_of_tricks_and_mounts():
    def key(**more):
        return RULES.course_key(file.read({"goal": 100, "runners": [WREN | more]}))

    assert len({key(), key(trick="burst"), key(mount="pony"), key(trick="burst", mount="pony")}) == 4
    assert key() == "100/0/0/"


def test_an_unknown_trick_is_refused_with_the_nearest():
    with pytest.raises(BadInput, match=r'runners\[1\].trick: .*"blink"'):
        in_round_two("blinc")
