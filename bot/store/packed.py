"""A log as it is stored. An entry's game is a patch on that of the entry before, or else whole."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, Generic, overload

import msgspec
from msgspec.json import Decoder
from msgspec.structs import replace

from bot.records.log import Entry
from bot.records.per_game import GameState, logged_events
from bot.store.codec import pack, unpack
from bot.store.patches import difference, is_list, patched
from engine import games
from engine.rules import Rules
from engine.state import RaceState

# Entries 1, 65, 129 and so on are always whole, so that reading can begin there. It is part of the format.
WHOLE_EVERY = 64

_PATCH = Decoder(tuple[msgspec.Raw])


def pack_entries(log: Iterable[Entry], before: RaceState | None = None) -> Iterator[bytes]:
    """`before` is the game before the first. A patch is stored in a list, to tell it from a state."""
    for entry in log:
        whole = before is None or entry.number % WHOLE_EVERY == 1
        yield pack(entry if whole else replace(entry, game=(difference(before, entry.game),)))
        before = entry.game


class PackedLog(Sequence[Entry]):
    """Some of a log's entries, in any order, unpacked as they are read. It is cheap to send to a worker."""

    def __init__(self, rows: Sequence[tuple[bytes, bool]], picked: Sequence[int] | None = None) -> None:
        """`rows` are consecutive, from one that is always whole: each a body, and whether it is undone."""
        self.rows = rows
        self._picked = range(len(rows)) if picked is None else picked
        self._block = 0
        self._unpacked: dict[int, Entry] = {}  # of one block of rows, from one that is whole to the next

    def __reduce__(self) -> tuple[Any, ...]:
        return PackedLog, (self.rows, self._picked)

    def __len__(self) -> int:
        return len(self._picked)

    def __iter__(self) -> Iterator[Entry]:
        return map(self._entry, self._picked)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> "PackedLog": ...
    def __getitem__(self, index: int | slice) -> "Entry | PackedLog":
        if isinstance(index, slice):
            return PackedLog(self.rows, self._picked[index])
        return self._entry(self._picked[index])

    @cached_property
    def _decoders(self) -> tuple[Decoder[Any], Decoder[Any]]:
        return _decoders_for(games.rules_of(unpack(_Whole, self.rows[0][0]).game))

    def _entry(self, row: int) -> Entry:
        if row // WHOLE_EVERY != self._block:
            self._block, self._unpacked = row // WHOLE_EVERY, {}
        if row not in self._unpacked:
            entries, states = self._decoders
            body, undone = self.rows[row]
            entry = entries.decode(zlib.decompress(body))
            if is_list(entry.game):
                game = patched(self._entry(row - 1).game, *_PATCH.decode(entry.game))
            else:
                game = states.decode(entry.game)
            self._unpacked[row] = replace(entry, game=game, undone=undone)
        return self._unpacked[row]


class _Whole(msgspec.Struct, Generic[GameState]):
    game: GameState


@cache
def _decoders_for(rules: Rules[Any]) -> tuple[Decoder[Any], Decoder[Any]]:
    """For an entry of this game's, less its state or patch, and for a state."""
    return Decoder(Entry[msgspec.Raw, logged_events(rules)]), Decoder(rules.state)  # type: ignore


def unpack_log(bodies: Iterable[bytes]) -> list[Entry]:
    """From all of a race's bodies, in order. They do not say which entries are undone."""
    return list(PackedLog([(body, False) for body in bodies]))
