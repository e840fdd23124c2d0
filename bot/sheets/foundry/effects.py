"""Foundry's active effects: which are in force, and what they change."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.sheets.sheet import named
from bot.sheets.tree import Node

MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
CONDITIONAL = "it depends on a condition that we cannot test"
# Modules copy an aura onto everyone in its range, its owner included.
AURA_COPIES = ("flags.ActiveAuras.applied", "flags.auraeffects.fromAura")
DURATIONS = ("duration.seconds", "duration.rounds", "duration.turns", "duration.value")

Suppression = Callable[[Node, Node], str]
"""Given an item and its effect, why the effect is not in force, or nothing."""


class EffectChange(NamedTuple):
    key: str
    mode: str
    value: Node
    priority: float
    source: str
    idle: str = ""
    """Why it is not applied, if it is not."""


def read_change(change: Node, source: str, idle: str = "") -> EffectChange:
    mode = change["type"].text() or dict(enumerate(MODES)).get(change["mode"].whole(2), "custom")
    usual_priority = 10 * MODES.index(mode) if mode in MODES else 20
    key = re.sub(r"^(system|data)\.", "", change["key"].text().strip())
    return EffectChange(key, mode, change["value"], change["priority"].number(usual_priority), source, idle)


def effect_changes(actor: Node, suppression: Suppression) -> Iterator[EffectChange]:
    items = {item["_id"].text(key): item for key, item in actor["items"].entries().items()}
    carried = [(item, effect) for item in items.values() for effect in item["effects"].each()]
    carried = [(item, effect) for item, effect in carried if _transfers(item, effect)]
    carriers = {_identity(effect): item for item, effect in carried}
    # Before Foundry 11 an item's effect was copied to its owner, and only the copy counted.
    copied = set()
    sources = {(id(item), _identity(effect)[1:]) for item, effect in carried}
    for effect in actor["effects"].each():
        origin = effect["origin"].text().rpartition("Item.")[2].partition(".")[0]
        item = items.get(origin) or carriers.get(_identity(effect))
        is_aura = any(effect[mark] for mark in AURA_COPIES)
        if is_aura and (id(item), _identity(effect)[1:]) in sources:
            continue
        copied.add(_identity(effect))
        idle = "it is temporary" if _is_temporary(effect) else suppression(item, effect) if item else ""
        idle = "it comes from someone else's aura" if is_aura and not item else idle
        yield from _changes(effect, _name(effect), idle)
    for item, effect in carried:
        only_others = effect["flags.ActiveAuras.isAura"] and effect["flags.ActiveAuras.ignoreSelf"]
        if _identity(effect) not in copied and not only_others:
            yield from _changes(effect, item["name"].text(), suppression(item, effect))


def enchantment_changes(item: Node) -> Iterator[EffectChange]:
    """An enchantment is on an item if it came from elsewhere. Otherwise the item only offers it."""
    for effect in item["effects"].each():
        origin = effect["origin"].text()
        if effect["type"].value == "enchantment" and origin and not origin.endswith(item["_id"].text("none")):
            yield from _changes(effect, item["name"].text(), "")


def _changes(effect: Node, source: str, idle: str) -> Iterator[EffectChange]:
    idle = "it is switched off" if effect["disabled"] else idle
    for change in _listed(effect):
        conditions = (effect["system.conditions"], change["conditions"])
        is_conditional = any(condition and condition.value not in ("{}", "[]") for condition in conditions)
        yield read_change(change, named(source), idle or (CONDITIONAL if is_conditional else ""))


def _listed(effect: Node) -> list[Node]:
    return (effect["changes"] or effect["system.changes"]).each()


def _name(effect: Node) -> str:
    return effect["name"].text() or effect["label"].text("Effect")


def _identity(effect: Node) -> tuple[str, ...]:
    return (_name(effect), *(change["key"].text().partition(".")[2] for change in _listed(effect)))


def _transfers(item: Node, effect: Node) -> bool:
    riders = item["flags.dnd5e.riders.effect"].value
    is_rider = isinstance(riders, list) and effect["_id"].value in riders[:100]
    return effect["transfer"].value is not False and effect["type"].value != "enchantment" and not is_rider


def _is_temporary(effect: Node) -> bool:
    marks = (*DURATIONS, "statuses", "flags.core.statusId")
    ends = effect["system.durationType"] or effect["flags.dnd4e.effectData.durationType"]
    return any(effect[mark] for mark in marks) or bool(ends)
