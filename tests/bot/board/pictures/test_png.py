import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.board.pictures import png
from bot.board.pictures.palette import shared_palette


@settings(max_examples=25, derandomize=True)
@given(st.integers(1, 700), st.integers(1, 90), st.integers(1, 100))
def test_pillow_reads_back_every_pixel_and_finds_every_checksum_right(width, height, colours):
    palette = shared_palette()
    pixels = np.random.default_rng(width).integers(colours, size=(height, width), dtype=np.uint8)
    file = png.encode(pixels, palette)
    Image.open(io.BytesIO(file)).verify()
    assert (
        Image.open(io.BytesIO(file)).convert("RGB").tobytes()
        == palette.image(pixels).convert("RGB").tobytes()
    )
