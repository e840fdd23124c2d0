"""A character's numbers, for people and for scripts."""

from bot.sheets.characters import ATHLETE_SKILLS, KEPT_CHECKS
from engine.characters import Character, Character4e, speed_text
from engine.checks import ABILITIES, SKILLS, Check, checks_by_key
from engine.skills import skill_name

ALWAYS_SHOWN = ("athletics", "acrobatics", "insight", "perception")
ONLY_IF_GIVEN = ("class", "fly_feet", "flying", "trick", "trick_name")


def describe(character: Character) -> list[str]:
    """A few plain lines, without the name. A 5e skill that they leave out is its plain ability modifier."""
    if isinstance(character, Character4e):
        return [
            *_class_and_trick(character),
            f"Level {character.level}, {speed_text(character)}",
            ", ".join(f"{skill.title()} {getattr(character, skill):+}" for skill in ATHLETE_SKILLS),
            *[", ".join(f"{skill.title()} {total:+}" for skill, total in character.totals.items())]
            * bool(character.totals),
        ]
    own = (key for key in SKILLS if key in (*character.skills, *character.expertise, *character.totals))
    skills = [checks_by_key()[key] for key in dict.fromkeys((*ALWAYS_SHOWN, *own, "con_athletics"))]
    saves = [Check(ability, save=True) for ability in ABILITIES]
    bard = f", bard level {character.bard_level}" if character.bard_level else ""
    return [
        *_class_and_trick(character),
        ", ".join(f"{ability.upper()} {modifier:+}" for ability, modifier in character.abilities.items()),
        ", ".join(f"{skill_name(check.key)} {character.modifier(check):+}" for check in skills),
        "Saves: " + ", ".join(f"{save.ability.upper()} {character.modifier(save):+}" for save in saves),
        f"Initiative {character.initiative_modifier:+}, proficiency {character.proficiency:+}, "
        f"AC {character.ac}, HP {character.hp}, {speed_text(character)}{bard}",
    ]


def _class_and_trick(character: Character) -> list[str]:
    """One line, or none. Only a trick that the player chose is known here: the usual one is a game's rule."""
    trick = character.trick_name or character.trick.replace("-", " ")
    parts = [
        f"{label}: {text}" for label, text in (("Class", character.class_name), ("Trick", trick)) if text
    ]
    return [". ".join(parts)] * bool(parts)


def runner_keys(character: Character) -> dict[str, object]:
    """The character as a race file's runner, with every total spelled out."""
    fields = {"class" if key == "class_name" else key: value for key, value in vars(character).items()}
    keys = {key: value for key, value in fields.items() if value or key not in ONLY_IF_GIVEN}
    if isinstance(character, Character4e):
        return keys
    initiative = {"initiative": character.initiative_modifier}
    totals = {check.key: character.modifier(check) for check in KEPT_CHECKS}
    speed = {"speed_feet": character.walking_feet}
    return keys | speed | initiative | {"totals": totals | character.totals | initiative}
