"""Cutting names to fit, so that no two look alike."""

from collections import Counter
from functools import lru_cache

from bot.board.pictures.lettering import cut, legible, width_of


@lru_cache(maxsize=2048)
def short_names(names: tuple[str, ...], size: int, room: int) -> tuple[str, ...]:
    """Names that would look alike keep their last word, or failing that get their lane's number."""
    whole = [legible(name, f"Lane {lane}") for lane, name in enumerate(names, 1)]
    short = [keeping_last_word(name, size, room, most=room // 4) for name in whole]
    for numbered in (False, True):
        counts = Counter(short)
        for n, name in enumerate(whole):
            if counts[short[n]] > 1 and numbered:
                short[n] = cut(name, size, room, f" #{n + 1}")
            elif counts[short[n]] > 1:
                short[n] = keeping_last_word(name, size, room, most=room * 2 // 3)
    return tuple(short)


def keeping_last_word(name: str, size: int, room: int, most: int) -> str:
    """The "2" of "Goblin Skirmisher 2" is kept if it is at most that wide."""
    head, _, last = name.rpartition(" ")
    return (
        cut(head, size, room, f" {last}") if head and width_of(last, size) <= most else cut(name, size, room)
    )
