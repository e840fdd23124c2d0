"""Foundry's dnd4e system, for players and NPCs."""

from bot.sheets.characters import athlete, leave_out_flying_4e, score_modifier
from bot.sheets.foundry.actor import Actor, system_of
from bot.sheets.foundry.effects import effect_changes
from bot.sheets.sheet import Notes
from bot.sheets.tree import Node
from engine.characters import Character4e
from engine.checks import ABILITIES

SKILLS = {"athletics": ("ath", "str"), "endurance": ("end", "con"), "acrobatics": ("acr", "dex")}
OTHER_SKILLS = {
    "arcana": ("arc", "int"), "bluff": ("blu", "cha"), "diplomacy": ("dip", "cha"),
    "dungeoneering": ("dun", "wis"), "heal": ("hea", "wis"), "history": ("his", "int"),
    "insight": ("ins", "wis"), "intimidate": ("itm", "cha"), "nature": ("nat", "wis"),
    "perception": ("prc", "wis"), "religion": ("rel", "int"), "stealth": ("stl", "dex"),
    "streetwise": ("stw", "cha"), "thievery": ("thi", "dex"),
}  # fmt: skip
TRAINING = {0: "untrained", 5: "trained", 8: "expertise"}
BONUS_TYPES = ("feat", "item", "power", "race")
TOTALS = r"skills\.(ath|end|acr)\.|movement\.(base|walk|fly)\.|abilities\.(str|con|dex)\.mod|details\.level"


def read_dnd4e(document: Node, notes: Notes) -> Character4e:
    actor = Actor(document, effect_changes(document, _suppression), notes)
    if not actor.system["details.level"].given:
        raise actor.system["details.level"].wrong("a number")
    level = actor.system["details.level"].whole()
    _name_variables(actor, level)
    if actor.is_npc and not actor.system["advancedCals"].given:
        notes.doubt("The file does not say whether this NPC's skills are totals. They are read as totals.")
    skills = {name: _skill(actor, name) for name in SKILLS}
    others = {
        name: _skill(actor, name) for name, (code, _) in OTHER_SKILLS.items() if actor.system["skills"][code]
    }
    # An NPC's sheet shows 0 for a skill that its stat block does not list.
    skills |= {name: total for name, total in others.items() if total or not actor.is_npc}
    speed = _racing_speed(actor)
    actor.note_other_changes(TOTALS)
    return athlete(actor.name, actor.system["details.class"].text(), level, speed, skills, notes)


def _suppression(item: Node, effect: Node) -> str:
    needs_wearing = effect["system.equippedRec"] or effect["flags.dnd4e.effectData.equippedRec"]
    return "it is not equipped" if needs_wearing and system_of(item)["equipped"].value is False else ""


def _name_variables(actor: Actor, level: int) -> None:
    tier = min(max((level + 9) // 10, 1), 3)
    actor.variables |= {"lv": level, "details.level": level, "lvhalf": level // 2}
    actor.variables |= {"tier": tier, "details.tier": tier}
    tiers = {"heroic": [1], "paragon": [2], "epic": [3], "heroicOrParagon": [1, 2], "paragonOrEpic": [2, 3]}
    actor.variables |= {name: int(tier in among) for name, among in tiers.items()}
    for ability in ABILITIES:
        modifier = score_modifier(actor.score(f"abilities.{ability}.value"))
        actor.variables |= {f"{ability}Mod": modifier, f"abilities.{ability}.mod": modifier}


def _skill(actor: Actor, name: str) -> float:
    code, usual_ability = (SKILLS | OTHER_SKILLS)[name]
    key, every_skill = f"skills.{code}", "modifiers.skills"
    ability = actor.text(f"{key}.ability", usual_ability)
    if ability not in ABILITIES:
        raise actor.system[f"{key}.ability"].wrong("an ability")
    natural = actor.variables[f"{ability}Mod"] + actor.variables["lvhalf"]
    total = actor.number(f"{key}.base") + actor.number(f"{key}.untyped")
    total += actor.number(f"{every_skill}.untyped") + _listed_bonuses(actor, every_skill)
    typed = [every_skill]
    if actor.is_npc and not actor.system["advancedCals"]:
        if name in SKILLS and natural and not total and actor.optional(f"{key}.absolute") is None:
            actor.notes.doubt(f"{name.title()} is 0 on the sheet. Untrained, it would be {natural:+.0f}.")
    else:
        rank = int(actor.number(f"{key}.training"))
        training = f"skillTraining.{TRAINING.get(rank, 'untrained')}"
        typed += [key, training]
        # Before version 0.4.33, training was kept in `value`.
        total += natural + actor.number(f"{key}.value") + actor.number(f"{key}.effectBonus")
        total += _training(actor, training, rank) + _listed_bonuses(actor, key)
        hampered = actor.system[f"{key}.armourCheck"]
        if hampered.value if hampered.given else usual_ability in ("str", "con", "dex"):
            total -= _armour_penalty(actor, "skillCheck")
    # Bonuses of one type do not stack.
    total += sum(max(0, *(actor.number(f"{part}.{kind}") for part in typed)) for kind in BONUS_TYPES)
    return _limited(actor, key, total + max(0, actor.number(f"{every_skill}.enhance")))


def _training(actor: Actor, key: str, rank: int) -> float:
    stored = actor.system[key]
    usual = rank if isinstance(stored.value, dict) else stored.number(rank)
    return actor.number(f"{key}.value", usual) + actor.number(f"{key}.untyped")


def _racing_speed(actor: Actor) -> float:
    """A 4e character has one speed. A creature's is the greater of walking and flying."""
    walking = _walking_speed(actor)
    flying = _speed(actor, "movement.fly", "")
    if flying <= max(walking, 0):
        return walking
    if not actor.is_npc:
        leave_out_flying_4e(flying, actor.notes)
        return walking
    actor.notes.doubt(f"Speed {flying:g} is its flying speed. It walks at {walking:g}.")
    return flying


def _walking_speed(actor: Actor) -> float:
    if not actor.system["movement.base.base"].given:
        actor.notes.doubt("Speed: not in the file, so 6 squares is used.")
    if actor.number("movement.base.temp") or actor.number("movement.walk.temp"):
        actor.notes.leave_out("A temporary change of speed is not applied.")
    base = actor.number("movement.base.base", 6) + _speed_bonuses(actor, "movement.base")
    actor.variables["base"] = _limited(actor, "movement.base", base)
    # Stored `armour` and `value` are left over from earlier sums, so only effects on them count.
    actor.variables["armour"] = actor.changed("movement.base.armour", 0) - _armour_penalty(actor, "movePen")
    speed = _speed(actor, "movement.walk", "@base + @armour")
    if (stored := actor.system["movement.walk.value"].number()) not in (0, speed):
        actor.notes.doubt(f"Speed adds up to {speed:g}, but the file also holds {stored:g}.")
    return speed


def _speed(actor: Actor, key: str, usual_formula: str) -> float:
    speed = actor.formula(Node(actor.text(f"{key}.formula", usual_formula)), "Speed")
    return _limited(actor, key, speed + actor.changed(f"{key}.value", 0) + _speed_bonuses(actor, key))


def _speed_bonuses(actor: Actor, key: str) -> float:
    kinds = (*BONUS_TYPES, "untyped", "bonusValue")
    return _listed_bonuses(actor, key) + sum(actor.number(f"{key}.{kind}") for kind in kinds)


def _listed_bonuses(actor: Actor, key: str) -> float:
    bonuses = actor.system[f"{key}.bonus"].each()
    return sum(actor.formula(bonus["value"], f"{key}.bonus") for bonus in bonuses if bonus["active"])


def _armour_penalty(actor: Actor, kind: str) -> float:
    worn = [system_of(item)["armour"] for item in actor.items("equipment") if system_of(item)["equipped"]]
    return sum(abs(armour[f"{kind}Value"].number()) for armour in worn if armour[kind])


def _limited(actor: Actor, key: str, total: float) -> float:
    absolute, floor, ceiling = (actor.optional(f"{key}.{limit}") for limit in ("absolute", "floor", "ceil"))
    total = max(total, floor or total)
    return min(total, ceiling or total) if absolute is None else absolute
