"""Which of a D&D Beyond character's modifiers are in force, and what they add up to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from bot.sheets.sheet import Notes, named
from bot.sheets.tree import Node

# The codes in a modifier's `bonusTypes`.
PROFICIENCY_BONUS = 1
ATTUNED_ITEMS = 2


class Modifiers:
    def __init__(self, document: Node, notes: Notes) -> None:
        self.notes = notes
        self.level = sum(entry["level"].whole() for entry in document["classes"].each())
        self.stats: dict[int, int] = {}
        self.proficiency = 0
        self._attuned = sum(bool(item["isAttuned"]) for item in document["inventory"].each())
        self._features = {
            _component(feature["definition"], "id", "entityTypeId"): (entry, feature["definition"])
            for entry in document["classes"].each()
            for feature in entry["classFeatures"].each()
        }
        self._adjustments = {
            (value["typeId"].whole(), value["valueId"].text()): value["value"]
            for value in document["characterValues"].each()
        }
        self._sums: dict[str, int] = {}
        self._idle: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        self._active: defaultdict[tuple[str, str], list[Node]] = defaultdict(list)
        for modifier, idle in (
            *self._of_origins(document),
            *self._of_classes(document),
            *_of_items(document),
        ):
            key = modifier["type"].text(), modifier["subType"].text()
            if idle:
                self._idle[key].append(idle)
            else:
                self._active[key].append(modifier)

    def _of_origins(self, document: Node) -> Iterator[tuple[Node, str]]:
        feats = document["modifiers.feat"].each()
        from_background = {
            feat.text()
            for grant in document["background.definition.grantedFeats"].each()
            for feat in grant["featIds"].each()
        }
        # A 2024 background's increases take the place of an older species' own.
        superseded = any(
            _is_increase(feat) and feat["componentId"].text() in from_background for feat in feats
        )
        replaced = _ids(document["optionalOrigins"], "affectedRacialTraitId")
        for modifier in document["modifiers.race"].each():
            if superseded and _is_increase(modifier):
                yield modifier, "The species' ability increases give way to the background's."
            elif modifier["componentId"].text() not in replaced:
                yield modifier, ""
        for modifier in (*feats, *document["modifiers.background"].each()):
            yield modifier, ""

    def _of_classes(self, document: Node) -> Iterator[tuple[Node, str]]:
        replaced = _ids(document["optionalClassFeatures"], "affectedClassFeatureId")
        for modifier in document["modifiers.class"].each():
            entry, feature = self._feature(modifier)
            is_later_class = entry["isStartingClass"].value is False
            is_first_only = modifier["availableToMulticlass"].value is False
            if is_later_class and is_first_only and modifier["type"].value == "proficiency":
                continue
            is_reached = feature["requiredLevel"].whole() <= entry["level"].whole()
            if is_reached and modifier["componentId"].text() not in replaced:
                yield modifier, ""

    def _feature(self, modifier: Node) -> tuple[Node, Node]:
        """The class and the feature that a modifier comes from, or empty nodes."""
        return self._features.get(
            _component(modifier, "componentId", "componentTypeId"), (Node({}), Node({}))
        )

    def levels_of(self, modifier: Node) -> int:
        return self._feature(modifier)[0]["level"].whole(self.level)

    def of(self, kind: str, subject: str) -> list[Node]:
        for note in self._idle.pop((kind, subject), ()):
            self.notes.leave_out(note)
        return self._active.get((kind, subject), [])

    def has(self, kind: str, subjects: list[str]) -> bool:
        return any(self.of(kind, subject) for subject in subjects)

    def bonus(self, subject: str, least: int = 0) -> int:
        if subject not in self._sums:
            bonuses = self.unconditional(self.of("bonus", subject))
            self._sums[subject] = sum(self.amount(bonus, least) for bonus in bonuses)
            self.note_advantage(subject)
        return self._sums[subject]

    def note_advantage(self, subject: str) -> None:
        for kind in ("advantage", "disadvantage"):
            if (kind, subject) in self._active:
                self.notes.leave_out(f"{kind.title()} on {subject.replace('-', ' ')} is not applied.")

    def unconditional(self, bonuses: list[Node]) -> list[Node]:
        kept = []
        for bonus in bonuses:
            subject = bonus["subType"].text().replace("-", " ")
            if condition := bonus["restriction"].text().strip():
                self.notes.leave_out(f"A bonus to {subject} has a condition: {named(condition)}.")
            elif bonus["dice.diceCount"] or bonus["die.diceCount"]:
                self.notes.leave_out(f"A bonus die on {subject} is not counted.")
            else:
                kept.append(bonus)
        return kept

    def amount(self, modifier: Node, least: int = 0) -> int:
        """A modifier's value, with any ability that it adds counted as at least `least`."""
        total = modifier["value"].whole()
        if stat := modifier["statId"].whole():
            total += max(self.stats.get(stat, 0), least)
        extras = {PROFICIENCY_BONUS: self.proficiency, ATTUNED_ITEMS: self._attuned}
        return total + sum(extras.get(code.whole(), 0) for code in modifier["bonusTypes"].each())

    @staticmethod
    def adds_proficiency(modifier: Node) -> bool:
        return any(code.whole() == PROFICIENCY_BONUS for code in modifier["bonusTypes"].each())

    def adjustments(self, kinds: Mapping[str, int], subject: int | str = "") -> dict[str, int]:
        """What the player typed under Customize."""
        values = {name: self._adjustments.get((kind, str(subject))) for name, kind in kinds.items()}
        return {name: value.whole() for name, value in values.items() if value is not None and value.given}


def _of_items(document: Node) -> Iterator[tuple[Node, str]]:
    """`modifiers.item` also lists what is in the backpack, so the inventory is read instead."""
    for item in document["inventory"].each():
        definition = item["definition"]
        if definition["isConsumable"]:
            continue
        why = ""
        if definition["canEquip"].value is not False and not item["equipped"]:
            why = "equipped"
        elif definition["canAttune"] and not item["isAttuned"]:
            why = "attuned"
        idle = why and f"{named(definition['name'].text())} is not applied: it is not {why}."
        for modifier in definition["grantedModifiers"].each():
            yield modifier, idle


def _component(node: Node, id_key: str, type_key: str) -> tuple[str, str]:
    return node[id_key].text(), node[type_key].text()


def _ids(rows: Node, key: str) -> set[str]:
    return {row[key].text() for row in rows.each() if row[key].given}


def _is_increase(modifier: Node) -> bool:
    return modifier["type"].value == "bonus" and modifier["subType"].text().endswith("-score")
