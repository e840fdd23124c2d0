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
        ),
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
        ("4e", {"skills": "11 9"}, "three totals"),
    ],
)
def test_a_bad_form_says_what_is_wrong(system, typed, message):
    with pytest.raises(BadInput, match=message):
        read_form(system, as_shown(beginner(system, "Wren")) | typed)


@pytest.mark.parametrize("option", ["speed", "value"])
async def test_the_gm_gives_a_speed_in_feet_and_a_bare_forty_gets_a_hint(room, option):
    await room.open(room.wren, start=False)
    command, others = ("gm npc", {"names": "Ogre"})
    if option == "value":
        command, others = ("gm adjust", {"target": "Wren", "what": "speed"})
    assert 'write "40 ft" or 8' in room.said(await room.slash(room.gm, command, **others, **{option: "40"}))
    await room.slash(room.gm, command, **others, **{option: "40 ft"})
    assert (await room.race()).game.runners[-1].athlete.speed == 8
