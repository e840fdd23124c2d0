"""What a Black Flag player has gained by levelling. Foundry applies it afresh each time the sheet opens."""

from collections import Counter
from collections.abc import Iterator

from bot.sheets.foundry.effects import EffectChange, read_change
from bot.sheets.sheet import Notes, named
from bot.sheets.tree import Node

BEFORE_EFFECTS = -1000
TRAINING_KEYS = {
    "skills": "proficiencies.skills.{}.proficiency.multiplier",
    "saves": "abilities.{}.save.proficiency.multiplier",
}


def class_levels(document: Node) -> Counter[str]:
    """Levels by class, with the starting class first."""
    classes = {item["_id"].text(): _identifier(item) for item in document["items"].each()}
    levels = document["system.progression.levels"].entries()
    in_order = sorted(levels, key=lambda level: (len(level), level))
    return Counter(classes.get(levels[level]["class"].text(), "") for level in in_order)


def choices(document: Node, item: Node, advancement: Node) -> Node:
    return document["system.progression.advancement"][item["_id"].text()][advancement["_id"].text()]


def advancement_changes(document: Node, classes: Counter[str], notes: Notes) -> Iterator[EffectChange]:
    if document["type"].value != "pc":
        return
    items = document["items"].each()
    trainings = []
    for item in items:
        source = named(item["name"].text())
        for advancement in item["system.advancement"].each():
            chosen, kind = choices(document, item, advancement), advancement["type"].value
            if kind == "trait":
                mode = advancement["configuration.mode"].text("default")
                trainings += [(mode, key.text()) for key in chosen["selected"].each()]
            elif (
                kind == "keyAbility" and chosen["selected"] and _identifier(item) == next(iter(classes), None)
            ):
                # Before version 0.9.036 this gave the class's saves.
                saves = (chosen["selected"], advancement["configuration.secondary"])
                trainings += [("default", f"saves:{save.text()}") for save in saves]
            elif kind == "improvement":
                yield from _improvements(chosen["ability"], source)
            elif kind == "property" and _is_reached(item, advancement["level"], classes):
                for entry in advancement["configuration.changes"].each():
                    change = read_change(entry, source)
                    yield change._replace(priority=BEFORE_EFFECTS + change.priority)
    yield from _trainings(trainings)
    held = {item["_id"].text() for item in items}
    for owner, entries in document["system.progression.advancement"].entries().items():
        if owner not in held and any(entry["selected"] for entry in entries.each()):
            notes.doubt("Some choices belong to a feature that is not in the file, and are not counted.")


def _identifier(item: Node) -> str:
    return item["system.identifier.value"].text() or item["name"].text().strip().casefold()


def _is_reached(item: Node, level: Node, classes: Counter[str]) -> bool:
    if item["type"].value == "class":
        owner = _identifier(item)
    elif item["type"].value == "subclass":
        owner = item["system.identifier.class"].text()
    else:
        owner = level["classIdentifier"].text()
    restriction = level["classRestriction"].text()
    if owner and restriction and (restriction == "original") != (owner == next(iter(classes), None)):
        return False
    return level["value"].whole() <= (classes[owner] if owner else classes.total())


def _improvements(chosen: Node, source: str) -> Iterator[EffectChange]:
    for ability in [chosen] if isinstance(chosen.value, str) else chosen.each():
        yield EffectChange(f"abilities.{ability.text()}.value", "add", Node(1), BEFORE_EFFECTS, source)


def _trainings(chosen: list[tuple[str, str]]) -> Iterator[EffectChange]:
    trained = set()
    for mode, choice in sorted(chosen, key=lambda pair: pair[0] != "default"):
        key = TRAINING_KEYS.get(choice.partition(":")[0], "").format(choice.rpartition(":")[2])
        is_first = mode == "default" or (mode == "upgrade" and key not in trained)
        trained.add(key)
        if key:
            yield EffectChange(key, "upgrade", Node(1 if is_first else 2), BEFORE_EFFECTS, "Training")
