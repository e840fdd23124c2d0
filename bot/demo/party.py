"""The people at the practice table, each with a level 3 character."""

from engine.characters import Character5e

GM = "Ash"


def _modifiers(*six: int) -> dict[str, int]:
    return dict(zip(("str", "dex", "con", "int", "wis", "cha"), six, strict=True))


CHARACTERS = {
    GM: Character5e(
        name="Kestrel",
        class_name="rogue",
        abilities=_modifiers(1, 3, 1, 1, 0, 0),
        skills=("athletics", "perception", "stealth"),
        expertise=("acrobatics",),
        saves=("dex", "int"),
        ac=15,
        hp=21,
        speed_feet=30,
    ),
    "Wren": Character5e(
        name="Pip",
        class_name="bard",
        abilities=_modifiers(0, 3, 2, 0, 0, 3),
        skills=("acrobatics", "athletics", "performance"),
        expertise=("persuasion",),
        saves=("dex", "cha"),
        ac=14,
        hp=24,
        bard_level=3,
        speed_feet=25,
    ),
    "Moss": Character5e(
        name="Borrin",
        class_name="fighter",
        abilities=_modifiers(3, 0, 3, -1, 1, 0),
        skills=("athletics", "intimidation"),
        saves=("str", "con"),
        ac=18,
        hp=31,
        speed_feet=25,
    ),
    "Tarn": Character5e(
        name="Sorrel",
        class_name="druid",
        abilities=_modifiers(-1, 2, 2, 1, 3, 0),
        skills=("nature", "perception", "survival"),
        saves=("int", "wis"),
        ac=14,
        hp=24,
        speed_feet=35,
    ),
}
