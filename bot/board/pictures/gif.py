"""Writing an animated GIF a frame at a time. Pillow's own `save` would hold every frame in memory."""

from collections.abc import Iterable

import numpy as np
from PIL import GifImagePlugin, Image

from bot.board.pictures.canvas import Canvas
from bot.board.pictures.palette import CLEAR

Frame = tuple[Canvas, int]  # with the milliseconds for which it shows; all have the first one's palette
_KEEP_PREVIOUS = 1
_TRAILER = b";"


def encode(frames: Iterable[Frame], limit_bytes: int) -> bytes | None:
    """A looping GIF that stores only what changes, or None as soon as it outgrows the limit."""
    file = bytearray()
    previous = None
    for (pixels, palette), milliseconds in frames:
        patch, left, top = pixels, 0, 0
        if previous is None:
            file += b"".join(GifImagePlugin.getheader(palette.image(pixels).copy(), info={"loop": 0})[0])
        else:
            same = pixels == previous
            rows, columns = (np.flatnonzero(~same.all(axis)).tolist() or [0] for axis in (1, 0))
            left, top = columns[0], rows[0]
            box = np.s_[top : rows[-1] + 1, left : columns[-1] + 1]
            patch = np.maximum(pixels[box], same[box].view(np.uint8) * np.uint8(CLEAR))
        parts = GifImagePlugin.getdata(
            Image.fromarray(patch),
            (left, top),
            duration=milliseconds,
            transparency=CLEAR,
            disposal=_KEEP_PREVIOUS,
        )
        file += b"".join(parts)
        parts.clear()  # the list belongs to a class, which would keep it until the next garbage collection
        if len(file) + len(_TRAILER) > limit_bytes:
            return None
        previous = pixels
    return bytes(file) + _TRAILER
