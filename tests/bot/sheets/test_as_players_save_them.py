import pytest

from engine.racefile import read_race
from tests.bot.sheets.files import beyond, builder, dnd4e, dnd5e, effect, item, modifier, read, says, totals

SAVES = "system.bonuses.abilities.save"
PARTY = "Name,Level,Speed,Athletics,Endurance,Acrobatics\n{},4,6,11,9,7"


@pytest.mark.parametrize("flags", [{"ActiveAuras": {"applied": True}}, {"auraeffects": {"fromAura": True}}])
@pytest.mark.parametrize(("origin", "bonus"), [("Aura", 4), ("Aura.ActiveEffect.e1", 4), ("Another", 4)])
def test_an_aura_counts_once_and_only_the_characters_own(flags, origin, bonus):
    aura = item("feat", {}, effect(SAVES, "@abilities.cha.mod"), name="Aura")
    copy = effect(SAVES, "4", name="Aura (In Aura)", origin=f"Actor.a.Item.{origin}", flags=flags)
    assert totals(dnd5e({}, aura, effects=[copy]), "int_save") == bonus


@pytest.mark.parametrize(
    ("species", "armour", "magic", "ac"),
    [("Lizardfolk", 11, 0, 16), ("Locathah", 12, 0, 16), ("Lizardfolk", 11, 1, 16), ("Lizardfolk", 12, 2, 17),
     ("Thri-kreen", 11, 0, 14)],
)  # fmt: skip
def test_natural_armour_stands_in_for_worse_armour(species, armour, magic, ac):
    suit = {
        "armorTypeId": 1,
        "armorClass": armour,
        "grantedModifiers": [modifier("bonus", "armor-class", magic)],
    }
    changes = {"modifiers.race": [modifier("set", "unarmored-armor-class", 3)], "race.fullName": species}
    assert (
        read(beyond(changes=changes, inventory=[{"equipped": True, "definition": suit}])).character.ac == ac
    )


@pytest.mark.parametrize(("feature", "strength"), [(82, 3), (10292181, 2)])
def test_the_2024_jack_of_all_trades_helps_only_skills(feature, strength):
    jack = beyond(modifier("half-proficiency", "ability-checks", componentId=feature))
    assert totals(jack, "athletics", "str_check") == [3, strength]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("</CharacterSheet>", "</CharacterSheet><Restricted><ID_AXE_(GREAT) /></Restricted>"),
        ("<CharacterSheet>", "<D20CampaignSetting><ID_ORC'S_AXE /></D20CampaignSetting><CharacterSheet>"),
        ("</Details>", "<Notes>D&D &#x1F; \x0b</Notes></Details>"),
        ("</D20Character>", "</D20Character>er>\0\0"),
    ],
)
def test_a_builder_save_need_not_be_valid_xml(old, new):
    assert read(builder().replace(old, new)) == read(builder())


def test_a_4e_characters_other_skills_are_kept():
    stat = '<Stat value="8"><alias name="Perception"/></Stat></StatBlock>'
    assert read(builder().replace("</StatBlock>", stat)).character.totals == {"perception": 8}
    assert read(dnd4e({"skills.prc.training": 5})).character.totals == {"perception": 6}
    party = "Name,Level,Athletics,Endurance,Acrobatics,Bluff\nWren,4,11,9,7,+3"
    assert read(party).character.totals == {"bluff": 3}


@pytest.mark.parametrize(
    ("name", "encoding", "marked"),
    [("Иван", "cp1251", True), ("Zoë", "cp1252", True), ("太郎", "shift_jis", True),
     ("Wren", "cp1251", False), ("Иван", "utf-8", False), ("Иван", "utf-16", False)],
)  # fmt: skip
def test_a_name_whose_letters_are_a_guess_is_marked(name, encoding, marked):
    imported = read(PARTY.format(name).encode(encoding))
    assert says(imported.doubts, "save the file as UTF-8") == marked
    assert marked or imported.character.name == name


def test_a_file_copied_from_a_chat_with_its_code_fence_is_read():
    assert read("```csv\r\nName,DEX,Speed\r\nWren,+1,35\r\n```\r\n").character.speed_feet == 35
    assert read_race(b'```toml\nrules = "footrace"\ngoal = 50\n```').goal == 50
