"""What an import gives back, and how it refuses a file."""

from dataclasses import dataclass

from engine.characters import Character
from engine.errors import LONGEST_QUOTE, BadInput, quoted

MOST_CHARACTERS = 100
MOST_NOTES = 10
ACCEPTED = (
    "Use a PDF from D&D Beyond or Wizards' fillable sheet, a Foundry VTT actor (.json, from dnd5e, dnd4e or "
    "Black Flag), a D&D Beyond .json, a 4e Character Builder save (.dnd4e), or a party on our CSV template."
)


@dataclass(frozen=True)
class Imported:
    character: Character
    left_out: tuple[str, ...] = ()
    """What the file holds that was not applied."""
    doubts: tuple[str, ...] = ()
    """Numbers that the player should check."""


@dataclass(frozen=True)
class Sheet:
    format: str
    characters: tuple[Imported, ...]


class Notes:
    """Gathers a character's notes in order, each once."""

    def __init__(self) -> None:
        self._left_out: dict[str, None] = {}
        self._doubts: dict[str, None] = {}

    def leave_out(self, note: str) -> None:
        self._left_out[note] = None

    def doubt(self, note: str) -> None:
        self._doubts[note] = None

    def on(self, character: Character) -> Imported:
        return Imported(character, _first_few(list(self._left_out)), _first_few(list(self._doubts)))


def _first_few(notes: list[str]) -> tuple[str, ...]:
    if len(notes) <= MOST_NOTES:
        return tuple(notes)
    return (*notes[: MOST_NOTES - 1], f"And {len(notes) - MOST_NOTES + 1:,} more.")


def plain(text: str) -> str:
    """A file's own words, fit to print on one line."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def named(text: str) -> str:
    return quoted(plain(text[: 4 * LONGEST_QUOTE]))


def not_a_character(what: str) -> BadInput:
    return BadInput(f"This is {what}. {ACCEPTED}")


def require_party_size(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise BadInput(f"A file holds at most {MOST_CHARACTERS} characters. Split this one into several.")
