import pytest

from tests.bot.sheets.files import beyond, modifier, read, says, totals


def gear(*modifiers, equipped=True, attuned=True, **definition):
    definition = {"name": "Cloak", "canEquip": True, "canAttune": True, **definition}
    return {
        "equipped": equipped,
        "isAttuned": attuned,
        "definition": definition | {"grantedModifiers": modifiers},
    }


@pytest.mark.parametrize("wrapper", ["data", "character"])
def test_a_character_may_be_wrapped(wrapper):
    assert read({wrapper: beyond()}) == read(beyond())


@pytest.mark.parametrize(
    ("modifiers", "more", "strength"),
    [
        ([modifier("bonus", "strength-score", 1)], {"bonusStats": [{"id": 1, "value": 1}]}, 3),
        ([modifier("bonus", "strength-score", 2)], {"overrideStats": [{"id": 1, "value": 8}]}, -1),
        ([modifier("set", "strength-score", 19)], {}, 4),
        ([modifier("set", "strength-score", 10)], {}, 2),
        ([modifier("bonus", "strength-score", 8)], {}, 5),
        (
            [modifier("bonus", "strength-score", 8), modifier("bonus", "ability-score-maximum", 4, statId=1)],
            {},
            6,
        ),
    ],
)
def test_a_score_adds_up_to_its_maximum_unless_it_is_set(modifiers, more, strength):
    assert read(beyond(*modifiers, **more)).character.abilities["str"] == strength


def test_a_2024_background_replaces_the_increases_of_an_older_species():
    changes = {
        "modifiers.race": [modifier("bonus", "dexterity-score", 2)],
        "modifiers.feat": [modifier("bonus", "strength-score", 2, componentId=7)],
        "background.definition.grantedFeats": [{"featIds": [7]}],
    }
    assert totals(beyond(changes=changes), "str_check", "dex_check") == [3, 3]


def test_proficiency_expertise_and_halves():
    sheet = beyond(
        modifier("proficiency", "sleight-of-hand"),
        modifier("expertise", "perception"),
        modifier("half-proficiency", "ability-checks"),
        modifier("half-proficiency", "initiative"),
        modifier("half-proficiency-round-up", "strength-ability-checks"),
    )
    assert totals(sheet, "sleight_of_hand", "perception", "insight", "athletics", "initiative") == [
        6,
        5,
        0,
        4,
        4,
    ]


def test_alert_adds_proficiency_in_place_of_half():
    alert = modifier("bonus", "initiative", bonusTypes=[1])
    assert totals(beyond(alert, modifier("half-proficiency", "initiative")), "initiative") == 6


@pytest.mark.parametrize(("stat", "save"), [(6, 5), (5, 2)])
def test_an_aura_adds_its_ability_and_at_least_one(stat, save):
    assert totals(beyond(modifier("bonus", "saving-throws", statId=stat)), "con_save") == save


def test_a_second_class_gives_no_saves_and_no_features_above_its_level():
    features = [{"definition": {"id": 1, "requiredLevel": 1}}, {"definition": {"id": 2, "requiredLevel": 6}}]
    sheet = beyond(
        modifier("proficiency", "constitution-saving-throws", componentId=1, availableToMulticlass=False),
        modifier("bonus", "saving-throws", 3, componentId=2),
    )
    sheet["classes"].append({"level": 2, "isStartingClass": False, "classFeatures": features})
    assert totals(sheet, "con_save") == 1


@pytest.mark.parametrize(("state", "save"), [({}, 2), ({"equipped": False}, 1), ({"attuned": False}, 1)])
def test_an_item_counts_while_equipped_and_attuned(state, save):
    bonus = modifier("bonus", "saving-throws", 1)
    sheet = beyond(inventory=[gear(bonus, **state)], changes={"modifiers.item": [bonus]})
    assert totals(sheet, "con_save") == save
    assert says(read(sheet).left_out, "Cloak") == bool(state)


def test_a_luckstone_helps_initiative_once():
    check, initiative = (
        modifier("bonus", kind, 1, componentId=9) for kind in ("ability-checks", "initiative")
    )
    assert totals(beyond(check), "initiative") == totals(beyond(check, initiative), "initiative") == 4


def test_a_conditional_bonus_is_left_out():
    sheet = beyond(modifier("bonus", "athletics", 5, restriction="to climb"))
    assert totals(sheet, "athletics") == 2
    assert says(read(sheet).left_out, "to climb")


@pytest.mark.parametrize(
    ("kind", "subject", "value", "check", "total"),
    [
        (23, "2", 0, "athletics", 0),
        (24, 3, 2, "acrobatics", 5),
        (26, "12", 4, "insight", 5),
        (27, "2", 6, "athletics", 4),
        (38, "3", 9, "con_save", 9),
        (41, "6", 3, "cha_save", 7),
    ],
)
def test_a_players_own_adjustments_count(kind, subject, value, check, total):
    assert (
        totals(beyond(characterValues=[{"typeId": kind, "valueId": subject, "value": value}]), check) == total
    )


def test_armour_class():
    defence = modifier("set", "unarmored-armor-class", statId=3)
    worn = [gear(armorTypeId=2, armorClass=14), gear(armorTypeId=4, armorClass=2)]
    assert read(beyond(defence)).character.ac == 14
    assert read(beyond(defence, inventory=worn)).character.ac == 18


def test_hit_points_are_rolled_fixed_or_overridden():
    tough = modifier("bonus", "hit-points-per-level", 2)
    sheets = beyond(tough), beyond(preferences={"hitPointType": 1}), beyond(overrideHitPoints=7)
    assert [read(sheet).character.hp for sheet in sheets] == [40, 33, 7]
