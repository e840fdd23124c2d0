"""A dnd5e actor's walking speed. Foundry makes no allowance for armour, so that is done here."""

from bot.sheets.characters import armour_slowing
from bot.sheets.foundry.actor import Actor, system_of
from bot.sheets.foundry.distances import in_feet
from bot.sheets.foundry.dnd5e_items import BODY_ARMOUR, armour_kind, worn
from bot.sheets.sheet import named
from bot.sheets.tree import Node

MOVEMENT = "attributes.movement"
FEATURE_FEET = {"mobile": 10, "speedy": 10, "fast movement": 10}


def walking_speed(actor: Actor) -> float | None:
    race = next(iter(actor.items("race")), Node(None))
    own, inherited = actor.system[MOVEMENT], system_of(race)["movement"]
    typed = actor.formula(own["walk"], "Speed")
    base = typed or actor.formula(inherited["walk"], "Speed")
    speed = actor.changed(f"{MOVEMENT}.speed", actor.changed(f"{MOVEMENT}.walk", base))
    if not base and not actor.changes(f"{MOVEMENT}.walk"):
        return None
    feet = in_feet(
        speed + actor.number(f"{MOVEMENT}.bonus"), own["units"].text() or inherited["units"].text()
    )
    if actor.is_npc:
        return feet
    for item in actor.items("feat"):
        if (
            not item["effects"]
            and (extra := _feature_feet(actor, item))
            and not hindrance(actor.document, item)
        ):
            # A speed that the player typed may hold the feature already.
            outcome = (
                "is taken to be in the speed that was typed" if typed else f"is counted as {extra:g} feet"
            )
            actor.notes.doubt(f"{named(item['name'].text())} has no effect set up in Foundry, and {outcome}.")
            feet += 0 if typed else extra
    species = race["name"].text() or actor.system["details.race"].text()
    if any(name in species.casefold() for name in ("dwarf", "duergar")) and not _is_2024(race):
        return feet
    needed = system_of(worn(actor.document, BODY_ARMOUR))["strength"].number()
    return feet - armour_slowing(needed, actor.variables["abilities.str.value"], actor.notes)


def hindrance(document: Node, feature: Node) -> str:
    """Why what the actor wears stops this feature from adding speed, or nothing."""
    name = _name(feature)
    if name == "unarmored movement" and worn(document, ("light", "medium", "heavy", "shield")):
        return "armour or a shield is worn"
    if name == "fast movement" or (name == "roving" and _is_2024(feature)):
        return "heavy armour is worn" * (armour_kind(worn(document, BODY_ARMOUR)) == "heavy")
    return ""


def _feature_feet(actor: Actor, feature: Node) -> float:
    name = _name(feature)
    if name == "unarmored movement":
        return actor.variables.get("scale.monk.unarmored-movement", 0)
    return (10 if _is_2024(feature) else 5) if name == "roving" else FEATURE_FEET.get(name, 0)


def _name(item: Node) -> str:
    return (
        item["name"].text().casefold().partition(" (")[0].rpartition(": ")[2].replace("armoured", "armored")
    )


def _is_2024(item: Node) -> bool:
    return system_of(item)["source.rules"].text() == "2024"
