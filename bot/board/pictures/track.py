"""The picture on the live board."""

from functools import lru_cache

from PIL import Image

from bot.board.pictures import footrace
from bot.board.pictures.ground import FINISH, START, TRACK_LEFT, ground, ruler
from bot.board.pictures.lanes import draw_lane, lane_height
from bot.board.pictures.lettering import SMALLEST, write
from bot.board.pictures.palette import AMBER, MIST, NIGHT, PANEL, indexed, png, stack
from bot.board.pictures.podium import draw_podium
from bot.board.pictures.scene import MARGIN, WIDTH, Course, Scene
from bot.board.pictures.sprites import Sign, sign, stamp
from engine import games

_KEY_LINE = 32
_MOST_IN_KEY = 6


def draw_track(state: games.State) -> bytes:
    """A PNG of a race in any phase, with a podium once it is over."""
    scene = scene_of(state)
    bands = track_bands(scene)
    entries = [lane.entry for lane in scene.lanes]
    if state.phase == "over" and any(entry.place for entry in entries):
        bands.insert(1, draw_podium(entries))
    return png(stack(bands))


def scene_of(state: games.State) -> Scene:
    return footrace.scene(games.public(state))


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
def _key(key: tuple[tuple[Sign, str], ...]) -> Image.Image:
    """What the signs on the course stand for, in two columns."""
    if len(key) > _MOST_IN_KEY:
        kept = _MOST_IN_KEY - 1
        key = (*key[:kept], (key[kept][0], f"and {len(key) - kept} more"))
    image = Image.new("RGB", (WIDTH, 14 + (len(key) + 1) // 2 * _KEY_LINE), NIGHT)
    room = (WIDTH if len(key) == 1 else WIDTH // 2) - 2 * MARGIN - 24
    for number, (kind, text) in enumerate(key):
        left, middle = MARGIN + number % 2 * WIDTH // 2, 24 + number // 2 * _KEY_LINE
        stamp(image, sign(kind, 26), (left + 12, middle - 1))
        write(image, (left + 32, middle), text, SMALLEST + 2, room=room)
    return indexed(image)
