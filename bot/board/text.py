"""Plain text: its length as Discord counts it, and numbers and lists as people write them."""

import re
from collections.abc import Iterable

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RIGHT_TO_LEFT_WORDS = re.compile(f"[{_RIGHT_TO_LEFT}](?:[ '’\u200c\u200d-]*[{_RIGHT_TO_LEFT}])*")


def isolated(text: str) -> str:
    """Keeps right-to-left words from reordering the numbers and words beside them."""
    return text if text.isascii() else _RIGHT_TO_LEFT_WORDS.sub("\u2068\\g<0>\u2069", text)


def length(text: str) -> int:
    """In UTF-16 units, which is the most that Discord could count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip() + "…"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def number(value: int | str) -> str:
    return str(value).replace("-", "−")


def working(first: object, *terms: int) -> str:
    """A sum as people write it: 14 + 11 − 4."""
    return str(first) + "".join(f" + {term}" if term >= 0 else f" − {-term}" for term in terms)


def percent(chance: float) -> str:
    """Never rounds a mere likelihood to a certainty."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{abs(chance):.0%}"


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"
