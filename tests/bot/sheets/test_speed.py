import pytest

from tests.bot.sheets.files import beyond, black_flag, dnd5e, effect, item, modifier, read, says

WALK = "system.attributes.movement.walk"
UNTYPED = {"attributes.movement.walk": None}
ELF = item("race", {"movement.walk": "35"}, name="Wood Elf")
PLATE = item("equipment", {"equipped": True, "type.value": "heavy", "strength": 15}, name="Plate")
SHIELD = item("equipment", {"equipped": True, "type.value": "shield"}, name="Shield")
STEPS = {"2": {"value": 10}, "6": {"value": 15}, "10": {"value": 20}}
SCALE = {"type": "ScaleValue", "title": "Unarmored Movement", "configuration": {"scale": STEPS}}
MONK = item("class", {"levels": 7, "advancement": [SCALE]}, name="Monk")
UNARMOURED = item("feat", {}, effect(WALK, "@scale.monk.unarmored-movement"), name="Unarmored Movement")
FAST = item("feat", {}, effect(WALK, "10"), name="Fast Movement")


def feet(file):
    return read(file).character.speed_feet


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (dnd5e({}, ELF), 30),
        (dnd5e(UNTYPED, ELF), 35),
        (dnd5e(UNTYPED), None),
        (dnd5e({"attributes.movement": {"walk": 7.5, "units": "m"}}), 25),
        (dnd5e({"attributes.movement.bonus": "5"}), 35),
        (dnd5e({}, MONK, UNARMOURED), 45),
        (dnd5e({}, MONK, UNARMOURED, SHIELD), 30),
        (dnd5e({}, FAST), 40),
        (dnd5e({"abilities.str.value": 15}, FAST, PLATE), 30),
        (dnd5e({}, PLATE), 20),
        (dnd5e(UNTYPED, item("race", {"movement.walk": 25}, name="Hill Dwarf"), PLATE), 25),
        (dnd5e(UNTYPED, ELF, item("feat", name="Mobile")), 45),
        (dnd5e({"attributes.movement.walk": 45}, ELF, item("feat", name="Mobile")), 45),
    ],
)
def test_dnd5e(file, expected):
    assert feet(file) == expected


def in_armour(kind, strength=None):
    return [{"equipped": True, "definition": {"armorTypeId": kind, "strengthRequirement": strength}}]


NOT_HEAVY = modifier("bonus", "speed", 10, restriction="while you aren’t wearing heavy armor")
MONKS = [modifier("bonus", "unarmored-movement", each) for each in (10, 5)]


@pytest.mark.parametrize(
    ("modifiers", "more", "expected"),
    [
        (MONKS, {}, 45),
        (MONKS, {"inventory": in_armour(4)}, 30),
        ([modifier("bonus", "speed", 10), modifier("bonus", "speed-walking", 5)], {}, 45),
        ([modifier("set", "innate-speed-walking", 35), NOT_HEAVY], {"inventory": in_armour(2)}, 45),
        ([NOT_HEAVY], {"inventory": in_armour(3, 13)}, 30),
        ([modifier("bonus", "speed", 10, restriction="while raging")], {}, 30),
        ([], {"inventory": in_armour(3, 15)}, 20),
        ([modifier("ignore", "heavy-armor-speed-reduction")], {"inventory": in_armour(3, 15)}, 30),
        (MONKS, {"customSpeeds": [{"movementId": 4, "distance": 90}, {"movementId": 1, "distance": 55}]}, 55),
    ],
)
def test_beyond(modifiers, more, expected):
    assert feet(beyond(*modifiers, changes={"race.weightSpeeds.normal.walk": 30}, **more)) == expected


def test_black_flag():
    assert feet(black_flag({"traits.movement": {"base": 25, "types": {"walk": "@base + 10"}}})) == 35
    unarmoured = [{"k": "type", "v": "movement"}, {"k": "armored", "v": False}]
    bonus = {"modifiers": [{"type": "bonus", "filter": unarmoured, "formula": "@scale.bard.movement"}]}
    gains = [({"type": "scaleValue", "identifier": "movement", "configuration": {"scale": STEPS}}, {})]
    worn = {"black-flag": {"relationship": {"equipped": True}}}
    plate = item("armor", {"type.category": "heavy", "armor.requiredStrength": 16}, flags=worn)
    assert feet(black_flag(bonus, gains=gains)) == 40
    assert feet(black_flag(bonus, plate, gains=gains)) == 20


@pytest.mark.parametrize(
    ("cell", "expected"), [("35", 35), ("7 squares", 35), ("9 m", 30), ("25'", 25), ("", None)]
)
def test_a_5e_party(cell, expected):
    imported = read(f"Name,STR,DEX,Walking speed\nWren,+1,+2,{cell}")
    assert imported.character.speed_feet == expected
    assert says(imported.doubts, "so 30 feet is used") == (expected is None)
