"""A log as it came from the database."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from msgspec.structs import replace

from bot.records.log import Entry
from bot.store.codec import unpack


@dataclass(frozen=True)
class PackedLog(Sequence[Entry]):
    """Unpacks an entry each time it is read, so go through a whole log in a thread or a worker.

    Every entry holds the whole game. Unpacked all at once, a long log would stall the event loop while it was
    collected as garbage or pickled for a worker.
    """

    rows: Sequence[tuple[bytes, bool]]  # each entry's body, and whether it has been undone since

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Entry]:
        return (_entry(*row) for row in self.rows)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> "PackedLog": ...
    def __getitem__(self, index: int | slice) -> "Entry | PackedLog":
        return PackedLog(self.rows[index]) if isinstance(index, slice) else _entry(*self.rows[index])


def _entry(body: bytes, undone: bool) -> Entry:
    return replace(unpack(Entry, body), undone=undone)
