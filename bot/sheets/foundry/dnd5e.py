"""Foundry's dnd5e system, for players and NPCs, under the 2014 and 2024 rules."""

from bot.sheets.characters import OtherNumbers, adventurer, proficiency_at, score_modifier, share
from bot.sheets.foundry.actor import Actor, system_of
from bot.sheets.foundry.distances import name_scales
from bot.sheets.foundry.dnd5e_items import armour_class, class_levels, hit_points, suppression
from bot.sheets.foundry.dnd5e_speed import hindrance, speeds, with_one_speed_key
from bot.sheets.foundry.effects import effect_changes
from bot.sheets.sheet import Notes, named
from bot.sheets.tree import Node
from engine.characters import Character5e
from engine.checks import ABILITIES, SKILLS, Check
from engine.input.classes import Classes

CODES = {skill: skill[:3] for skill in SKILLS} | {
    "intimidation": "itm",
    "perception": "prc",
    "performance": "prf",
    "sleight_of_hand": "slt",
}
FLAGS = {
    "jackOfAllTrades": "jack of all trades",
    "remarkableAthlete": "remarkable athlete",
    "initiativeAlert": "alert",
    "diamondSoul": "diamond soul",
}
DIE_FLAGS = {"reliableTalent": "Reliable Talent", "halflingLucky": "Halfling luck"}
BONUS_ITEMS = ("aura of protection", "cloak of protection", "ring of protection", "stone of good luck")
TOTALS = (
    r"abilities\.\w+\.(?!max|dc)|skills\.\w+\.(?!.*passive)|bonuses\.abilities|rolls\.ability"
    r"|attributes\.(prof|init|ac\.(?!cover)|hp\.max|movement\.all)|(check|save|d20)$"
)
ROLLS = (
    r"(abilities|skills|attributes\.init)\.(\w+\.){0,2}roll\.(mode|min|max)"
    r"|rolls\.ability\.\w+\.(mode|min|max)|flags\.dnd5e\.initiativeAdv"
)


def read_dnd5e(document: Node, notes: Notes) -> Character5e:
    changes = effect_changes(
        document, lambda item, effect: suppression(item, effect) or hindrance(document, item)
    )
    actor = Actor(document, map(with_one_speed_key, changes), notes)
    sheet = _Sheet(actor)
    extras = OtherNumbers(armour_class(actor), hit_points(actor), Classes(sheet.classes), speeds(actor))
    character = adventurer(actor.name, sheet, extras, notes)
    actor.note_other_changes(TOTALS, ROLLS)
    _note_the_rest(actor, sheet.flags)
    return character


class _Sheet:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.classes = class_levels(actor)
        actor.variables |= {f"classes.{name}.levels": levels for name, levels in self.classes.items()}
        name_scales(actor, self.classes)
        self.proficiency = int(actor.changed("attributes.prof", self._proficiency()))
        actor.variables |= dict.fromkeys(("prof", "attributes.prof"), self.proficiency)
        self.modifiers = {}
        for ability in ABILITIES:
            key = f"abilities.{ability}"
            score = actor.score(f"{key}.value")
            self.modifiers[ability] = score_modifier(score)
            actor.variables |= {f"{key}.value": score, f"{key}.mod": self.modifiers[ability]}
        self.flags = {flag for flag in FLAGS if actor.flag(f"flags.dnd5e.{flag}")}
        self.modern = self._uses_2024_rules()

    def _proficiency(self) -> int:
        actor = self.actor
        level = sum(self.classes.values())
        if not level and not actor.is_npc:
            level = actor.system["details.level"].whole(1)
            actor.notes.doubt(f"The character has no class, so proficiency is +{proficiency_at(level)}.")
        actor.variables["details.level"] = level
        if not actor.is_npc:
            return proficiency_at(level)
        if not actor.system["details.cr"].given:
            actor.notes.doubt("This creature has no challenge rating, so its proficiency is read as 0.")
            return 0
        actor.variables["details.cr"] = actor.system["details.cr"].number()
        return proficiency_at(max(level, actor.variables["details.cr"]))

    def _uses_2024_rules(self) -> bool:
        """The edition is a setting of the world, which is not exported, so the items stand in for it."""
        items = self.actor.document["items"].each()
        features = [item for item in items if item["name"].text().casefold() in FLAGS.values()]
        sources = [*features, *self.actor.items("class")] or [self.actor.document]
        modern = [system_of(source)["source.rules"].text() == "2024" for source in sources]
        if len(set(modern)) > 1 and self.flags - {"diamondSoul"}:
            year = 2024 if modern[0] else 2014
            self.actor.notes.doubt(f"The sheet mixes both editions. Initiative follows the {year} rules.")
        return modern[0]

    def training(self, check: Check) -> float:
        if check.save:
            stored = self.actor.number(f"abilities.{check.ability}.proficient")
            return 1 if "diamondSoul" in self.flags else stored
        return self.actor.number(f"skills.{CODES[check.skill]}.value") if check.skill else 0

    def total(self, check: Check) -> float:
        training = self.training(check)
        if check.save:
            bonus = self._ability_bonus(check.ability, "save") + self._general_bonus("save")
            return self.modifiers[check.ability] + share(self.proficiency, training) + bonus
        if not check.skill:
            return self._check(check.ability, 0)
        key = f"skills.{CODES[check.skill]}"
        ability = self._ability(key, check.ability) if check.key == check.skill else check.ability
        bonus = self.actor.moved(f"{key}.bonuses.check", f"{key}.roll.bonus") + self._general_bonus("skill")
        return self._check(ability, training, is_skill=True) + bonus

    def initiative(self) -> float:
        actor, alert = self.actor, "initiativeAlert" in self.flags
        bonus = actor.moved("attributes.init.bonus", "attributes.init.roll.bonus")
        # Before version 2.1, the bonus was typed into `value`.
        if not isinstance(actor.system["attributes.init.bonus"].value, str):
            bonus += actor.number("attributes.init.value")
        if alert and not self.modern:
            bonus += 5
        return self._check(self._ability("attributes.init", "dex"), int(alert and self.modern)) + bonus

    def _ability_bonus(self, ability: str, kind: str) -> float:
        return self.actor.moved(
            f"abilities.{ability}.bonuses.{kind}", f"abilities.{ability}.{kind}.roll.bonus"
        )

    def _general_bonus(self, kind: str) -> float:
        return self.actor.moved(f"bonuses.abilities.{kind}", f"rolls.ability.{kind}.bonus")

    def _ability(self, key: str, usual: str) -> str:
        ability = self.actor.text(f"{key}.ability", usual)
        if ability in ABILITIES:
            return ability
        self.actor.notes.doubt(f"{key} uses the ability {named(ability)}, and is read as {usual.upper()}.")
        return usual

    def _check(self, ability: str, training: float, is_skill: bool = False) -> float:
        trained = share(self.proficiency, training)
        if training < 1:
            if "remarkableAthlete" in self.flags and not self.modern and ability in ("str", "dex", "con"):
                trained = share(self.proficiency, 0.5, round_up=True)
            elif "jackOfAllTrades" in self.flags and (is_skill or not self.modern):
                trained = share(self.proficiency, 0.5)
        bonus = self._ability_bonus(ability, "check") + self._general_bonus("check")
        return self.modifiers[ability] + trained + bonus


def _note_the_rest(actor: Actor, flags: set[str]) -> None:
    for flag, name in DIE_FLAGS.items():
        if actor.flag(f"flags.dnd5e.{flag}"):
            actor.notes.leave_out(f"{name} is not applied.")
    if actor.system["attributes.exhaustion"].number():
        actor.notes.leave_out("Exhaustion is not applied.")
    if actor.document["flags.dnd5e.isPolymorphed"]:
        actor.notes.doubt("The character is transformed, and these are the numbers of the new shape.")
    unset = tuple(name for flag, name in FLAGS.items() if flag not in flags)
    for item in actor.document["items"].each():
        name = item["name"].text().casefold().partition(" (")[0]
        if name in (*unset, *BONUS_ITEMS) and not item["effects"] and not suppression(item, item):
            actor.notes.doubt(
                f"{named(item['name'].text())} has no effect set up in Foundry, so adds nothing."
            )
