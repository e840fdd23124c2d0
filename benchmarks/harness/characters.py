"""Made-up parties of ordinary characters, built as the rule books build them."""

import random
from typing import NamedTuple

from engine import games
from engine.characters import Character, Character4e, Character5e

NAMES = ("Ansa", "Brix", "Cael", "Dorn", "Elka", "Fenn", "Gilt", "Hale")
STANDARD_MODIFIERS = (3, 2, 2, 1, 0, -1)  # the standard array, with a species' increases
# Each class's name, its abilities from best to worst, its skills and its saves.
CLASSES = (
    ("fighter", "str con dex wis cha int", "athletics intimidation perception survival", "str con"),
    ("wizard", "int dex con wis cha str", "arcana history investigation insight", "int wis"),
    ("rogue", "dex int con cha wis str", "acrobatics stealth perception deception", "dex int"),
    ("cleric", "wis con str cha int dex", "insight medicine religion persuasion", "wis cha"),
    ("bard", "cha dex con wis int str", "performance persuasion acrobatics insight", "dex cha"),
    ("ranger", "dex wis con str int cha", "survival nature perception stealth", "str dex"),
    ("paladin", "str cha con wis int dex", "athletics persuasion religion insight", "wis cha"),
    ("druid", "wis con dex int cha str", "nature survival perception medicine", "int wis"),
    ("sorcerer", "cha con dex int wis str", "arcana deception intimidation persuasion", "con cha"),
)
TRAINED_4E = 5


class Kind(NamedTuple):
    """A kind of party. `edge` is added to every ability modifier: -1 is weak, and 1 is strong."""

    system: str
    level: int
    players: int = 3
    edge: int = 0

    def __str__(self) -> str:
        strength = {-1: " weak", 0: "", 1: " strong"}[self.edge]
        return f"{self.players}{strength} {self.system} at level {self.level}"


USUAL_KINDS = (Kind("5e", 3), Kind("5e", 5), Kind("5e", 1), Kind("5e", 9), Kind("5e", 15), Kind("4e", 6))


def party(game: str, kind: Kind, variant: int = 0) -> list[Character]:
    """Variants of one kind have the same classes and different scores."""
    systems = games.rules_for(game).systems
    build = {"5e": _fifth, "4e": _fourth}[kind.system if kind.system in systems else systems[0]]
    classes = random.Random(str(kind)).sample(CLASSES, kind.players)
    chance = random.Random(f"{kind} {variant}")
    return [
        build(
            name,
            class_name,
            kind.level,
            _abilities(order, kind, chance),
            skills.split(),
            saves.split(),
            chance,
        )
        for name, (class_name, order, skills, saves) in zip(NAMES, classes, strict=False)
    ]


def _abilities(order: str, kind: Kind, chance: random.Random) -> dict[str, int]:
    raised = (min(kind.level // 4, 2), min(max(kind.level // 4 - 2, 0), 2), 0, 0, 0, 0)
    return {
        ability: min(base + more + kind.edge + chance.choice((-1, 0, 0, 1)), 5)
        for ability, base, more in zip(order.split(), STANDARD_MODIFIERS, raised, strict=True)
    }


def _fifth(
    name: str,
    class_name: str,
    level: int,
    abilities: dict[str, int],
    skills: list[str],
    saves: list[str],
    chance: random.Random,
) -> Character:
    return Character5e(
        name=name,
        class_name=class_name,
        abilities=abilities,
        proficiency=2 + (level - 1) // 4,
        skills=tuple(skills),
        saves=tuple(saves),
        speed_feet=chance.choice((25, 30, 30, 30, 30, 35)),
    )


def _fourth(
    name: str,
    class_name: str,
    level: int,
    abilities: dict[str, int],
    skills: list[str],
    saves: list[str],
    chance: random.Random,
) -> Character:
    def total(ability: str, trained: bool) -> int:
        return level // 2 + abilities[ability] + TRAINED_4E * trained

    return Character4e(
        name=name,
        class_name=class_name,
        level=level,
        speed=chance.choice((5, 6, 6, 6, 7)),
        athletics=total("str", "athletics" in skills),
        endurance=total("con", "con" in saves),
        acrobatics=total("dex", "acrobatics" in skills),
    )
