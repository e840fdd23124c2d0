"""Writing a PNG. Pillow's own `save` would take longer than drawing the picture does."""

import io
import struct

import numpy as np
from isal import isal_zlib
from PIL.PngImagePlugin import putchunk

from bot.board.pictures.palette import Palette, Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3
_EFFORT = 1


def encode(pixels: Pixels, palette: Palette) -> bytes:
    height, width = pixels.shape
    rows = np.empty((height, 1 + width), np.uint8)
    rows[:, 0], rows[:, 1:] = 0, pixels  # each begins by naming its filter, which is none
    file = io.BytesIO()
    file.write(_SIGNATURE)
    putchunk(file, b"IHDR", struct.pack(">IIBB3x", width, height, _BITS, _INDEXED))
    putchunk(file, b"PLTE", palette.channels)
    putchunk(file, b"IDAT", isal_zlib.compress(rows.data, _EFFORT))
    putchunk(file, b"IEND")
    return file.getvalue()
