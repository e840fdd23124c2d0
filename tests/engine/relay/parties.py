"""5e parties of any size, level and strength, and the default lobby with one in it."""

from random import Random

from engine.actions import Enter
from engine.characters import Character5e
from engine.checks import ABILITIES
from engine.odds import chances
from engine.relay.file import read
from engine.relay.teams import AddRivals
from tests.support.odds_races import after

# Abilities from best to worst, skills and saves.
CLASSES = {
    "Fighter": ("str con dex wis cha int", "athletics intimidation perception survival", "str con"),
    "Rogue": ("dex cha int con wis str", "acrobatics stealth investigation deception", "dex int"),
    "Wizard": ("int con dex wis cha str", "arcana history investigation religion", "int wis"),
    "Cleric": ("wis con str cha dex int", "insight medicine religion persuasion", "wis cha"),
    "Bard": ("cha dex con wis int str", "performance persuasion acrobatics insight", "dex cha"),
    "Druid": ("wis con dex int cha str", "nature survival animal_handling medicine", "int wis"),
    "Sorcerer": ("cha con dex wis int str", "deception persuasion intimidation religion", "con cha"),
    "Monk": ("dex wis con str int cha", "acrobatics insight stealth history", "str dex"),
}
SPREADS = {"weak": (1, 1, 0, 0, -1, -1), "usual": (3, 2, 1, 1, 0, -1), "strong": (4, 4, 3, 2, 1, 1)}


def character(name, level=3, strength="usual"):
    order, skills, saves = (each.split() for each in CLASSES[name])
    abilities = dict(zip(order, SPREADS[strength], strict=True))
    abilities[order[0]] = min(5, abilities[order[0]] + level // 4)
    return Character5e(
        name=name,
        abilities={each: abilities[each] for each in ABILITIES},
        proficiency=2 + (level - 1) // 4,
        skills=tuple(skills),
        saves=tuple(saves),
    )


def party(size, level=3, strength="usual", seed=0):
    return [character(name, level, strength) for name in Random(seed).sample(list(CLASSES), size)]


def fitted(lobby):
    return after(lobby, action) if (action := chances.fit(lobby)) else lobby


def default_lobby(players, rivals=1, **keys):
    entries = (Enter(each, npc=False) for each in players)
    return fitted(
        after(read({"fit": True, "everyone_runs": True, **keys}), *entries, *[AddRivals()] * rivals)
    )
