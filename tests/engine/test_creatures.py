import pytest

from engine import creatures
from engine.checks import read_checks
from engine.creatures import FIGURES, MOUNT_GROUPS, creature, figure_of, known_creature, mounts, suggestions
from engine.errors import BadInput
from engine.input.words import fold


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Wolf", "Wolf"),
        (" DIRE  wolves ", "Dire Wolf"),
        ("dire-wolf", "Dire Wolf"),
        ("Kobold 2", "Kobold Warrior"),
        ("guard #3", "Guard"),
        ("Goblins", "Goblin Warrior"),
        ("a horse", "Riding Horse"),
        ("war horse", "Warhorse"),
        ("ponies", "Pony"),
        ("pegasi", "Pegasus"),
        ("swarms of rats", "Swarm of Rats"),
        ("T-rex", "Tyrannosaurus Rex"),
        ("T. Rex", "Tyrannosaurus Rex"),
        ("gryphon", "Griffon"),
    ],
)
def test_a_creature_is_found_by_what_a_gm_would_type(typed, meant):
    assert creature(typed).name == meant


@pytest.mark.parametrize("name", ["Wolfgang", "Giant Snail", "", "2", "the"])
def test_a_name_that_is_not_listed_is_no_creature(name):
    assert creature(name) is None
    assert figure_of(name) is None


def test_a_misspelt_creature_is_refused_with_the_nearest():
    with pytest.raises(BadInput, match='Did you mean "Riding Horse"'):
        known_creature("ridng horse")


@pytest.mark.parametrize(
    ("name", "squares", "totals"),
    [
        ("Riding Horse", 12, {"Athletics": 3, "CON (Athletics)": 1, "Acrobatics": 1}),
        ("Dire Wolf", 10, {"Athletics": 3, "Perception": 5, "Stealth": 4, "CON save": 2}),
        ("Ankylosaurus", 6, {"STR save": 6, "STR": 4}),
        ("Griffon", 16, {"Perception": 5}),
        ("Gargoyle", 12, {"Stealth": 4}),
        ("Roc", 20, {"DEX save": 4}),
    ],
)
def test_a_creature_has_the_documents_totals_and_races_at_its_greater_speed(name, squares, totals):
    found = creature(name)
    assert found.speed == squares
    assert {check: found.modifier(*read_checks(check)) for check in totals} == totals


def test_every_listed_name_means_its_own_creature_and_has_a_figure():
    entries = creatures._entries()
    names = [name for entry in entries for name in entry.names]
    assert len(entries) >= 60
    assert len(set(map(fold, names))) == len(names)
    for entry in entries:
        assert {creature(name).name for name in entry.names} == {entry.character.name}
        assert entry.figure in FIGURES
        assert set(entry.groups) <= set(MOUNT_GROUPS)


def test_each_group_of_mounts_has_a_variety_to_deal():
    assert all(len(mounts(group)) >= 5 for group in MOUNT_GROUPS)
    assert creature("Triceratops") in mounts("dinosaurs")
    assert creature("Guard") not in mounts()


def test_suggestions_put_the_closest_first_and_forgive_a_slip():
    assert suggestions("wolf")[:2] == ["Wolf", "Dire Wolf"]
    assert suggestions("t-rex") == ["Tyrannosaurus Rex"]
    assert suggestions("hipogrif") == ["Hippogriff"]
    assert len(suggestions("")) == 25
    assert suggestions("qqq") == []
