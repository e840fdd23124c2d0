"""Foundry's Black Flag system, which runs Tales of the Valiant, for players and NPCs."""

from collections import Counter

from pydantic.alias_generators import to_camel

from bot.sheets.characters import OtherNumbers, adventurer, proficiency_at, score_modifier, share
from bot.sheets.foundry.actor import Actor
from bot.sheets.foundry.black_flag_bonuses import Bonuses
from bot.sheets.foundry.black_flag_items import armour_class, hit_points, speeds, suppression
from bot.sheets.foundry.black_flag_progression import advancement_changes, class_levels
from bot.sheets.foundry.distances import name_scales
from bot.sheets.foundry.effects import effect_changes
from bot.sheets.sheet import Notes
from bot.sheets.tree import Node
from engine.characters import Character5e
from engine.checks import ABILITY_NAMES, Check
from engine.input.classes import Classes

TOTALS = r"abilities\.\w+\.(?!max|dc|proficient)|attributes\.(proficiency|initiative|ac\.(?!cover|custom))"


def read_black_flag(document: Node, notes: Notes) -> Character5e:
    is_npc = document["type"].value == "npc"
    classes = class_levels(document)
    effects = effect_changes(document, (lambda item, effect: "") if is_npc else suppression)
    actor = Actor(document, [*advancement_changes(document, classes, notes), *effects], notes)
    sheet = _Sheet(actor, classes)
    feet = speeds(actor, sheet.bonuses)
    extras = OtherNumbers(armour_class(actor, sheet.bonuses), hit_points(actor), Classes(classes), feet)
    character = adventurer(actor.name, sheet, extras, notes)
    actor.note_other_changes(TOTALS)
    if actor.system["attributes.exhaustion"].number():
        notes.leave_out("Exhaustion is not applied.")
    passive = actor.system["attributes.perception"].whole()
    if passive and passive - 10 != sheet.total(Check("wis", "perception")):
        notes.doubt(
            f"Perception is rolled as WIS, as Foundry does. Its passive {passive} suggests {passive - 10:+}."
        )
    return character


class _Sheet:
    def __init__(self, actor: Actor, classes: Counter[str]) -> None:
        self.actor = actor
        level = classes.total()
        if not level and not actor.is_npc:
            actor.notes.doubt("The character has no class, so proficiency is +2.")
        rank = actor.system["attributes.cr"].number() if actor.is_npc else level
        self.proficiency = int(actor.changed("attributes.proficiency", proficiency_at(rank)))
        actor.variables |= dict.fromkeys(("prof", "attributes.proficiency"), self.proficiency)
        actor.variables |= {f"progression.classes.{name}.levels": levels for name, levels in classes.items()}
        actor.variables["progression.level"] = level
        name_scales(actor, classes)
        self.modifiers = {ability: self._modifier(name) for ability, name in ABILITY_NAMES.items()}
        actor.variables |= {f"abilities.{ABILITY_NAMES[key]}.mod": mod for key, mod in self.modifiers.items()}
        self.bonuses = Bonuses(actor)

    def _modifier(self, name: str) -> int:
        actor = self.actor
        if actor.is_npc:
            return int(actor.number(f"abilities.{name}.mod"))
        key = f"abilities.{name}.value"
        actor.variables[key] = actor.changed(key, actor.score(f"abilities.{name}.base"))
        return score_modifier(actor.variables[key])

    def training(self, check: Check) -> float:
        """An NPC's modifiers hold its proficiency already."""
        if self.actor.is_npc:
            return 0
        if check.save:
            own, shared = f"abilities.{ABILITY_NAMES[check.ability]}.save.proficiency", ["saves"]
        elif check.skill:
            own, shared = f"proficiencies.skills.{to_camel(check.skill)}.proficiency", ["checks", "skills"]
        else:
            own, shared = "proficiencies.base.checks", []
        keys = (own, *(f"proficiencies.base.{kind}" for kind in shared))
        return max(self.actor.number(f"{key}.multiplier") for key in keys)

    def total(self, check: Check) -> float:
        training = self.training(check)
        kinds = ["saves"] if check.save else ["checks", "skills"] if check.skill else ["checks"]
        round_up = any(self.actor.text(f"proficiencies.base.{kind}.rounding") == "up" for kind in kinds)
        facts = {"ability": ABILITY_NAMES[check.ability], "proficiency": training}
        rolls = [facts | {"type": "ability-save" if check.save else "ability-check"}]
        if check.skill and not self.actor.is_npc:
            rolls.append(facts | {"type": "skill-check", "skill": to_camel(check.skill)})
        trained = share(self.proficiency, training, round_up)
        return self.modifiers[check.ability] + trained + self.bonuses.total(*rolls)

    def initiative(self) -> float:
        actor, key = self.actor, "attributes.initiative"
        name = actor.text(f"{key}.ability", "dexterity")
        if f"abilities.{name}.mod" not in actor.variables:
            raise actor.system[f"{key}.ability"].wrong("an ability")
        training = actor.number(f"{key}.proficiency.multiplier")
        trained = share(self.proficiency, training, actor.text(f"{key}.proficiency.rounding") == "up")
        bonus = self.bonuses.total(
            {"type": "ability-check", "ability": name, "proficiency": training},
            {"type": "initiative", "proficiency": training},
        )
        return actor.variables[f"abilities.{name}.mod"] + trained + bonus
