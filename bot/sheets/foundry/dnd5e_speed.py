"""A dnd5e actor's speeds. Foundry makes no allowance for armour, so that is done here."""

from bot.sheets.characters import Speeds, armour_slowing
from bot.sheets.foundry.actor import Actor, system_of
from bot.sheets.foundry.distances import in_feet
from bot.sheets.foundry.dnd5e_items import BODY_ARMOUR, armour_kind, worn
from bot.sheets.foundry.effects import EffectChange
from bot.sheets.sheet import named
from bot.sheets.tree import Node
from engine.characters import USUAL_FEET

MOVEMENT = "attributes.movement"
# Version 6 moved the speeds under `speeds`, and its effects may use either key.
SAME_SPEED = {
    f"{MOVEMENT}.{key}": f"{MOVEMENT}.{mode}"
    for key, mode in (("speeds.walk", "walk"), ("speed", "walk"), ("speeds.fly", "fly"))
}
FEATURE_FEET = {"mobile": 10, "speedy": 10, "fast movement": 10}


def with_one_speed_key(change: EffectChange) -> EffectChange:
    return change._replace(key=SAME_SPEED.get(change.key, change.key))


def speeds(actor: Actor) -> Speeds:
    race = next(iter(actor.items("race")), Node(None))
    own, inherited = actor.system[MOVEMENT], system_of(race)["movement"]
    walking = _speed(actor, "walk", own, inherited)
    # A flying speed may be "equal to your walking speed".
    names = (f"{MOVEMENT}.{key}" for key in ("walk", "speeds.walk", "speed"))
    actor.variables |= dict.fromkeys(names, walking or 0)
    flying = _speed(actor, "fly", own, inherited)
    extra = 0.0
    if (walking or flying) and not actor.is_npc:
        extra = _features_without_effects(actor, typed=_stored(own, "walk").given) - _slowing(actor, race)

    def feet(speed: float | None) -> float | None:
        if not speed:  # no bonus gives a way of moving that the actor lacks
            return speed
        speed = (speed + actor.number(f"{MOVEMENT}.bonus")) * actor.number(f"{MOVEMENT}.multiplier", 1)
        return in_feet(speed, own["units"].text() or inherited["units"].text()) + extra

    return Speeds(feet(walking), feet(flying))


def _stored(movement: Node, mode: str) -> Node:
    return movement["speeds"][mode] if movement["speeds"][mode].given else movement[mode]


def _speed(actor: Actor, mode: str, own: Node, inherited: Node) -> float | None:
    """The actor's own speed, or else their species', as effects leave it."""
    stored = (_stored(movement, mode) for movement in (own, inherited))
    numbers = (actor.worked_out(node, "Speed") for node in stored if node.given)
    base = next((number for number in numbers if number is not None), None)
    changes = actor.changes(f"{MOVEMENT}.{mode}")
    if (
        base is None
        and mode == "walk"
        and all(change.mode not in ("override", "upgrade") for change in changes)
    ):
        if not changes:
            return None
        actor.notes.doubt(f"Speed: not in the file, so effects start from {USUAL_FEET} feet.")
        base = USUAL_FEET
    return actor.changed(f"{MOVEMENT}.{mode}", base or 0)


def _features_without_effects(actor: Actor, *, typed: bool) -> float:
    feet = 0.0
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
    return feet


def _slowing(actor: Actor, race: Node) -> int:
    species = race["name"].text() or actor.system["details.race"].text()
    if any(name in species.casefold() for name in ("dwarf", "duergar")) and not _is_2024(race):
        return 0
    needed = system_of(worn(actor.document, BODY_ARMOUR))["strength"].number()
    return armour_slowing(needed, actor.variables["abilities.str.value"], actor.notes)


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
