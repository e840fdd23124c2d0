"""The whole race as an animation: everyone runs each round together, and it ends on the podium."""

import itertools
from collections.abc import Iterator

from msgspec.structs import replace
from PIL import Image

from bot.board.history import History, round_ends, round_of
from bot.board.pictures import gif
from bot.board.pictures.ground import x_of
from bot.board.pictures.palette import indexed, stack
from bot.board.pictures.podium import PODIUM_HEIGHT, draw_result
from bot.board.pictures.scene import WIDTH, Course, Lane, Scene
from bot.board.pictures.sprites import STRIDE
from bot.board.pictures.track import heading, scene_of, track_bands

_MOST_FRAMES = 160
_MOST_PIXELS = 100_000_000  # over all frames, which bounds the time
_FRAMES_A_ROUND = 10
_LEAP = 40  # pixels
# In milliseconds.
_OPENING, _STRIDE, _FINISH, _RESULT = 900, 70, 1500, 5000
_PAUSE, _SHORTEST_PAUSE, _ALL_PAUSES = 700, 350, 9000
# What is tried until one fits: a share of the frames, and how many times smaller the picture is.
_ECONOMIES = ((1, 1), (0.3, 1), (0.2, 2), (0.04, 2), (0, 2), (0, 4), (0, 16))


def draw_replay(history: History, limit_bytes: int) -> bytes:
    """A GIF within the limit. The least that it can shed to is a tiny podium, of about 2 KB."""
    final = scene_of(history[-1].state, whole=True)
    title = heading(final.title, final.stage)
    height = max(sum(band.height for band in track_bands(final)), title.height + PODIUM_HEIGHT)
    # A race called off before anyone had a place ends as it stood.
    bands = [title, draw_result(final.entries, height - title.height)] if final.placed else track_bands(final)
    result = stack(bands, height)
    most = min(_MOST_FRAMES, _MOST_PIXELS // (WIDTH * height))
    for share, shrink in _ECONOMIES:
        scenes = _scenes(history, final, int(most * share))
        frames = ((stack(track_bands(scene), height), shown) for scene, shown in scenes)
        shrunk = (
            (_shrunk(picture, shrink), shown)
            for picture, shown in itertools.chain(frames, [(result, _RESULT)])
        )
        if file := gif.encode(shrunk, limit_bytes):
            return file
    raise ValueError(f"No replay fits in {limit_bytes:,} bytes.")


def _shrunk(picture: Image.Image, times: int) -> Image.Image:
    return picture if times == 1 else indexed(picture.convert("RGB").reduce(times))


def _scenes(history: History, final: Scene, frames: int) -> Iterator[tuple[Scene, int]]:
    """About that many scenes, each with its time on screen. A long race skips rounds."""
    ends = round_ends(history)
    if not frames or not ends:
        return
    kept = min(len(ends), max(1, frames // 3))
    ends = [ends[(n + 1) * len(ends) // kept - 1] for n in range(kept)]
    steps = min(_FRAMES_A_ROUND, frames // kept)
    pause = _ALL_PAUSES // kept
    beats = itertools.count()
    before = _scene_at(history, 0, final, "On your marks")
    yield before, _OPENING
    for end in ends:
        after = _scene_at(history, end, final, f"Round {round_of(history, end)}")
        # With too many rounds to stop and read each one, everyone runs straight on.
        stops = end == ends[-1] or pause >= _SHORTEST_PAUSE
        for step in range(1, steps if stops else steps + 1):
            lanes = zip(before.lanes, after.lanes, itertools.count(next(beats)), strict=False)
            moving = tuple(_between(after.course, old, new, step / steps, beat) for old, new, beat in lanes)
            yield replace(after, lanes=moving), _STRIDE
        if stops:
            yield after, _FINISH if end == ends[-1] else min(pause, _PAUSE)
        before = after


def _scene_at(history: History, index: int, final: Scene, stage: str) -> Scene:
    """With the lanes and key of the final scene, so that nothing jumps when someone joins or leaves."""
    scene = scene_of(history[index].state, whole=True)
    lanes = {lane.entry.id: lane for lane in scene.lanes}
    filled = tuple(lanes.get(lane.entry.id) or _yet_to_join(lane) for lane in final.lanes)
    return replace(scene, stage=stage, lanes=filled, key=final.key)


def _yet_to_join(lane: Lane) -> Lane:
    entry = replace(lane.entry, status="running", rank=None, place=None)
    return Lane(entry=entry, at=0, score="", pose="stand", holder=lane.holder)


def _between(course: Course, old: Lane, new: Lane, share: float, beat: int) -> Lane:
    if old.entry.status != "running" or old.at == new.at:
        return replace(old, came_from=None, move="", pushed=False)
    at = old.at + (new.at - old.at) * share
    cleared = (marker.at for marker in course.markers if old.at <= marker.at < new.at)
    leaping = any(0 <= x_of(course, at) - x_of(course, hurdle) <= _LEAP for hurdle in cleared)
    return replace(
        old,
        at=at,
        came_from=old.at,
        pose="leap" if leaping else STRIDE[beat % len(STRIDE)],
        move="",
        pushed=new.pushed,
        conditions=(),
    )
