"""D&D Beyond characters, which store base scores and a list of modifiers."""

import re

from bot.sheets.beyond.defences import armour_class, hit_points
from bot.sheets.beyond.modifiers import Modifiers
from bot.sheets.beyond.speed import speeds
from bot.sheets.characters import OtherNumbers, adventurer, proficiency_at, score_modifier, share
from bot.sheets.sheet import Notes, Sheet
from bot.sheets.tree import Node
from engine.checks import ABILITY_NAMES, Check
from engine.input.classes import Classes

STAT_IDS = dict(enumerate(ABILITY_NAMES, start=1))
SKILL_IDS = (
    "athletics", "acrobatics", "sleight_of_hand", "stealth", "arcana", "history", "investigation", "nature",
    "religion", "animal_handling", "insight", "medicine", "perception", "survival", "deception",
    "intimidation", "performance", "persuasion",
)  # fmt: skip
FIRST_SKILL_ID = 2
# A player's own adjustments in `characterValues`, by their `typeId`.
SKILL_VALUES = {"override": 23, "misc": 24, "magic": 25, "training": 26, "ability": 27}
SAVE_VALUES = {"override": 38, "misc": 39, "magic": 40, "training": 41}
TRAINING_LEVELS = {1: 0, 2: 0.5, 3: 1, 4: 2}
TRAINING_TYPES = {"expertise": 2, "twice-proficiency": 2, "proficiency": 1}
HIGHEST_SCORE = 20
FIRST_2024_FEATURE_ID = 10_000_000


def is_beyond(document: Node) -> bool:
    return all(document[key].given for key in ("stats", "classes", "modifiers"))


def read_beyond(document: Node) -> Sheet:
    notes = Notes()
    sheet = _Sheet(document, notes)
    extras = OtherNumbers(
        armour_class(document, sheet.granted),
        hit_points(document, sheet.granted),
        _classes(document),
        speeds(document, sheet.granted, sheet.scores["str"]),
    )
    if document["conditions"]:
        notes.leave_out("Conditions, such as exhaustion, are not applied.")
    return Sheet("D&D Beyond", (notes.on(adventurer(document["name"].text(), sheet, extras, notes)),))


def _classes(document: Node) -> Classes:
    starting_first = sorted(document["classes"].each(), key=lambda entry: not entry["isStartingClass"])
    return Classes({entry["definition.name"].text(): entry["level"].whole() for entry in starting_first})


class _Sheet:
    def __init__(self, document: Node, notes: Notes) -> None:
        self.notes = notes
        self.granted = Modifiers(document, notes)
        if not self.granted.level:
            notes.doubt("The character has no class, so proficiency is +2.")
        self.proficiency = proficiency_at(self.granted.level) + self.granted.bonus("proficiency-bonus")
        self.scores = {name: self._score(document, stat) for stat, name in STAT_IDS.items()}
        self.modifiers = {name: score_modifier(score) for name, score in self.scores.items()}
        self.granted.proficiency = self.proficiency
        self.granted.stats = {stat: self.modifiers[name] for stat, name in STAT_IDS.items()}
        # The 2024 Jack of All Trades is stored as the 2014 one is, but without the entry for initiative.
        halves = self.granted.of("half-proficiency", "ability-checks")
        self._helps_skills_only = not self.granted.of("half-proficiency", "initiative") and all(
            half["componentId"].whole() >= FIRST_2024_FEATURE_ID for half in halves
        )

    def _score(self, document: Node, stat: int) -> int:
        def stored(key: str) -> int:
            return next(
                (row["value"].whole() for row in document[key].each() if row["id"].whole() == stat), 0
            )

        if override := stored("overrideStats"):
            return override
        name, base = ABILITY_NAMES[STAT_IDS[stat]], stored("stats")
        if not base:
            self.notes.doubt(f"{name.title()} has no score in the file, so 10 is used.")
        increases = self.granted.of("bonus", f"{name}-score")
        raised = (base or 10) + sum(increase["value"].whole() for increase in increases)
        highest = max(base, self._highest(stat, increases))
        if raised > highest:
            self.notes.doubt(f"{name.title()} adds up to {raised}, and is held to its maximum of {highest}.")
        stacking = sum(bonus["value"].whole() for bonus in self.granted.of("stacking-bonus", f"{name}-score"))
        floors = [floor["value"].whole() for floor in self.granted.of("set", f"{name}-score")]
        return max([min(raised, highest) + stacking + stored("bonusStats"), *floors])

    def _highest(self, stat: int, increases: list[Node]) -> int:
        raises = self.granted.of("bonus", "ability-score-maximum")
        raised = sum(bonus["value"].whole() for bonus in raises if bonus["statId"].whole(stat) == stat)
        restrictions = " ".join(increase["restriction"].text() for increase in increases)
        stated = re.findall(r"maximum (?:of|is now) (\d\d)\b", restrictions, re.IGNORECASE)
        return max([HIGHEST_SCORE + raised, *map(int, stated)])

    def _adjustments(self, check: Check) -> dict[str, int]:
        if check.save:
            return self.granted.adjustments(SAVE_VALUES, list(ABILITY_NAMES).index(check.ability) + 1)
        if check.skill:
            return self.granted.adjustments(SKILL_VALUES, SKILL_IDS.index(check.skill) + FIRST_SKILL_ID)
        return {}

    def training(self, check: Check) -> float:
        if level := self._adjustments(check).get("training"):
            return TRAINING_LEVELS.get(level, 0)
        return self._training(_subjects(check, check.ability))

    def _training(self, subjects: list[str]) -> float:
        return next((times for kind, times in TRAINING_TYPES.items() if self.granted.has(kind, subjects)), 0)

    def _trained(self, training: float, subjects: list[str]) -> int:
        round_up = self.granted.has("half-proficiency-round-up", subjects)
        half = 0.5 if round_up or self.granted.has("half-proficiency", subjects) else 0
        return share(self.proficiency, max(training, half), round_up)

    def total(self, check: Check) -> float:
        adjusted, ability = self._adjustments(check), check.ability
        if check.save or check.key == check.skill:
            if "override" in adjusted:
                return adjusted["override"]
            ability = STAT_IDS.get(adjusted.get("ability", 0), ability)
        subjects = _subjects(check, ability)
        halved = [] if "training" in adjusted else subjects
        if not check.skill and self._helps_skills_only:
            halved = [subject for subject in halved if subject != "ability-checks"]
        trained = self._trained(self.training(check), halved)
        bonus = sum(self.granted.bonus(subject, least=int(check.save)) for subject in subjects)
        return self.modifiers[ability] + trained + bonus + adjusted.get("misc", 0) + adjusted.get("magic", 0)

    def initiative(self) -> float:
        granted = self.granted
        own = granted.of("bonus", "initiative")
        # An item that helps every check may list initiative as well, and counts once.
        listed = {bonus["componentId"].text() for bonus in own}
        general = [*granted.of("bonus", "ability-checks"), *granted.of("bonus", "dexterity-ability-checks")]
        general = [bonus for bonus in general if bonus["componentId"].text() not in listed]
        is_trained = any(granted.adds_proficiency(bonus) for bonus in granted.unconditional(own))
        trained = 0 if is_trained else self._trained(self._training(["initiative"]), ["initiative"])
        granted.note_advantage("initiative")
        return (
            self.modifiers["dex"] + trained + sum(map(granted.amount, granted.unconditional(own + general)))
        )


def _subjects(check: Check, ability: str) -> list[str]:
    """The `subType` of each kind of modifier that bears on a check."""
    kind = "saving-throws" if check.save else "ability-checks"
    skill = [check.skill.replace("_", "-")] if check.skill else []
    return [kind, f"{ABILITY_NAMES[ability]}-{kind}", *skill]
