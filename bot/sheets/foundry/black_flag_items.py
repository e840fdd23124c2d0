"""What a Black Flag actor's items give: armour, speed and hit points."""

import math
import re

from bot.sheets.characters import Speeds, armour_slowing
from bot.sheets.foundry.actor import Actor
from bot.sheets.foundry.black_flag_bonuses import Bonuses
from bot.sheets.foundry.black_flag_progression import choices
from bot.sheets.foundry.defences import best_armour, hit_die_gain, total_hit_points
from bot.sheets.foundry.distances import in_feet
from bot.sheets.tree import Node
from engine.characters import USUAL_FEET
from engine.checks import ABILITY_NAMES

EQUIPPABLE = ("armor", "weapon", "gear", "tool", "container", "consumable", "sundry", "ammunition")
ABILITY_LIMITS = {"medium": (-math.inf, 2), "heavy": (0, 0)}
ARMOUR_FORMULAS: dict[str, dict[str, object]] = {
    "unarmored": {"formula": "10 + @abilities.dexterity.mod", "armored": False},
    "armored": {"formula": "@attributes.ac.armor + @attributes.ac.clamped.dexterity", "armored": True},
    "natural": {"formula": "@attributes.ac.flat"},
}


def suppression(item: Node, effect: Node) -> str:
    if item["flags.black-flag.relationship.enabled"].value is False:
        return "it is switched off"
    if item["type"].value in EQUIPPABLE and not item["flags.black-flag.relationship.equipped"]:
        return "it is not equipped"
    return "it is not attuned" if _lacks_attunement(item) else ""


def _lacks_attunement(item: Node) -> bool:
    return (
        item["system.attunement.value"].value == "required"
        and not item["flags.black-flag.relationship.attuned"]
    )


def armour_class(actor: Actor, bonuses: Bonuses) -> float | None:
    if override := actor.number("attributes.ac.override"):
        return override
    armour, shield = _worn(actor)
    _name_variables(actor, armour)
    facts = {"armored": bool(armour), "shielded": bool(shield)}
    stored = actor.system["attributes.ac.baseFormulas"]
    names = [name.text() for name in stored.each()] if stored.given else list(ARMOUR_FORMULAS)
    base = best_armour(actor, (rule for name, rule in ARMOUR_FORMULAS.items() if name in names), facts)
    bonus = bonuses.total({"type": "armor-class", "armor.type.category": _category(armour), **facts})
    return base + (_armour_value(actor, shield, 2) if shield else 0) + bonus


def speeds(actor: Actor, bonuses: Bonuses) -> Speeds:
    key, (armour, shield) = "traits.movement", _worn(actor)
    base = actor.variables["base"] = actor.number(f"{key}.base", USUAL_FEET)
    facts = {"armored": bool(armour), "shielded": bool(shield), "armor.type.category": _category(armour)}
    slowing = 0
    if not actor.is_npc:
        needed = armour["system.armor.requiredStrength"].number()
        slowing = armour_slowing(needed, actor.variables["abilities.strength.value"], actor.notes)

    def feet(mode: str, usual: float) -> float:
        if not (speed := actor.number(f"{key}.types.{mode}", usual)):
            return 0
        speed += bonuses.total({"type": "movement", "movementType": mode, **facts})
        return in_feet(speed * actor.number(f"{key}.multiplier", 1), actor.text(f"{key}.units")) - slowing

    return Speeds(feet("walk", base), feet("fly", 0))


def _worn(actor: Actor) -> tuple[Node, Node]:
    """The armour and the shield."""
    owned = actor.items("armor")
    worn = [item for item in owned if actor.is_npc or item["flags.black-flag.relationship.equipped"]]
    return (
        next((item for item in worn if _category(item) != "shield"), Node(None)),
        next((item for item in worn if _category(item) == "shield"), Node(None)),
    )


def _name_variables(actor: Actor, armour: Node) -> None:
    low, high = ABILITY_LIMITS.get(_category(armour), (-math.inf, math.inf))
    low, high = armour["system.modifier.min"].number(low), armour["system.modifier.max"].number(high)
    for name in ABILITY_NAMES.values():
        modifier = actor.variables[f"abilities.{name}.mod"]
        actor.variables[f"attributes.ac.clamped.{name}"] = min(max(modifier, low), high)
    actor.variables["attributes.ac.armor"] = _armour_value(actor, armour, 0)
    actor.variables["attributes.ac.flat"] = actor.number("attributes.ac.flat", 10)


def _category(item: Node) -> str:
    return item["system.type.category"].text()


def _armour_value(actor: Actor, item: Node, usual: int) -> float:
    magic = item["system.magicalBonus"].number() if actor.is_npc or not _lacks_attunement(item) else 0
    return (item["system.armor.value"].number() or usual) + magic


def hit_points(actor: Actor) -> float | None:
    if stored := actor.number("attributes.hp.max" if actor.is_npc else "attributes.hp.override"):
        return stored
    gains = [
        hit_die_gain(_rolled(gain), advancement["configuration.denomination"].whole(4))
        for item in actor.items("class")
        for advancement in item["system.advancement"].each()
        if advancement["type"].value == "hitPoints"
        for gain in choices(actor.document, item, advancement)["granted"].each()
    ]
    level, con = actor.variables["progression.level"], actor.variables["abilities.constitution.mod"]
    return total_hit_points(actor, gains, level, con)


def _rolled(gain: Node) -> Node:
    """A rolled hit die is stored as the whole roll, which may itself be JSON in a string."""
    if isinstance(gain.value, str) and (total := re.search(r'"total": ?(\d+)', gain.value)):
        return Node(total[1], gain.path)
    return gain["total"] or gain
