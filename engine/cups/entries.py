"""Who is in a cup: entering, changing character and withdrawing."""

from msgspec.structs import replace

from engine.characters import Character, Character5e
from engine.cups.state import MOST_ENTRANTS, Contender, Cup
from engine.errors import Refusal
from engine.input.validation import changed
from engine.names import free_name
from engine.state import free_id


def takes_entries(cup: Cup) -> bool:
    """Whether anyone can still enter: a knockout until its first draw, and a series until its last race."""
    return not cup.ended_early and len(cup.rounds) < (len(cup.courses) if cup.kind == "series" else 1)


def enter(cup: Cup, character: Character, *, npc: bool = False, matched: bool = False) -> tuple[Cup, str]:
    """The cup with one more entrant, and their id."""
    _require_room(cup)
    new = Contender(free_id("e", (each.id for each in cup.contenders)), npc=npc, matched=matched)
    return replace(cup, contenders=(*cup.contenders, _playing(cup, new, character))), new.id


def come_back(cup: Cup, contender_id: str) -> Cup:
    """Takes back a withdrawal. They keep the points that they had."""
    _require_room(cup, returning=True)
    return _with(cup, replace(cup.contender(contender_id), withdrawn=False))


def change_character(cup: Cup, contender_id: str, character: Character) -> Cup:
    return _with(cup, _playing(cup, cup.contender(contender_id), character))


def withdraw(cup: Cup, contender_id: str) -> Cup:
    """Before the first draw they leave no trace. After it their results stand, and they run no more."""
    if not cup.rounds:
        staying = tuple(each for each in cup.contenders if each.id != contender_id)
        return replace(cup, contenders=staying, picked_teams={})
    return _with(cup, replace(cup.contender(contender_id), withdrawn=True))


def make_npc(cup: Cup, contender_id: str, name: str) -> Cup:
    """Has an entrant run on by themselves, under another name."""
    old = cup.contender(contender_id)
    return _with(cup, _playing(cup, replace(old, npc=True), changed(old.character, name=name, trick_name="")))


def _require_room(cup: Cup, *, returning: bool = False) -> None:
    if not takes_entries(cup):
        raise Refusal("This cup's entries have closed.")
    if not returning and len(cup.contenders) >= (most := MOST_ENTRANTS[cup.kind]):
        way_out = f" A knockout holds {MOST_ENTRANTS['knockout']}." * (cup.kind == "series")
        raise Refusal(f"The cup is full: a {cup.kind} holds at most {most} entrants.{way_out}")


def _playing(cup: Cup, contender: Contender, character: Character) -> Contender:
    """The entrant with that character, numbered if another has their name, as any two may meet."""
    name = free_name((each.name for each in cup.contenders if each.id != contender.id), character.name)
    character = character if name == character.name else changed(character, name=name)
    if isinstance(character, Character5e):
        return replace(contender, sheet_5e=character, sheet_4e=None)
    return replace(contender, sheet_5e=None, sheet_4e=character)


def _with(cup: Cup, new: Contender) -> Cup:
    return replace(cup, contenders=tuple(new if each.id == new.id else each for each in cup.contenders))
