"""A row of a 5e or Tales of the Valiant party."""

import re
from collections.abc import Callable
from statistics import median

from bot.sheets.characters import KEPT_CHECKS, OtherNumbers, extra_keys, proficiency_at, score_modifier
from bot.sheets.party.speeds import read_speeds
from bot.sheets.party.table import Cell, Row
from bot.sheets.sheet import Notes
from engine import characters as limits
from engine.characters import Character5e
from engine.checks import ABILITIES, SKILLS, read_ability
from engine.errors import BadInput
from engine.input.classes import Classes, read_classes
from engine.input.validation import blaming, changed, checked
from engine.input.words import known_word

SCORES = (1, 30)
HIGHEST_USUAL_MODIFIER = 5
LOWEST_USUAL_SCORE = 8
AVERAGE_SCORE = 10
LONGEST_LIST = 500
BOTH = re.compile(r"(\d{1,2}) ?\(([+−–-]?\d{1,2})\)")
EACH_CLASS_LEVEL = re.compile(r"\d\d?( ?/ ?\d\d?){1,12}")


def read_row_5e(row: Row, usual_unit: str, notes: Notes) -> Character5e:
    def number(key: str, between: tuple[int, int]) -> int | None:
        return row.cells[key].whole(between) if key in row.cells else None

    totals = {check: number(check.key, limits.MODIFIERS) for check in KEPT_CHECKS}
    proficiency, classes = number("proficiency", limits.PROFICIENCIES), _classes(row)
    if proficiency is None and not classes.level:
        notes.doubt("Proficiency: not in the file, so +2 is used.")
    abilities, initiative = _abilities(row, notes), number("initiative", limits.MODIFIERS)
    speeds = read_speeds(row, usual_unit, notes)
    extras = OtherNumbers(
        number("ac", limits.ARMOUR_CLASSES), number("hp", limits.HIT_POINTS), classes, speeds
    )
    keys = {
        "name": row.required("name").text,
        "abilities": abilities,
        "proficiency": proficiency_at(classes.level) if proficiency is None else proficiency,
        "skills": _words(row.cells.get("skills"), _read_skill),
        "expertise": _words(row.cells.get("expertise"), _read_skill),
        "saves": _words(row.cells.get("saves"), read_ability),
        "initiative": None if initiative == abilities.get("dex", 0) else initiative,
    }
    derived = checked(Character5e, keys | extra_keys(extras, notes))
    kept = {
        check.key: total for check, total in totals.items() if total not in (None, derived.modifier(check))
    }
    bard_level = number("bard_level", limits.BARD_LEVELS) or derived.bard_level
    return changed(derived, totals=kept, bard_level=bard_level)


def _classes(row: Row) -> Classes:
    """The Level column holds one level, or one for each class, as in `2/3`."""
    level = row.text("level")
    if level and not EACH_CLASS_LEVEL.fullmatch(level):
        level = str(row.cells["level"].whole(limits.LEVELS))
    return read_classes(row.text("class"), level)


def _read_skill(word: str) -> str:
    return known_word("skill", word, SKILLS)


def _words(cell: Cell | None, read: Callable[[str], str]) -> list[str]:
    if cell is None:
        return []
    if len(cell.text) > LONGEST_LIST:
        raise cell.refusal("This list is too long. Name each once.")
    text = re.sub(
        r"sleight\s+of\s+hand|animal\s+handling", lambda name: "_".join(name[0].split()), cell.text.lower()
    )
    with blaming(cell.heading):
        return list(dict.fromkeys(read(word) for word in re.findall(r"[\w-]+", text) if word != "and"))


def _abilities(row: Row, notes: Notes) -> dict[str, int]:
    cells = {ability: _without_score(row.cells[ability]) for ability in ABILITIES if ability in row.cells}
    if missing := [ability.upper() for ability in ABILITIES if ability not in cells]:
        notes.doubt(f"{', '.join(missing)}: not in the file, so +0 is used.")
    modifiers = {}
    for stated in dict.fromkeys(cell.unit for cell in cells.values()):
        alike = {ability: cell for ability, cell in cells.items() if cell.unit == stated}
        are_scores = _are_scores(list(alike.values()), stated)
        for ability, cell in alike.items():
            number = cell.whole(SCORES if are_scores else limits.ABILITY_MODIFIERS)
            modifiers[ability] = score_modifier(number) if are_scores else number
            if not are_scores and number >= LOWEST_USUAL_SCORE and not _is_signed(cell):
                notes.doubt(f"{ability.upper()} {number} is read as a modifier, not a score.")
    return modifiers


def _without_score(cell: Cell) -> Cell:
    """A stat block's `16 (+3)` as its modifier."""
    both = BOTH.fullmatch(cell.text)
    if not both:
        return cell
    modifier = cell._replace(text=both[2]).whole(limits.ABILITY_MODIFIERS)
    if modifier != score_modifier(int(both[1])):
        raise cell.refusal(f"A score of {both[1]} does not give {modifier:+}. Keep the right one.")
    return Cell(cell.heading, "modifier", f"{modifier:+}")


def _is_signed(cell: Cell) -> bool:
    return cell.text.startswith("+") or cell.whole(limits.ABILITY_MODIFIERS) <= 0


def _are_scores(cells: list[Cell], stated: str) -> bool:
    """Tells scores from modifiers by their signs and sizes, and refuses what could be either."""
    signed = any(map(_is_signed, cells))
    numbers = [cell.whole(limits.ABILITY_MODIFIERS) for cell in cells]
    bare = [number for cell, number in zip(cells, numbers, strict=True) if not _is_signed(cell)]
    like_scores = not signed and median(numbers) > HIGHEST_USUAL_MODIFIER and max(numbers) >= AVERAGE_SCORE
    like_modifiers = max(bare, default=0) <= (AVERAGE_SCORE - 1 if signed else HIGHEST_USUAL_MODIFIER)
    if stated == "modifier" and like_scores:
        advice = 'These look like scores. Head the columns like "STR score", or write modifiers like +3.'
    elif stated == "score" and like_modifiers:
        advice = 'These look like modifiers. Head the columns like "STR modifier".'
    elif not stated and not like_scores and not like_modifiers:
        advice = 'These could be scores or modifiers. Head the columns like "STR score" or "STR modifier".'
    else:
        return stated == "score" or (not stated and like_scores)
    raise BadInput(f"abilities: {advice}")
