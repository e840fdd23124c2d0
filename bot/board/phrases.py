"""The commentator's phrases, which each game keeps in a TOML file, and how one of them is picked."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32


class Cue(NamedTuple):
    """Picks a turn's phrases from the public state alone, so they read the same at every telling.

    `turn` goes up by one with each turn, and `shuffle` holds still, so that turns walk each list in order.
    Two phrases from lists of 11 and 7 then meet once in 77 turns.
    """

    turn: int
    shuffle: int


class Clause(NamedTuple):
    """Part of a sentence: the list to say it from, and whether it is good news (1) or bad (−1)."""

    key: str
    mood: int = 0
    values: Mapping[str, object] = {}
    uses: int | None = None  # how often the race has drawn on the list, if known. It stands for the turn
    literal: bool = False  # the key is the phrase itself


class PhraseBook:
    """Lists of phrases by dotted key. A later file adds to an earlier one."""

    def __init__(self, *files: Path) -> None:
        self.lists = {
            key: phrases for file in files for key, phrases in _lists(tomllib.loads(file.read_text("utf-8")))
        }

    def say(self, key: str, cue: Cue, **values: object) -> str:
        phrases = self.lists[key]
        first = crc32(f"{key} {cue.shuffle}".encode())
        return phrases[(first + cue.turn) % len(phrases)].format_map(values)

    def sentence(self, name: str, cue: Cue, *clauses: Clause | None) -> str:
        """Two or three things that someone does, with a "but" where their luck turns."""
        said = [each for each in clauses if each]
        *opening, last = (self._clause(each, cue) for each in said)
        if said[-2].mood * said[-1].mood < 0:
            return f"{name} {' and '.join(opening)}, but {last}."
        return f"{name} {', '.join(opening)}, and {last}."

    def _clause(self, clause: Clause, cue: Cue) -> str:
        if clause.literal:
            return clause.key
        return self.say(
            clause.key, cue if clause.uses is None else Cue(clause.uses, cue.shuffle), **clause.values
        )


def _lists(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _lists(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
