"""The ways the engine says no. Every message is plain text, written for the person who asked."""

from collections.abc import Collection
from difflib import get_close_matches

LONGEST_QUOTE = 40


class Refusal(Exception):
    """An action that the rules or the table forbid. Nothing has changed."""


class BadInput(Refusal, ValueError):
    """Something typed or uploaded that cannot be read."""


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text}"' if len(text) <= LONGEST_QUOTE else f'"{text[:LONGEST_QUOTE]}…"'


def unknown(kind: str, word: str, known: Collection[str]) -> BadInput:
    """An error for a word that is not in `known`, offering the nearest one that is."""
    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold()[:100], by_folded, n=1, cutoff=0.5)
    if nearest:
        hint = f'Did you mean "{by_folded[nearest[0]]}"?'
    else:
        hint = f"Choose from: {', '.join(known)}." if known else "There is none yet."
    return BadInput(f"Unknown {kind} {quoted(word)}. {hint}")
