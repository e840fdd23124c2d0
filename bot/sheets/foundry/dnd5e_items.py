"""What a dnd5e actor's items give: levels, armour and hit points."""

from collections import Counter

from bot.sheets.foundry.actor import Actor, system_of
from bot.sheets.foundry.defences import best_armour, hit_die_gain, total_hit_points
from bot.sheets.foundry.effects import enchantment_changes
from bot.sheets.sheet import named
from bot.sheets.tree import Node

BODY_ARMOUR = ("light", "medium", "heavy", "natural")
ARMOUR_FORMULAS: dict[str, dict[str, object]] = {
    "default": {"formula": "@attributes.ac.armor + @attributes.ac.dex"},
    "natural": {"formula": "@attributes.ac.flat"},
    "armored": {"formula": "@attributes.ac.armor + @attributes.ac.dex", "armored": True},
    "unarmored": {"formula": "10 + @abilities.dex.mod", "armored": False},
    "mage": {"formula": "13 + @abilities.dex.mod", "armored": False},
    "draconic": {"formula": "13 + @abilities.dex.mod", "armored": False},
    "unarmoredMonk": {
        "formula": "10 + @abilities.dex.mod + @abilities.wis.mod",
        "armored": False,
        "shielded": False,
    },
    "unarmoredBarb": {"formula": "10 + @abilities.dex.mod + @abilities.con.mod", "armored": False},
    "unarmoredBard": {"formula": "10 + @abilities.dex.mod + @abilities.cha.mod", "armored": False},
}


def suppression(item: Node, effect: Node) -> str:
    system = system_of(item)
    is_worn = item["type"].value != "consumable" or system["type.value"].value in ("rod", "trinket", "wand")
    if is_worn and system["equipped"].value is False:
        return "it is not equipped"
    return "it is not attuned" if _lacks_attunement(system) else ""


def _lacks_attunement(system: Node) -> bool:
    # Before version 3.2, 1 meant required and 2 attuned.
    attunement = system["attunement"].value
    return attunement == 1 or (attunement == "required" and not system["attuned"])


def class_levels(actor: Actor) -> dict[str, int]:
    """Levels by class, with the starting class first."""
    levels: Counter[str] = Counter()
    original = actor.system["details.originalClass"].value
    for item in sorted(actor.items("class"), key=lambda item: item["_id"].value != original):
        name = system_of(item)["identifier"].text() or item["name"].text().strip().casefold()
        levels[name] += system_of(item)["levels"].whole(1)
    return levels


def armour_class(actor: Actor) -> float | None:
    stored, method = actor.system["attributes.ac"], actor.text("attributes.ac.calc")
    if stored["value"] and not stored["calc"]:
        return actor.number("attributes.ac.value")
    if method == "flat" or actor.number("attributes.ac.override"):
        return actor.number("attributes.ac.override") or actor.number("attributes.ac.flat")
    armour, shield = worn(actor.document, BODY_ARMOUR), worn(actor.document, ("shield",))
    _name_variables(actor, armour)
    if stored["calcs"].given:
        # Since version 6 an actor has several ways to work out AC, and uses the best.
        ways = [*stored["calcs"].each(), *(change.value for change in actor.changes("attributes.ac.calcs"))]
        formulas = [_formula(actor, way) for way in sorted({method, *(way.text() for way in ways)} - {""})]
        base = best_armour(actor, formulas, {"armored": bool(armour), "shielded": bool(shield)})
    else:
        base = actor.formula(Node(_formula(actor, method or "default")["formula"]), "AC")
    if not base:
        return None
    total = base + _armour_value(actor, shield) + actor.changed("attributes.ac.bonus", 0)
    return max(total, actor.changed("attributes.ac.min", 0))


def _formula(actor: Actor, method: str) -> dict[str, object]:
    if method == "custom":
        return {"formula": actor.text("attributes.ac.formula")}
    if method not in ARMOUR_FORMULAS:
        actor.notes.doubt(
            f"AC is worked out as {named(method)}, which we do not know. Armour and DEX are used."
        )
    return ARMOUR_FORMULAS.get(method, ARMOUR_FORMULAS["default"])


def _name_variables(actor: Actor, armour: Node) -> None:
    dex = actor.variables["abilities.dex.mod"]
    dex = 0 if armour_kind(armour) == "heavy" else min(dex, system_of(armour)["armor.dex"].number(dex))
    value = actor.changed("attributes.ac.armor", _armour_value(actor, armour) or 10)
    numbers = {
        "armor": value,
        "base": value,
        "dex": dex,
        "clamped.dex": dex,
        "flat": actor.number("attributes.ac.flat"),
    }
    actor.variables |= {f"attributes.ac.{name}": number for name, number in numbers.items()}


def armour_kind(item: Node) -> str:
    return system_of(item)["type.value"].text() or system_of(item)["armor.type"].text()


def worn(document: Node, kinds: tuple[str, ...]) -> Node:
    equipment = (item for item in document["items"].each() if item["type"].value == "equipment")
    equipped = (item for item in equipment if system_of(item)["equipped"])
    return next((item for item in equipped if armour_kind(item) in kinds), Node(None))


def _armour_value(actor: Actor, item: Node) -> float:
    enchanted = Actor(item, enchantment_changes(item), actor.notes)
    magic = 0 if _lacks_attunement(enchanted.system) else enchanted.number("armor.magicalBonus")
    return enchanted.number("armor.value") + magic


def hit_points(actor: Actor) -> float | None:
    if actor.system["attributes.hp.max"].given:
        return actor.number("attributes.hp.max")
    gains = [gain for item in actor.items("class") for gain in _hit_dice(system_of(item))]
    return total_hit_points(
        actor, gains, actor.variables["details.level"], actor.variables["abilities.con.mod"]
    )


def _hit_dice(system: Node) -> list[float]:
    die = system["hd.denomination"] or system["hitDice"]
    sides = Node(die.text("d6").removeprefix("d"), die.path).whole()
    advancements = [entry for entry in system["advancement"].each() if entry["type"].value == "HitPoints"]
    return [hit_die_gain(gain, sides) for entry in advancements[:1] for gain in entry["value"].each()]
