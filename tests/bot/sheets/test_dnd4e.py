import pytest

from tests.bot.sheets.files import dnd4e, effect, item, read, says


@pytest.mark.parametrize(
    ("changes", "athletics"),
    [
        ({}, 4),
        ({"skills.ath.training": 5, "skills.ath.base": 1}, 10),
        ({"skills.ath.value": 5}, 9),
        ({"skills.ath.training": 8, "skillTraining.expertise.value": 7}, 11),
        ({"skills.ath.bonus": [{"active": True, "value": "@conMod"}, {"active": False, "value": 9}, {}]}, 5),
        ({"skills.ath.feat": 3, "skillTraining.untrained.feat": 2, "modifiers.skills.item": 1}, 8),
        ({"skills.ath.untyped": 1, "modifiers.skills.untyped": 1}, 6),
        ({"skills.ath.absolute": 0}, 0),
        ({"skills.ath.floor": 7}, 7),
    ],
)
def test_a_skill_is_ability_half_level_training_and_bonuses(changes, athletics):
    imported = read(dnd4e(changes))
    assert (imported.character.athletics, imported.doubts) == (athletics, ())


@pytest.mark.parametrize(("equipped", "expected"), [(True, (5, 2, 1, 3)), (False, (6, 4, 3, 5))])
def test_worn_armour_slows_and_hampers(equipped, expected):
    penalties = {"movePen": True, "movePenValue": 1, "skillCheck": True, "skillCheckValue": -2}
    wren = read(dnd4e({}, item("equipment", {"equipped": equipped, "armour": penalties}))).character
    assert (wren.speed, wren.athletics, wren.endurance, wren.acrobatics) == expected


def test_effects_change_speed_in_the_old_and_new_shapes():
    elf = {"system": {"changes": [{"key": "system.movement.base.base", "type": "override", "value": 7}]}}
    boots = effect("system.movement.base.item", "1", 4)
    assert read(dnd4e({}, item("feature", {}, elf, boots))).character.speed == 8


def test_a_simple_npc_stores_its_totals_and_an_unfilled_one_is_a_doubt():
    imported = read(dnd4e({"advancedCals": False, "skills.ath.base": 12}, kind="NPC"))
    assert (imported.character.athletics, imported.character.endurance) == (12, 0)
    assert says(imported.doubts, "Endurance is 0 on the sheet. Untrained, it would be +3")


def test_an_npc_with_advanced_maths_adds_up_like_a_player():
    assert read(dnd4e({"advancedCals": True, "skills.ath.base": 1}, kind="NPC")).character.athletics == 5


def test_a_creature_that_cannot_walk_gets_the_least_speed_and_a_doubt():
    imported = read(dnd4e({"movement.base.base": 0}))
    assert imported.character.speed == 1
    assert says(imported.doubts, "Speed")
