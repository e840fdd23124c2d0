"""Writing an animated GIF a frame at a time. Pillow's own `save` would hold every frame in memory."""

from collections.abc import Iterable
from math import gcd

import numpy as np
from PIL import GifImagePlugin, Image

from bot.board.pictures.canvas import Canvas
from bot.board.pictures.palette import CLEAR, Pixels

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
            box = _changed(previous, pixels)
            top, left = (each.start for each in box)
            patch = np.maximum(pixels[box], (pixels[box] == previous[box]).view(np.uint8) * np.uint8(CLEAR))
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


def _changed(previous: Pixels, pixels: Pixels) -> tuple[slice, slice]:
    """The rows and the columns of a box around all that differs."""
    step = gcd(pixels.shape[1], 8)  # so many pixels are compared at once
    old, new = (np.ascontiguousarray(each).view(f"u{step}") for each in (previous, pixels))
    differs = old != new
    rows, columns = (differs.any(axis).nonzero()[0].tolist() or [0] for axis in (1, 0))
    return np.s_[rows[0] : rows[-1] + 1, columns[0] * step : (columns[-1] + 1) * step]
