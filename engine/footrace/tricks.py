"""Which trick a runner has, unless their player has chosen one."""

from collections.abc import Mapping

from engine.checks import ABILITIES

_CLASSES = {
    "burst": ("barbarian", "fighter", "monk"),
    "blink": ("sorcerer", "warlock", "wizard", "artificer"),
    "second-wind": ("cleric", "paladin", "bard"),
    "shortcut": ("druid", "ranger", "rogue"),
}
_BY_CLASS = {name: trick for trick, names in _CLASSES.items() for name in names}
_BY_ABILITY = dict(
    zip(ABILITIES, ("burst", "shortcut", "second-wind", "blink", "second-wind", "blink"), strict=True)
)
# The 4e classes that 5e lacks, under the nearest that it has.
_CLASSES_4E = {
    "barbarian": ("berserker",),
    "fighter": ("battlemind", "knight", "slayer", "weaponmaster"),
    "wizard": ("arcanist", "bladesinger", "mage", "psion", "sha'ir", "swordmage", "witch"),
    "warlock": ("binder", "hexblade"),
    "sorcerer": ("elementalist",),
    "cleric": ("ardent", "invoker", "runepriest", "templar", "warpriest"),
    "paladin": ("avenger", "blackguard", "cavalier"),
    "bard": ("marshal", "skald", "warlord"),
    "druid": ("protector", "sentinel", "shaman", "warden"),
    "ranger": ("hunter", "scout", "seeker"),
    "rogue": ("assassin", "executioner", "scoundrel", "thief", "vampire"),
}
_NEAREST_5E = {theirs: ours for ours, names in _CLASSES_4E.items() for theirs in names}


def trick_5e(class_name: str, abilities: Mapping[str, int]) -> str:
    return _BY_CLASS.get(class_name) or _BY_ABILITY[max(ABILITIES, key=abilities.__getitem__)]


def trick_4e(class_name: str) -> str:
    return _BY_CLASS.get(_NEAREST_5E.get(class_name, class_name), "burst")
