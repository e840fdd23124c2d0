"""The picture on the live board."""

from functools import lru_cache
from importlib import import_module

from PIL import Image

from bot.board.pictures.ground import FINISH, START, TRACK_LEFT, ground, ruler
from bot.board.pictures.lanes import draw_lane, lane_height
from bot.board.pictures.lettering import SMALLEST, write
from bot.board.pictures.palette import AMBER, GROUNDS, MIST, NIGHT, PANEL, WHITE, indexed, png, stack
from bot.board.pictures.podium import draw_podium
from bot.board.pictures.scene import MARGIN, WIDTH, Course, KeyLine, Scene, Stretch
from bot.board.pictures.sprites import sign, stamp, tag
from engine import games, queries
from engine.state import RaceState

_KEY_LINE = 32


def draw_track(state: RaceState) -> bytes:
    """A PNG of a race in any phase, with a podium once it is over."""
    scene = scene_of(state)
    bands = track_bands(scene)
    if state.phase == "over" and scene.placed:
        bands.insert(1, draw_podium(scene.entries))
    return png(stack(bands))


def scene_of(state: RaceState, *, whole: bool = False) -> Scene:
    """The public view of a race. Unless `whole`, a long course shows only the part in play."""
    state = queries.public(state)
    scene: Scene = import_module(f"bot.games.{games.rules_of(state).key}.scene").scene(state, whole=whole)
    return scene


def track_bands(scene: Scene) -> list[Image.Image]:
    height = lane_height(len(scene.lanes))
    lanes = [draw_lane(scene.course, lane, height) for lane in scene.lanes] or [_open_lane(scene.course)]
    return [heading(scene.title, scene.stage), ruler(scene.course), *lanes, _key(scene.key)]


@lru_cache(maxsize=32)
def heading(title: str, stage: str) -> Image.Image:
    image = Image.new("RGB", (WIDTH, 56), NIGHT)
    taken = write(image, (WIDTH - MARGIN, 31), stage, 28, AMBER, align="right")
    write(image, (MARGIN, 30), title, 34, room=WIDTH - 3 * MARGIN - taken)
    return indexed(image)


def _open_lane(course: Course) -> Image.Image:
    image = ground(course, lane_height(0)).copy()
    image.paste(PANEL, (0, 2, TRACK_LEFT, image.height))
    write(image, (MARGIN, image.height / 2), "Your name here", 28, MIST)
    write(image, ((START + FINISH) / 2, 24), "Tap Join to enter", 26, align="centre", outlined=True)
    return indexed(image)


@lru_cache(maxsize=32)
def _key(key: tuple[KeyLine, ...]) -> Image.Image:
    """What the legs and signs stand for. Short lines share a row."""
    full = [[line] for line in key if line.detail]
    short = [line for line in key if not line.detail]
    rows = full + [short[n : n + 2] for n in range(0, len(short), 2)]
    image = Image.new("RGB", (WIDTH, 14 + len(rows) * _KEY_LINE), NIGHT)
    for number, row in enumerate(rows):
        middle = 23 + number * _KEY_LINE
        for column, line in enumerate(row):
            left, right = column * WIDTH // 2 + 52, (column + 1) * WIDTH // len(row) - 8
            if isinstance(line.symbol, Stretch):
                leg = tag(str(line.symbol.number), SMALLEST, GROUNDS[line.symbol.ground], WHITE)
                stamp(image, leg, (left - 23, middle))
            elif line.symbol:
                stamp(image, sign(line.symbol, 26), (left - 23, middle - 1))
            room = (right - left) // 3 if line.detail else right - left
            left += write(image, (left, middle), line.text, 24, room=room) + 10
            if line.detail:
                write(image, (left, middle), line.detail, SMALLEST, MIST, room=right - left)
    return indexed(image)
