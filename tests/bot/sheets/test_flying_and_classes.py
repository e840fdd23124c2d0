import pytest

from bot.sheets import runner_keys
from tests.bot.sheets.files import (
    beyond,
    black_flag,
    builder,
    dnd4e,
    dnd5e,
    effect,
    item,
    modifier,
    read,
    says,
)

MOVEMENT = "attributes.movement"
OWLIN = item("race", {"movement.speeds": {"walk": "30", "fly": "30"}}, name="Owlin")
SPECIES = {"race.weightSpeeds.normal": {"walk": 30, "fly": 0}}
WINGS = modifier("set", "innate-speed-flying", restriction="You can’t be wearing medium or heavy armor")
BREASTPLATE = [{"equipped": True, "definition": {"armorTypeId": 2}}]


def feature(key, value, mode=2, **more):
    return item("feat", {}, effect(f"system.{MOVEMENT}.{key}", value, mode, **more))


def row(speed, headings="Speed"):
    return f"Name,DEX,{headings}\nWren,+1,{speed}"


@pytest.mark.parametrize(
    ("file", "walking", "flying"),
    [
        (dnd5e({MOVEMENT: {"speeds": {"walk": "40", "fly": "60"}}}), 40, 60),
        (dnd5e({MOVEMENT: {"speeds": {"walk": ""}}}, OWLIN, feature("speeds.walk", "10")), 40, 30),
        (dnd5e({MOVEMENT: {"walk": 0, "fly": 120}}, OWLIN), 5, 120),
        (dnd5e({MOVEMENT: {"walk": "0", "bonus": "10"}}), 5, None),
        (dnd5e({MOVEMENT: {"walk": 9, "fly": 15, "units": "m"}}), 30, 50),
        (dnd5e({MOVEMENT: {}}, feature("walk", "10")), 40, None),
        (dnd5e({}, feature("speeds.walk", "2", mode=1), feature("walk", "10") | {"_id": "2"}), 70, None),
        (dnd5e({}, OWLIN, feature("multiplier", "2", mode=1)), 60, 60),
        (dnd5e({}, feature("speeds.fly", "@attributes.movement.speeds.walk", mode=4)), 30, 30),
        (dnd5e({}, feature("fly", "60", mode=4, disabled=True)), 30, None),
        (black_flag({"traits.movement": {"base": 30, "types": {"walk": "0", "fly": "@base * 2"}}}), 5, 60),
        (black_flag({"traits.movement.types.fly": ""}), 30, None),
        (
            beyond(
                modifier("bonus", "speed", 10), changes={"race.weightSpeeds.normal": {"walk": 25, "fly": 50}}
            ),
            35,
            60,
        ),
        (beyond(modifier("bonus", "speed", 10), changes=SPECIES), 40, None),
        (beyond(modifier("bonus", "speed", 10), WINGS, changes=SPECIES), 40, 40),
        (beyond(WINGS, changes=SPECIES, inventory=BREASTPLATE), 30, None),
        (beyond(modifier("set", "innate-speed-flying", 60, restriction="Hover"), changes=SPECIES), 30, 60),
        (beyond(WINGS, changes=SPECIES, customSpeeds=[{"movementId": 4, "distance": 20}]), 30, 20),
        (beyond(changes=SPECIES, customSpeeds=[{"movementId": 1, "distance": None}]), 30, None),
        (row('"30 ft., fly 80 ft."'), 30, 80),
        (row("50 fly / 25"), 25, 50),
        (row('"10, fly 80"'), 10, 80),
        (row('"0 ft., fly 150 ft. (hover)"'), 5, 150),
        (row('"30 ft., swim 40 ft."'), 30, None),
        (row("6,10", "Speed,Flying speed"), 30, 50),
        (row("30,no", "Speed,Fly"), 30, None),
    ],
)
def test_a_players_character_has_both_speeds_and_walks(file, walking, flying):
    character = read(file).character
    assert (character.racing_feet, character.fly_feet) == (walking, flying)
    assert runner_keys(character).get("fly_feet") == flying


@pytest.mark.parametrize(("flying", "racing"), [(80, 80), (20, 30)])
def test_a_creature_races_at_the_greater_of_its_speeds(flying, racing):
    keys = runner_keys(creature := read(dnd5e({f"{MOVEMENT}.fly": flying}, kind="npc")).character)
    assert (creature.racing_feet, keys["speed_feet"], keys["fly_feet"]) == (racing, 30, flying)


def test_a_4e_creature_flies_and_a_4e_player_walks_and_both_are_told():
    griffon, wren = (
        read(dnd4e({"movement.fly.formula": "@base + 4"}, kind=kind)) for kind in ("NPC", "Player Character")
    )
    assert (griffon.character.speed, wren.character.speed) == (10, 6)
    assert says(griffon.doubts, "its flying speed")
    assert says(wren.left_out, "flying speed of 10 squares")


def with_rules(*rules, after=""):
    tally = "".join(f'<RulesElement name="{name}" type="{kind}"/>' for name, kind in rules)
    return builder().replace(
        "</StatBlock>", f"</StatBlock><RulesElementTally>{tally}</RulesElementTally>{after}"
    )


def foundry_class(identifier, levels):
    return item("class", {"identifier": identifier, "levels": levels}, name=f"Classe {identifier}")


def beyond_class(name, level, **more):
    return {"level": level, "definition": {"name": name}, **more}


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (dnd5e(), "bard"),
        (dnd5e({}, foundry_class("monk", 6)), "monk"),
        (dnd5e({"details.originalClass": "Classe monk"}, foundry_class("monk", 5)), "monk"),
        (dnd5e({}, foundry_class("blood-hunter", 6)), "blood hunter"),
        (dnd5e(level=0, kind="npc"), None),
        (black_flag(), "bard"),
        (dnd4e({"details.class": "Wizard (Mage)"}), "wizard"),
        (dnd4e(), None),
        (
            beyond(classes=[beyond_class("Rogue", 2), beyond_class("Cleric", 2, isStartingClass=True)]),
            "cleric",
        ),
        (
            beyond(classes=[beyond_class("Rogue", 3), beyond_class("Cleric", 2, isStartingClass=True)]),
            "rogue",
        ),
        (with_rules(("Elf", "Race"), ("Warlord", "Class"), after="<Not (XML)>"), "warlord"),
        (
            with_rules(
                ("Hybrid", "Class"), ("Hybrid Ranger", "Hybrid Class"), ("Hybrid Monk", "Hybrid Class")
            ),
            "ranger",
        ),
        (with_rules(("Warlord", "Class")).replace("<RulesElementTally>", "<Not (XML)>"), None),
        ("Name,Class,Level,Athletics,Endurance,Acrobatics\nWren,Swordmage,4,1,2,3", "swordmage"),
        (row("Druid 3", "Class & Level"), "druid"),
        (row("30,Druid", "Speed,Class 1"), None),
    ],
)
def test_the_class_is_the_one_with_the_most_levels_or_else_the_starting_one(file, expected):
    assert runner_keys(read(file).character).get("class") == expected


@pytest.mark.parametrize("cells", ["Bard 2 / Rogue 3,", "Bard/Rogue 2/3,5", "Bard/Rogue,2/3"])
def test_a_partys_class_gives_its_bard_level_and_its_proficiency(cells):
    wren = read(row(cells, "Class,Level")).character
    assert (wren.class_name, wren.bard_level, wren.proficiency) == ("rogue", 2, 3)
