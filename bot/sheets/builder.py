"""Saves from the D&D 4e Character Builder, which store their totals."""

import re

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from bot.sheets.characters import ATHLETE_SKILLS, athlete
from bot.sheets.sheet import Notes, Sheet, named, not_a_character
from engine.characters import LEVELS, MODIFIERS, OTHER_SKILLS_4E
from engine.errors import BadInput
from engine.input.numbers import whole_number
from engine.input.validation import blaming

DEEPEST = 100
MOST_MARKUP = 300_000
CHUNK = 64 * 1024
STATS = ("level", "speed", *ATHLETE_SKILLS)
# The Builder writes text as it comes, without making XML of it.
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0{0,3}1?[\da-fA-F]|0{0,3}[12]?\d|3[01]);")
DETAILS = ["d20character", "charactersheet", "details"]
STAT = ["d20character", "charactersheet", "statblock", "stat"]
RULE = ["d20character", "charactersheet", "ruleselementtally", "ruleselement"]


class _AllRead(Exception):
    """The rest of a save is not needed, and may not be XML: a tag can be a rule's id, with brackets."""


class _Save:
    """Keeps the few values that a race needs as the parser passes them, and builds no tree."""

    def __init__(self) -> None:
        self.details: dict[str, list[str]] = {"name": [], "level": []}
        self.stats: dict[str, str] = {}
        self.classes: dict[str, str] = {}  # the first of each type of rule: "class" or "hybrid class"
        self.conditional: list[tuple[str, str]] = []
        self._path: list[str] = []
        self._closed: set[str] = set()
        self._value = ""
        self._stat = ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2].casefold()
        if not self._path and tag != DETAILS[0]:
            raise not_a_character("a web page" if tag == "html" else f"XML of another kind, {named(tag)}")
        if len(self._path) >= DEEPEST:
            raise not_a_character("XML that is nested too deeply to be a character")
        self._path.append(tag)
        if self._path == RULE and (kind := attributes.get("type", "").casefold()) in (
            "class",
            "hybrid class",
        ):
            self.classes.setdefault(kind, attributes.get("name", ""))
        if self._path == STAT:
            self._value, self._stat = attributes.get("value", ""), ""
        elif self._path[:-1] != STAT:
            return
        name = attributes.get("name", "").strip().casefold()
        if tag in ("stat", "alias") and name in (*STATS, *OTHER_SKILLS_4E):
            self._stat = name
            self.stats.setdefault(name, self._value)
        elif self._stat in STATS and attributes.get("conditional"):
            self.conditional.append((self._stat, attributes["conditional"]))

    @property
    def has_totals(self) -> bool:
        return {DETAILS[-1], STAT[-2]} <= self._closed

    def end(self, tag: str) -> None:
        if self._path in (DETAILS, STAT[:-1], RULE[:-1]):
            self._closed.add(self._path[-1])
        self._path.pop()
        if self.has_totals and RULE[-2] in self._closed:
            raise _AllRead

    def data(self, text: str) -> None:
        if len(self._path) == 4 and self._path[:3] == DETAILS and self._path[3] in self.details:
            self.details[self._path[3]].append(text)


def read_builder(text: str) -> Sheet:
    save = _parse(text)
    save.stats["level"] = "".join(save.details["level"]).strip() or save.stats.get("level", "")
    numbers = {stat: _total(save, stat) for stat in (*STATS, *filter(save.stats.get, OTHER_SKILLS_4E))}
    notes = Notes()
    for stat, condition in save.conditional:
        notes.leave_out(f"A bonus to {stat} has a condition: {named(condition)}.")
    name = "".join(save.details["name"])
    class_text = save.classes.get("hybrid class") or save.classes.get("class", "")
    character = athlete(name, class_text, numbers.pop("level"), numbers.pop("speed"), numbers, notes)
    return Sheet("4e Character Builder", (notes.on(character),))


def _parse(text: str) -> _Save:
    save = _Save()
    parser = DefusedXMLParser(target=save)
    before, _, rest = text.partition("<D20CampaignSetting")
    if "</D20CampaignSetting>" in rest:
        text = before + rest.partition("</D20CampaignSetting>")[2]
    if sum(map(text.count, "<&=")) > MOST_MARKUP:
        raise not_a_character("XML with far more entries than a character has")
    text = _BARE_AMPERSAND.sub("&amp;", _CONTROL.sub(" ", text))
    try:
        # In pieces, because the parser finishes a piece before it lets a refusal out.
        for start in range(0, len(text), CHUNK):
            parser.feed(text[start : start + CHUNK])
        parser.close()
    except _AllRead:
        pass
    except DefusedXmlException:
        raise not_a_character("XML that declares entities, which no character file does") from None
    except ParseError as error:
        if not save.has_totals:  # damage after them costs only the class
            where = f"at line {error.position[0]}"
            raise not_a_character(f"XML that is cut short or damaged {where}. Save it again") from None
    return save


def _total(save: _Save, stat: str) -> int:
    if not save.stats.get(stat):
        raise BadInput(
            f"This Character Builder save has no total for {stat.title()}. "
            "Finish the character in the Builder and save it again."
        )
    with blaming(stat.title()):
        return whole_number(save.stats[stat], *(LEVELS if stat == "level" else MODIFIERS))
