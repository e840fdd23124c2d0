"""The colours of every picture. One fixed palette keeps files small and a replay free of flicker."""

import io
from functools import cache

from PIL import Image

Colour = tuple[int, int, int]

INK = (12, 16, 24)
NIGHT = (24, 32, 48)
PANEL = (36, 48, 68)
RULE = (64, 80, 104)
MIST = (172, 188, 208)
WHITE = (252, 252, 252)
AMBER = (252, 196, 64)
ALARM = (252, 132, 120)
MEDALS = {1: (252, 208, 80), 2: (208, 216, 228), 3: (224, 156, 100)}
KITS = (
    (92, 200, 252), (252, 220, 92), (124, 228, 148), (252, 156, 204), (188, 168, 252), (252, 172, 92),
    (96, 232, 220), (236, 236, 236), (200, 232, 96), (144, 172, 252), (252, 200, 176), (228, 148, 252),
)  # fmt: skip
GROUNDS = {
    "cinder": (152, 68, 52),
    "sand": (136, 104, 60),
    "wood": (64, 108, 60),
    "water": (36, 96, 152),
    "jungle": (20, 96, 84),
    "sky": (80, 116, 164),
    "ley": (96, 64, 148),
    "stone": (92, 96, 104),
    "lava": (116, 36, 32),
}
CLEAR = 255  # the index that no colour takes, for the pixels that a replay's frame leaves as they were


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@cache
def _palette() -> Image.Image:
    """Every colour, and the blends that smooth edges need between those that meet."""
    brights = (*KITS, *MEDALS.values(), AMBER, ALARM)
    colours = [NIGHT, INK, PANEL, RULE, MIST, WHITE]
    colours += [mix(NIGHT, MIST, step / 12) for step in range(1, 12)]
    colours += [mix(MIST, WHITE, step / 4) for step in range(1, 4)]
    colours += [mix(bright, NIGHT, step / 7) for bright in brights for step in range(7)]
    for ground in GROUNDS.values():
        colours += [mix(ground, WHITE, share) for share in (0, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8)]
        colours += [mix(ground, INK, share) for share in (0.1, 0.25, 0.45, 0.7)]
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours for channel in colour])
    return image


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


def stack(bands: list[Image.Image], height: int | None = None) -> Image.Image:
    """Indexed bands of one width, top to bottom."""
    picture = Image.new("P", (bands[0].width, height or sum(band.height for band in bands)))
    picture.putpalette(_palette().getpalette() or ())
    top = 0
    for band in bands:
        picture.paste(band, (0, top))
        top += band.height
    return picture


def png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=2)
    return file.getvalue()
