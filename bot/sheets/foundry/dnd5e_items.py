"""What a dnd5e actor's items give: levels, armour and hit points."""

from collections import Counter

from bot.sheets.foundry.actor import Actor, hit_die_gain, system_of
from bot.sheets.sheet import named
from bot.sheets.tree import Node

BODY_ARMOUR = ("light", "medium", "heavy", "natural")
ARMOUR_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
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
    levels: Counter[str] = Counter()
    for item in actor.items("class"):
        name = system_of(item)["identifier"].text() or item["name"].text().strip().casefold()
        levels[name] += system_of(item)["levels"].whole(1)
    return levels


def armour_class(actor: Actor) -> float | None:
    stored = actor.system["attributes.ac"]
    if stored["value"]:
        return actor.number("attributes.ac.value")
    method = actor.text("attributes.ac.calc", "default")
    if method == "flat":
        return actor.number("attributes.ac.flat")
    base = actor.number("attributes.ac.flat") if method == "natural" else _armour_formula(actor, method)
    if not base:
        return None
    shield = _worn(actor, ("shield",))
    total = base + (_armour_value(actor, shield) if shield else 0) + actor.changed("attributes.ac.bonus", 0)
    return max(total, actor.changed("attributes.ac.min", 0))


def _armour_formula(actor: Actor, method: str) -> float | None:
    value, dex = 10.0, actor.variables["abilities.dex.mod"]
    if armour := _worn(actor, BODY_ARMOUR):
        value = _armour_value(actor, armour)
        dex = 0 if _kind(armour) == "heavy" else min(dex, armour["armor.dex"].number(dex))
    value = actor.changed("attributes.ac.armor", value)
    actor.variables |= {"attributes.ac.armor": value, "attributes.ac.base": value, "attributes.ac.dex": dex}
    formula = actor.text("attributes.ac.formula") if method == "custom" else ARMOUR_FORMULAS.get(method)
    if formula is None:
        actor.notes.doubt(
            f"AC is worked out as {named(method)}, which we do not know. Armour and DEX are used."
        )
    return actor.worked_out(Node(formula or ARMOUR_FORMULAS["default"]), "AC")


def _kind(system: Node) -> str:
    return system["type.value"].text() or system["armor.type"].text()


def _worn(actor: Actor, kinds: tuple[str, ...]) -> Node | None:
    worn = [item for item in actor.items("equipment") if system_of(item)["equipped"]]
    item = next((item for item in worn if _kind(system_of(item)) in kinds), None)
    if item is None:
        return None
    for effect in item["effects"].each():
        keys = [change["key"].text() for change in (effect["changes"] or effect["system.changes"]).each()]
        if not effect["disabled"] and any(key.startswith("system.armor") for key in keys):
            actor.notes.doubt(f"AC does not count the enchantment on {named(item['name'].text())}.")
    return system_of(item)


def _armour_value(actor: Actor, system: Node) -> float:
    magic = 0 if _lacks_attunement(system) else actor.formula(system["armor.magicalBonus"], "AC")
    return system["armor.value"].number() + magic


def hit_points(actor: Actor) -> float | None:
    if actor.system["attributes.hp.max"].given:
        return actor.number("attributes.hp.max")
    gains = [gain for item in actor.items("class") for gain in _hit_dice(system_of(item))]
    return actor.hit_points(gains, "details.level", "abilities.con.mod")


def _hit_dice(system: Node) -> list[float]:
    die = system["hd.denomination"] or system["hitDice"]
    sides = Node(die.text("d6").removeprefix("d"), die.path).whole()
    advancements = [entry for entry in system["advancement"].each() if entry["type"].value == "HitPoints"]
    return [hit_die_gain(gain, sides) for entry in advancements[:1] for gain in entry["value"].each()]
