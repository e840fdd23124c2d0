"""The colours that every picture shares. Channels are multiples of 4, which Pillow maps exactly."""

Colour = tuple[int, int, int]


def rgb(digits: str) -> Colour:
    red, green, blue = (channel & 0xFC for channel in bytes.fromhex(digits))
    return red, green, blue


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) & 0xFC for a, b in zip(colour, other, strict=True))
    return red, green, blue


INK = (12, 16, 24)
NIGHT = (24, 32, 48)
PANEL = (36, 48, 68)
RULE = (64, 80, 104)
MIST = (172, 188, 208)
WHITE = (252, 252, 252)
AMBER = (252, 196, 64)
ALARM = (252, 132, 120)
BLOOD = (140, 24, 36)
SAFE = (124, 228, 148)
WOOD = (148, 96, 52)
DARK_WOOD = (92, 56, 36)
PALE_WOOD = (228, 188, 124)
STONE = (148, 144, 152)
DARK_STONE = (100, 96, 108)
PALE_STONE = (192, 188, 192)
MEDALS = {1: (252, 208, 80), 2: (208, 216, 228), 3: (224, 156, 100)}
KITS = (
    (92, 200, 252), (252, 220, 92), (252, 140, 188), (236, 236, 236), (188, 156, 252), (252, 160, 72),
    (96, 232, 220), (124, 228, 148), (208, 236, 88), (132, 160, 252), (252, 200, 176), (228, 132, 252),
)  # fmt: skip


def shaded(colour: Colour) -> Colour:
    return mix(colour, NIGHT, 0.3)
