import json

import pytest

from tests.bot.sheets.files import actor, black_flag, effect, item, read, says, totals

WORN = {"black-flag": {"relationship": {"equipped": True}}}


def trait(*selected, mode="default"):
    return {"type": "trait", "configuration": {"mode": mode}}, {"selected": list(selected)}


def test_a_players_choices_give_skills_expertise_and_saves():
    gains = [
        trait("skills:athletics", "skills:insight", mode="upgrade"),
        trait("skills:athletics", "skills:sleightOfHand", "saves:charisma", "languages:elvish"),
    ]
    wren = read(black_flag(gains=gains)).character
    assert (wren.skills, wren.expertise, wren.saves) == (
        ("insight", "sleight_of_hand"),
        ("athletics",),
        ("cha",),
    )
    assert (wren.proficiency, wren.bard_level, wren.totals) == (3, 5, {})


def test_improvements_raise_scores_before_a_belt_sets_them():
    twice = {"type": "improvement"}, {"ability": {"one": "strength", "two": "strength"}}
    once = {"type": "improvement"}, {"ability": "wisdom"}
    belt = item("gear", {}, effect("system.abilities.strength.value", "19", 4), flags=WORN)
    assert totals(black_flag(gains=[twice, once, once]), "str_check", "wis_check") == [3, 0]
    assert totals(black_flag({}, belt, gains=[twice]), "str_check") == 4


@pytest.mark.parametrize(("needed", "athletics"), [(5, 3), (6, 2)])
def test_a_feature_counts_from_its_level(needed, athletics):
    change = {"key": "system.proficiencies.base.checks.multiplier", "mode": 4, "value": ".5"}
    jack = {"type": "property", "level": {"value": needed}, "configuration": {"changes": [change]}}
    assert totals(black_flag(gains=[(jack, {})]), "athletics", "con_save") == [athletics, 1]


@pytest.mark.parametrize(("flags", "expected"), [(WORN, (14, 2, 2)), ({}, (13, 1, 2))])
def test_a_worn_ring_helps_the_rolls_that_its_filter_names(flags, expected):
    rolls = [{"k": "type", "o": "in", "v": ["armor-class", "ability-save"]}]
    bonus = json.dumps({"type": "bonus", "filter": rolls, "formula": "1"})
    sheet = black_flag({}, item("gear", {}, effect("system.modifiers", bonus), flags=flags))
    assert (read(sheet).character.ac, *totals(sheet, "con_save", "athletics")) == expected


def test_a_filter_that_cannot_be_followed_is_a_doubt():
    bonus = {"type": "bonus", "filter": [{"k": "skill", "o": "rhymes", "v": "x"}], "formula": "1"}
    assert says(read(black_flag({"modifiers": [bonus]})).doubts, "cannot follow")


def test_armour_and_hit_points():
    mail = item("armor", {"type.category": "medium", "armor.value": 14}, flags=WORN)
    shield = item("armor", {"type.category": "shield"}, flags=WORN, name="Shield")
    granted = {"1": "max", "2": "avg", "3": '{"class": "Roll", "total": 2}'}
    dice = {"type": "hitPoints", "configuration": {"denomination": "8"}}, {"granted": granted}
    imported = read(black_flag({}, mail, shield, gains=[dice], level=3))
    assert (imported.character.ac, imported.character.hp, imported.doubts) == (18, 18, ())


def test_an_npcs_modifiers_hold_proficiency_already():
    abilities = {"strength": {"mod": 5, "proficient": True}, "wisdom": {"mod": None}}
    guard = actor("npc", {"abilities": abilities, "attributes": {"cr": 3, "perception": 12}}, {}, [], {})
    assert totals(guard, "athletics", "str_save", "perception") == [5, 5, 0]
    assert says(read(guard).doubts, "suggests +2")
