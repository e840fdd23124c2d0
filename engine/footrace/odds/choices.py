"""Packs a backward pass's choices for the playbook, which reads them without NumPy."""

import zlib
from collections.abc import Iterable

import numpy as np

from engine.footrace.odds.playbook import Choices, ChoiceTable
from engine.footrace.odds.track import Track
from engine.odds.comparison import Bools


def pack(pushes: Bools) -> Choices:
    """`pushes` is by level and spot."""
    packer = zlib.compressobj(1, wbits=10, memLevel=2)  # a small window is much quicker to set up
    return Choices(len(pushes), pushes.shape[1], packer.compress(np.packbits(pushes).data) + packer.flush())


def unpack(choices: Choices) -> Bools:
    bits = np.frombuffer(zlib.decompress(choices.bits), np.uint8)
    return np.unpackbits(bits, count=choices.levels * choices.spots).view(bool).reshape(choices.levels, -1)


def choice_table(track: Track, runner: int, rounds: Iterable[Choices]) -> ChoiceTable:
    later = track.first_spots[track.own_stretches[runner] + 1 :].tolist()
    return ChoiceTable(
        track.prospects[runner], track.levels, (track.own_spots[runner], *later), tuple(rounds)
    )
