"""Plain text: its length as Discord counts it, and numbers and lists as people write them."""

import re
from collections.abc import Iterable, Mapping

Names = Mapping[str, str]  # by id

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RIGHT_TO_LEFT_WORDS = re.compile(f"[{_RIGHT_TO_LEFT}](?:[ '’\u200c\u200d-]*[{_RIGHT_TO_LEFT}])*")
LONG_NAME = 14
_AFTER_A_NAME = re.compile(r"(?<=\S)(?: [(\[]|, | [-–—|] )")
_TITLES = (
    r"sir|ser|dame|lord|lady|king|queen|prince|princess|captain|master|madam|brother|sister|father|mother"
    r"|doctor|dr\.?|mrs?\.?|old|young|big|little"
)
_FIRST_NAME = re.compile(rf"(?!(?:the|an?) )(?:(?:{_TITLES}) )*\S+", re.IGNORECASE)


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


def called_name(name: str, *, person: bool) -> str:
    """Drops what follows a name, as in "Randal (Human Fighter)". A `person`'s long name loses its surname."""
    name = _AFTER_A_NAME.split(name, maxsplit=1)[0] if person or len(name) > LONG_NAME else name
    first = _FIRST_NAME.match(name) if person and len(name) > LONG_NAME else None
    return first[0] if first else name


def distinct_names(names: Names, most: int) -> Names:
    """Clips names, keeping a final number. Any that would read the same lose what they share instead."""
    if all(2 * len(name) <= most for name in names.values()):
        return names
    alike: dict[str, set[str]] = {}
    for name in names.values():
        stem = name.rstrip("0123456789")
        count = name[len(stem) :] if len(name) - len(stem) <= most // 3 else ""
        clipped = clip(stem, most - len(count)) + count if count else clip(name, most)
        alike.setdefault(clipped, set()).add(name)
    short = {name: clipped for clipped, group in alike.items() for name in group}
    for group in (group for group in alike.values() if len(group) > 1):
        first, last = min(group), max(group)
        shared = next((n for n, letter in enumerate(first) if letter != last[n]), len(first))
        start = max(first.rfind(" ", 0, shared) + 1, shared - most // 4)
        for name in group:
            tail = clip(name[start:], most - most // 3)
            short[name] = clip(name, most - length(tail)) + tail if length(name) > most else name
    return {key: short[name] for key, name in names.items()}


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def few(words: Iterable[str], most: int = 4) -> str:
    """Like `listed`, but it counts those past the first few."""
    every = list(words)
    return listed(every if len(every) <= most else [*every[: most - 1], f"{len(every) - most + 1} others"])


def dotted(parts: Iterable[object]) -> str:
    """The parts that are there, on one line."""
    return " · ".join([str(part) for part in parts if part])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def duration(seconds: int) -> str:
    """In the largest unit that holds it exactly. A single day reads better in hours."""
    units = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}
    unit = next(
        name for name, size in units.items() if seconds % size == 0 and (name, seconds) != ("day", size)
    )
    return counted(seconds // units[unit], unit)


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def working(first: object, *terms: tuple[int, str]) -> str:
    """A sum in which every number has its word: d20 14 + 11 Athletics − 4 tired."""
    return str(first) + "".join([f" {'−' if n < 0 else '+'} {abs(n)} {word}".rstrip() for n, word in terms])


def percent(chance: float, *, estimated: bool = False) -> str:
    """Never rounds a mere likelihood to a certainty, which an estimate cannot give."""
    slack = -1 if estimated else 1e-9
    if slack < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - slack else f"{'~' * estimated}{abs(chance):.0%}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_article(name: str) -> str:
    """An obstacle's name for the middle of a sentence: the Hay cart, but Old Nan's goat."""
    first, _, rest = name.partition(" ")
    if rest and first.lower() in ("the", "a", "an", "some"):
        return f"{first.lower()} {rest}"
    return name if re.search(r"['’]s |s['’] ", name) else f"the {name}"


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"
