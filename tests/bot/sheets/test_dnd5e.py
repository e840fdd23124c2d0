import pytest

from bot.sheets.foundry.formula import evaluate
from engine.input.validation import changed
from tests.bot.sheets.files import dnd5e, effect, item, read, says, totals

SAVES = "system.bonuses.abilities.save"


def test_a_skills_value_multiplies_proficiency():
    sheet = dnd5e({"skills.ath.value": 0.5, "skills.acr.value": 1, "skills.prc.value": 2})
    assert totals(sheet, "athletics", "acrobatics", "perception", "insight") == [3, 6, 5, -1]


def test_only_totals_that_cannot_be_derived_are_kept_so_that_edits_work():
    character = read(dnd5e({"skills.ath.value": 1, "abilities.con.bonuses.save": "2"})).character
    assert (character.totals, character.initiative, character.bard_level) == ({"con_save": 3}, None, 5)
    assert changed(character, abilities={"dex": 1}).initiative_modifier == 1


def test_level_is_the_sum_over_classes():
    assert read(dnd5e({}, item("class", {"levels": 4}, name="Rogue"))).character.proficiency == 4


@pytest.mark.parametrize(("rating", "proficiency"), [(0.25, 2), (4, 2), (5, 3), (21, 7)])
def test_an_npcs_proficiency_follows_its_challenge_rating(rating, proficiency):
    assert read(dnd5e({"details.cr": rating}, kind="npc", level=0)).character.proficiency == proficiency


@pytest.mark.parametrize(
    ("rules", "flag", "expected"),
    [
        ("2014", "jackOfAllTrades", [3, 0, 3, 4]),
        ("2024", "jackOfAllTrades", [3, 0, 2, 3]),
        ("2014", "remarkableAthlete", [4, -1, 4, 5]),
        ("2024", "remarkableAthlete", [2, -1, 2, 3]),
        ("2014", "initiativeAlert", [2, -1, 2, 8]),
        ("2024", "initiativeAlert", [2, -1, 2, 6]),
    ],
)
def test_features_follow_the_characters_edition(rules, flag, expected):
    for sheet in (
        dnd5e(rules=rules, flags={"dnd5e": {flag: True}}),
        dnd5e({}, item("feat", {}, effect(f"flags.dnd5e.{flag}", "true", 5)), rules=rules),
    ):
        assert totals(sheet, "athletics", "insight", "str_check", "initiative") == expected


def test_mixed_editions_are_a_doubt():
    alert = item("feat", {"source.rules": "2024"}, name="Alert")
    assert says(read(dnd5e({}, alert, flags={"dnd5e": {"initiativeAlert": True}})).doubts, "2024 rules")


@pytest.mark.parametrize(
    "keys",
    [
        """bonuses.abilities.check bonuses.abilities.skill abilities.str.bonuses.check
        skills.ath.bonuses.check bonuses.abilities.save abilities.con.bonuses.save attributes.init.bonus""",
        """rolls.ability.check.bonus rolls.ability.skill.bonus abilities.str.check.roll.bonus
        skills.ath.roll.bonus rolls.ability.save.bonus abilities.con.save.roll.bonus
        attributes.init.roll.bonus""",
    ],
)
def test_bonuses_add_up_under_their_old_and_new_names(keys):
    sheet = dnd5e(dict(zip(keys.split(), ["1", "+2", "4", "8", "1", "@prof", "2"], strict=True)))
    assert totals(sheet, "athletics", "con_athletics", "con_save", "initiative") == [17, 12, 5, 6]


def test_a_skill_may_use_another_ability():
    assert totals(dnd5e({"skills.ath.ability": "dex"}), "athletics", "con_athletics") == [3, 1]


def test_an_aura_uses_the_charisma_that_effects_leave():
    aura = item("feat", {}, effect(SAVES, "max(1, @abilities.cha.mod)"), name="Aura of Protection")
    crown = item("equipment", {"equipped": True}, effect("system.abilities.cha.value", "21", 4))
    assert totals(dnd5e({}, aura, crown), "con_save", "cha_save") == [6, 10]


@pytest.mark.parametrize(
    ("system", "more", "why"),
    [
        ({"equipped": False}, {}, "not equipped"),
        ({"attunement": "required"}, {}, "not attuned"),
        ({"attunement": 1}, {}, "not attuned"),
        ({}, {"disabled": True}, "switched off"),
    ],
)
def test_an_idle_effect_is_left_out_with_the_reason(system, more, why):
    imported = read(dnd5e({}, item("equipment", system, effect(SAVES, "1", **more))))
    assert imported.character.totals == {}
    assert says(imported.left_out, why)


def test_spells_known_and_passing_blessings_add_nothing():
    spell = item("spell", {}, effect(SAVES, "1", transfer=False))
    imported = read(dnd5e({}, spell, effects=[effect(SAVES, "2", duration={"seconds": 60})]))
    assert imported.character.totals == {}
    assert says(imported.left_out, "temporary")


@pytest.mark.parametrize(("equipped", "save"), [(True, 2), (False, 1)])
def test_an_old_file_counts_an_effect_copied_from_an_item_once(equipped, save):
    charm = effect("data.bonuses.abilities.save", "+1")
    sheet = dnd5e({}, item("equipment", {"equipped": equipped}, charm), effects=[charm])
    sheet["data"] = sheet.pop("system")
    assert totals({"actor": sheet}, "con_save") == save


@pytest.mark.parametrize(
    "feature",
    [
        item("feat", {}, effect(SAVES, "@scale.monk.die")),
        item("feat", {}, effect(SAVES, "1", mode=0)),
        item("feat", {}, effect(SAVES, "1", system={"conditions": '{"k": "armored"}'})),
        item("feat", {}, effect("system.skills.ath.total", "1")),
        item("feat", name="Jack of All Trades"),
    ],
)
def test_what_cannot_be_followed_is_a_doubt(feature):
    assert not read(dnd5e()).doubts
    imported = read(dnd5e({}, feature))
    assert imported.doubts
    assert imported.character.totals == {}


def test_a_newer_system_is_a_doubt():
    assert says(read(dnd5e(_stats={"systemId": "dnd5e", "systemVersion": "7.0.1"})).doubts, "newer")


def armour(kind, value, *effects, dex=None):
    system = {"equipped": True, "type.value": kind, "armor.value": value, "armor.dex": dex}
    return item("equipment", system, *effects, name=kind)


MAGIC = effect("system.armor.magicalBonus", "2", 4, type="enchantment", origin="Compendium.Item.other")


@pytest.mark.parametrize(
    ("stored", "worn", "ac"),
    [
        ({}, [], 13),
        ({}, [armour("medium", 14, dex=2), armour("shield", 2)], 18),
        ({}, [armour("heavy", 18, MAGIC)], 20),
        ({"calc": "flat", "flat": 11}, [armour("shield", 2)], 11),
        ({"calc": "natural", "flat": 15}, [armour("shield", 2)], 17),
        ({"calc": "unarmoredBarb"}, [], 14),
        ({"value": 16}, [], 16),
        ({"calcs": ["unarmored", "armored", "unarmoredBard"]}, [], 17),
        ({"calcs": ["unarmored", "armored", "unarmoredBard"]}, [armour("light", 11)], 14),
    ],
)
def test_armour_class(stored, worn, ac):
    assert read(dnd5e({"attributes.ac": stored}, *worn)).character.ac == ac


def test_hit_points_add_up_each_levels_die():
    dice = [{"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2}}]
    monk = item("class", {"levels": 3, "hd.denomination": "d8", "advancement": dice})
    sheet = dnd5e({"attributes.hp": {"bonuses": {"level": "2"}}}, monk, level=0)
    assert read(sheet).character.hp == 8 + 5 + 2 + 3 * (1 + 2)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("+1 + +2", 3),
        ("floor(@prof / 2)[luck]", 1),
        ("@prof-1", 2),
        ("1d4 + 1", 1),
        ("1 / 0", None),
        ("9 ** 9 ** 9", None),
        ("open(1)", None),
        ("@unknown", None),
    ],
)
def test_formulas_are_only_arithmetic(formula, value):
    assert evaluate(formula, {"prof": 3}) == value
