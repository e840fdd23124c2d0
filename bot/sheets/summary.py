"""A character's numbers, for people and for scripts."""

from bot.sheets.characters import ATHLETE_SKILLS, KEPT_CHECKS
from engine.characters import USUAL_FEET, Character, Character4e, speed_text
from engine.checks import ABILITIES, SKILLS, Check, checks_by_key

ALWAYS_SHOWN = ("athletics", "acrobatics", "insight", "perception")


def describe(character: Character) -> list[str]:
    """A few plain lines, without the name. A 5e skill that they leave out is its plain ability modifier."""
    if isinstance(character, Character4e):
        return [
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
        ", ".join(f"{ability.upper()} {modifier:+}" for ability, modifier in character.abilities.items()),
        ", ".join(f"{_label(check)} {character.modifier(check):+}" for check in skills),
        "Saves: " + ", ".join(f"{save.ability.upper()} {character.modifier(save):+}" for save in saves),
        f"Initiative {character.initiative_modifier:+}, proficiency {character.proficiency:+}, "
        f"AC {character.ac}, HP {character.hp}, {speed_text(character)}{bard}",
    ]


def _label(check: Check) -> str:
    return str(check).partition("(")[2].rstrip(")") if check.key == check.skill else str(check)


def runner_keys(character: Character) -> dict[str, object]:
    """The character as a race file's runner, with every total spelled out."""
    if isinstance(character, Character4e):
        return dict(vars(character))
    initiative = {"initiative": character.initiative_modifier}
    totals = {check.key: character.modifier(check) for check in KEPT_CHECKS}
    speed = {"speed_feet": character.speed_feet or USUAL_FEET}
    return vars(character) | speed | initiative | {"totals": totals | character.totals | initiative}
