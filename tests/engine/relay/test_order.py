import pytest

from engine.actions import Start
from engine.relay.course import SetRule
from engine.relay.events import InitiativeRolled
from tests.engine.relay.track import Track, legs, team

FIELD = [
    team("Foxes", {"name": "Wren", "initiative": 1}, side="rival"),
    team("Bears", {"name": "Moss", "initiative": 3}),
    team("Herons", {"name": "Tarn", "initiative": 1}),
]


def begun(order, **dice):
    return Track(start=False, order=order, teams=FIELD, legs=legs(50)).do(Start(), **dice)


def queue(track):
    return " ".join(each.id for each in track.race.yet_to_go())


@pytest.mark.parametrize(
    ("order", "expected"), [("pcs-first", "t2 t3 t1"), ("rivals-first", "t1 t2 t3"), ("passive", "t2 t1 t3")]
)
def test_the_orders_without_dice(order, expected):
    assert queue(begun(order)) == expected


def test_initiative_is_rolled_every_round_and_ties_go_to_the_modifier_then_to_the_first_entered():
    track = begun("round-based", initiative=[12, 10, 12])
    assert queue(track) == "t2 t1 t3"
    assert queue(track.step().step().step(initiative=[1, 2, 20])) == "t3 t2 t1"


def test_a_holder_alone_still_rolls_initiative():
    assert len(Track(order="round-based", teams=FIELD[:1]).step().told(InitiativeRolled)) == 1


def test_false_starts_go_last_from_low_to_high_and_begin_behind_the_line():
    track = begun("barker", initiative=[2, 20, 20])
    assert queue(track) == "t1 t3 t2"
    assert [each.progress for each in track.race.teams] == [0, -1, -1]
    assert queue(track.step().step().step(initiative=[1, 10, 19])) == "t1 t3 t2"


def test_a_barker_called_in_mid_race_costs_nobody_progress():
    track = begun("passive").do(SetRule("order", "barker")).step(check=2).step(check=2)
    track.step(check=2, initiative=[2, 20, 20])
    assert (queue(track), track.at("t2")) == ("t1 t3 t2", (1, 0))


def test_in_popcorn_order_whoever_has_just_gone_picks_and_the_last_cannot_pick_themselves():
    track = begun("popcorn", opener=2)
    assert track.due.runner == "r2"
    track.step()
    assert (track.due.runner, track.due.menu, track.options) == ("r2", True, ["t1", "t3"])
    assert track.due.default == "t3"  # their own side
    track.step("t1").step()
    assert (track.due.runner, track.options) == ("r3", ["roll"])
    track.step()
    assert (track.race.round, track.due.runner, track.options) == (2, "r3", ["t1", "t2"])


def test_a_team_alone_in_popcorn_order_just_goes():
    assert Track(order="popcorn", teams=FIELD[:1]).step(check=2).options == ["roll"]
