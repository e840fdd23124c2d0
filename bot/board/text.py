"""Plain text, and how it is made safe and short enough for Discord."""

import re
from collections.abc import Iterable, Sequence

# Markdown anywhere; the start of a mention, link or emoji; and list markers at the start of a line.
_MARKUP = re.compile(r"[\\*_~|`<>\[\]#]|:(?=\S)|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)


def escape(text: str) -> str:
    """Plain text as Markdown that shows it exactly."""
    return _MARKUP.sub(r"\\\g<0>", text)


def length(text: str) -> int:
    """In UTF-16 units, which is the most that Discord could count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip() + "…"


def fit(lines: Sequence[str], budget: int, more: str, *, keep_last: bool = False) -> str:
    """As many whole lines as fit, with `more` standing for the rest."""
    whole = "\n".join(lines)
    if length(whole) <= budget:
        return whole
    kept: list[str] = []
    budget -= length(more)
    for line in reversed(lines) if keep_last else lines:
        budget -= length(line) + 1
        if budget < 0:
            break
        kept.append(line)
    return "\n".join([more, *reversed(kept)] if keep_last else [*kept, more])


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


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


def mention(user: int) -> str:
    return f"<@{user}>" if user else "a former member"
