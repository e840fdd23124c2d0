"""Text for Discord. A plain `str` is always escaped, so only the functions here can make markup."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import LiteralString, NoReturn

from bot.board.text import clip, isolated, length

# Markdown anywhere; the start of a mention, link or emoji; and list markers at the start of a line.
_MARKUP = re.compile(r"[\\*_~|`<>\[\]#]|:(?=\S)|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)

# The id that Discord gave each group of commands, once they are synced.
COMMAND_IDS: dict[str, int] = {}


class Markdown:
    """Markup that is safe to send. Add plain text to it with `+`, which escapes that text."""

    __slots__ = ("_source",)

    def __init__(self, source: str) -> None:
        self._source = source

    def __add__(self, other: "Text") -> "Markdown":
        return Markdown(self._source + source(other))

    def __radd__(self, other: str) -> "Markdown":
        return Markdown(source(other) + self._source)

    def __bool__(self) -> bool:
        return bool(self._source)

    def __repr__(self) -> str:
        return f"Markdown({self._source!r})"

    def __str__(self) -> NoReturn:
        raise TypeError("Markdown would be escaped inside a str. Join it with + or md.join.")


Text = str | Markdown


def source(text: Text) -> str:
    """What to send to Discord so that it shows this."""
    return _escaped(text) if isinstance(text, str) else text._source


@lru_cache(1024)  # a board is drawn twice for a click, and measures each line before it joins them
def _escaped(plain: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", isolated(plain))


def authored(page: LiteralString) -> Markdown:
    """Markup written out in our own source. A test refuses any argument that is not a literal."""
    return Markdown(page)


def bold(text: Text) -> Markdown:
    return Markdown(f"**{source(text)}**")


def italic(text: Text) -> Markdown:
    return Markdown(f"*{source(text)}*")


def small(text: Text) -> Markdown:
    """A line of small print."""
    return Markdown(f"-# {source(text)}")


def heading(text: Text) -> Markdown:
    return Markdown(f"### {source(text)}")


def bullet(text: Text) -> Markdown:
    return Markdown(f"- {source(text)}")


def code(text: str) -> Markdown:
    return Markdown(f"`{text.replace('`', 'ˋ')}`")  # nothing can be escaped inside one


def mention(user: int) -> Text:
    return Markdown(f"<@{user:d}>") if user else "a former member"


def channel(channel_id: int) -> Markdown:
    return Markdown(f"<#{channel_id:d}>")


def relative_time(unix_seconds: float) -> Markdown:
    """Discord shows it as "in 2 minutes", and keeps it counting."""
    return Markdown(f"<t:{int(unix_seconds)}:R>")


def message_link(label: LiteralString, guild: int, channel: int, message: int) -> Markdown:
    return Markdown(f"[{label}](https://discord.com/channels/{guild}/{channel}/{message})")


def command(name: str) -> Text:
    """A tappable command, given its full name without the slash, such as "race board"."""
    group_id = COMMAND_IDS.get(name.partition(" ")[0])
    return Markdown(f"</{name}:{group_id}>") if group_id and re.fullmatch(r"[a-z -]+", name) else f"/{name}"


def with_commands(plain: str, budget: int, user_texts: Iterable[str] = ()) -> Text:
    """Plain text within a budget, its commands tappable. Those in quotes or in `user_texts` stay text."""
    kept = [re.escape(text) for text in user_texts if "/" in text]
    skipped_or_command = re.compile("|".join([*kept, r'"[^"]*"', r"(?<!\S)/([a-z]+ [a-z]+(?:-[a-z]+)*)\b"]))
    parts: list[Text] = []
    end = 0
    for found in skipped_or_command.finditer(plain):
        if found[1]:
            parts += [plain[end : found.start()], command(found[1])]
            end = found.end()
    linked = join("", [*parts, plain[end:]])
    return linked if size(linked) <= budget else shortened(plain, budget)


def join(separator: str, parts: Iterable[Text]) -> Markdown:
    return Markdown(source(separator).join(map(source, parts)))


def lines(*parts: Text | None) -> Markdown:
    """One part on each line, leaving out the empty ones."""
    return Markdown("\n".join([source(part) for part in parts if part]))


def size(text: Text) -> int:
    """How much of a message's limit it takes."""
    return length(source(text))


def shortened(plain: str, budget: int) -> str:
    """Plain text, cut so that its `size` is within the budget."""
    most = budget
    while (excess := size(clipped := clip(plain, most)) - budget) > 0 and most > 1:
        most = max(1, min(most, length(plain)) - (excess + 1) // 2)
    return clipped


def fit(parts: Sequence[Text], budget: int, more: Text = "…", *, keep_last: bool = False) -> Markdown:
    """As many whole lines as fit, with `more` standing for the rest."""
    sources = [source(part) for part in parts]
    if length(whole := "\n".join(sources)) <= budget:
        return Markdown(whole)
    kept: list[str] = []
    budget -= size(more)
    for line in reversed(sources) if keep_last else sources:
        budget -= length(line) + 1
        if budget < 0:
            break
        kept.append(line)
    return Markdown("\n".join([source(more), *reversed(kept)] if keep_last else [*kept, source(more)]))
