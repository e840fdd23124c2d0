"""A D&D Beyond character's armour class and hit points."""

from bot.sheets.beyond.modifiers import Modifiers
from bot.sheets.sheet import named
from bot.sheets.tree import Node

DEX, CON, WIS = 2, 3, 5
LIGHT, MEDIUM, HEAVY, SHIELD = 1, 2, 3, 4
AC_VALUES = {"override": 1, "magic": 2, "misc": 3, "base": 4}
FIXED_HIT_POINTS = 1
UNARMOURED_ONLY = ("thri-kreen", "autognome")


def worn_armour(document: Node) -> list[Node]:
    """The definitions of the suits and shields that are equipped."""
    worn = (item["definition"] for item in document["inventory"].each() if item["equipped"])
    return [item for item in worn if item["armorTypeId"].whole() in (LIGHT, MEDIUM, HEAVY, SHIELD)]


def armour_class(document: Node, granted: Modifiers) -> int:
    adjusted = granted.adjustments(AC_VALUES)
    if "override" in adjusted:
        return adjusted["override"]
    worn = worn_armour(document)
    suits = [item for item in worn if item["armorTypeId"].whole() in (LIGHT, MEDIUM, HEAVY)]
    shield = max(
        (item["armorClass"].whole() for item in worn if item["armorTypeId"].whole() == SHIELD), default=0
    )
    bonuses = granted.of("bonus", "armor-class") + granted.of("bonus", "armored-armor-class") * bool(suits)
    defences = granted.of("set", "unarmored-armor-class")
    base = _armoured(suits, granted) if suits else _unarmoured(granted, defences, bool(shield))
    natural = max(map(granted.amount, granted.of("set", "minimum-base-armor")), default=0)
    if suits and (hides := _natural_armour(document)):
        natural = max(natural, _unarmoured(granted, hides, bool(shield)))
    # A suit's enchantment counts only if the suit does.
    enchanted = {id(each.value) for suit in suits for each in suit["grantedModifiers"].each()}
    of_suit = [bonus for bonus in bonuses if id(bonus.value) in enchanted]
    if natural > base + sum(map(granted.amount, of_suit)):
        base, bonuses = natural, [bonus for bonus in bonuses if id(bonus.value) not in enchanted]
    if not suits and not shield:
        bonuses += granted.of("bonus", "unarmored-armor-class")
    for bonus in bonuses:
        if condition := bonus["restriction"].text().strip():
            granted.notes.doubt(f"AC counts a bonus that has a condition: {named(condition)}.")
    if granted.of("bonus", "dual-wield-armor-class"):
        granted.notes.leave_out("The bonus to AC for holding two weapons is not applied.")
    typed = adjusted.get("magic", 0) + adjusted.get("misc", 0)
    return adjusted.get("base", base) + shield + sum(map(granted.amount, bonuses)) + typed


def _armoured(suits: list[Node], granted: Modifiers) -> int:
    dex = granted.stats[DEX]
    limit = max([2, *map(granted.amount, granted.of("set", "ac-max-dex-armored-modifier"))])
    added = {LIGHT: dex, MEDIUM: min(dex, limit), HEAVY: 0}
    return max(suit["armorClass"].whole() + added[suit["armorTypeId"].whole()] for suit in suits)


def _natural_armour(document: Node) -> list[Node]:
    """A species' defences that may be used in place of armour that would give less."""
    if any(name in document["race.fullName"].text().casefold() for name in UNARMOURED_ONLY):
        return []
    traits = document["modifiers.race"].each()
    return [t for t in traits if (t["type"].value, t["subType"].value) == ("set", "unarmored-armor-class")]


def _unarmoured(granted: Modifiers, defences: list[Node], has_shield: bool) -> int:
    dex = granted.stats[DEX]
    if granted.of("ignore", "unarmored-dex-ac-bonus"):
        dex = 0
    dex = min([dex, *map(granted.amount, granted.of("set", "ac-max-dex-modifier"))])
    # A monk's defence is the one that a shield spoils.
    usable = [defence for defence in defences if not (has_shield and defence["statId"].whole() == WIS)]
    return 10 + dex + max(map(granted.amount, usable), default=0)


def hit_points(document: Node, granted: Modifiers) -> int | None:
    if override := document["overrideHitPoints"].whole():
        return override
    base = document["baseHitPoints"].whole()
    if document["preferences.hitPointType"].whole() == FIXED_HIT_POINTS:
        base = sum(map(_fixed_hit_points, document["classes"].each()))
    if not base:
        return None
    per_level = granted.of("bonus", "hit-points-per-level")
    bonus = sum(modifier["value"].whole() * granted.levels_of(modifier) for modifier in per_level)
    return base + granted.stats[CON] * granted.level + bonus + document["bonusHitPoints"].whole()


def _fixed_hit_points(entry: Node) -> int:
    sides = entry["definition.hitDice"].whole()
    average = sides // 2 + 1
    return average * entry["level"].whole() + (sides - average if entry["isStartingClass"] else 0)
