import pytest

from bot.commands.characters.forms import beginner, form_for, read_form
from engine.characters import Character4e, Character5e
from engine.errors import BadInput
from tests.support.payloads import walk


def as_shown(character):
    return {
        each["custom_id"]: each.get("value", "")
        or [option["value"] for option in each.get("options", ()) if option["default"]]
        or ""
        for each in walk(form_for(character))
        if "custom_id" in each
    }


@pytest.mark.parametrize(
    "character",
    [
        Character5e(name="No speed"),
        Character5e(
            name="Wren",
            abilities={"dex": 9, "cha": -1},
            skills=("animal handling",),
            expertise=("sleight of hand",),
            saves=("dex",),
            initiative=-2,
            totals={"con_athletics": 4, "cha_save": -3},
            bard_level=3,
            speed_feet=10,
            fly_feet=50,
            class_name="blood hunter",
        ),
        Character5e(name="Bard with no level given", class_name="bard", fly_feet=10),
        Character4e(name="Ash", class_name="sha'ir", level=0, athletics=0, endurance=0, acrobatics=0),
        Character4e(
            name="Moss", level=4, speed=2, athletics=9, endurance=-1, acrobatics=0, totals={"bluff": -2}
        ),
    ],
)
def test_a_form_sent_back_untouched_loses_nothing(character):
    assert read_form(character.system, as_shown(character)) == character


@pytest.mark.parametrize(
    ("system", "typed", "message"),
    [
        ("5e", {"abilities": "1 2 3"}, "six numbers"),
        ("5e", {"abilities": "9 0 0 0 0 0"}, "read as ability scores"),
        ("5e", {"others": "atheltics x2"}, 'mean "athletics"'),
        ("5e", {"others": "initiative"}, "not a total"),
        ("5e", {"others": "HP 20, hp 30"}, "given twice"),
        ("5e", {"others": "HP 0"}, "hp: Give a whole number"),
        ("5e", {"speed": "6"}, "For 6 squares, write 30"),
        ("4e", {"speed": "6"}, "For 6 squares, write 30"),
        ("4e", {"level": "ranger"}, "Give one level"),
        ("5e", {"speed": "30, fly 0"}, "flying speed from 5"),
        ("4e", {"skills": "11 9"}, "three totals"),
    ],
)
def test_a_bad_form_says_what_is_wrong(system, typed, message):
    with pytest.raises(BadInput, match=message):
        read_form(system, as_shown(beginner(system, "Wren")) | typed)


@pytest.mark.parametrize(
    ("others", "class_name", "bard_level"),
    [
        ("Rogue, AC 14", "rogue", 0),
        ("bard 3", "bard", 3),
        ("Bard 2, Rogue 3", "rogue", 2),
        ("class: wizard, bard level 2", "wizard", 2),
    ],
)
def test_a_class_is_typed_among_the_other_numbers(others, class_name, bard_level):
    typed = read_form("5e", as_shown(beginner("5e", "Wren")) | {"others": others})
    assert (typed.class_name, typed.bard_level) == (class_name, bard_level)


def test_a_changed_tick_counts_though_the_expertise_or_the_total_is_left_as_shown():
    totals = {"arcana": 3, "con_save": 1, "history": 7}
    wren = Character5e(name="Wren", skills=("arcana",), expertise=("stealth",), totals=totals)
    edited = read_form("5e", as_shown(wren) | {"trained": ["con_save"]}, wren)
    assert (edited.skills, edited.expertise) == ((), ())
    assert edited.totals == {"arcana": 1, "con_save": 3, "history": 7}


def test_new_expertise_needs_no_tick():
    wren = beginner("5e", "Wren")
    assert read_form("5e", as_shown(wren) | {"others": "stealth x2"}, wren).expertise == ("stealth",)


@pytest.mark.parametrize("option", ["speed", "value"])
async def test_the_gm_gives_a_speed_in_feet_and_a_bare_forty_gets_a_hint(room, option):
    await room.open(room.wren, start=False)
    command, others = ("gm npc", {"names": "Ogre"})
    if option == "value":
        command, others = ("gm adjust", {"target": "Wren", "what": "speed"})
    assert 'write "40 ft" or 8' in room.said(await room.slash(room.gm, command, **others, **{option: "40"}))
    await room.slash(room.gm, command, **others, **{option: "40 ft"})
    assert (await room.race()).game.runners[-1].athlete.speed == 8
