"""The whole race as an animation: everyone runs each round together, and it ends on the podium."""

import io
import itertools
from collections.abc import Iterator

from msgspec.structs import replace
from PIL import Image

from bot.board.history import History, round_ends, round_of
from bot.board.pictures.art.poses import STRIDE, Pose
from bot.board.pictures.canvas import Canvas
from bot.board.pictures.layout import Layout, layout_of
from bot.board.pictures.podium import draw_podium
from bot.board.pictures.scene import WIDTH, Course, Faces, Lane, Scene, Tag, scene_of
from bot.board.pictures.track import draw_field
from engine import queries
from engine.events import Ruled, Stunted

# A frame costs in proportion to the ground that the field is spread over, so frames are few.
_USUAL_FRAMES, _MOST_FRAMES = 24, 120
_FEWEST_A_ROUND, _FOR_NEWS, _MOST_A_ROUND = 2, 4, 10
_MOST_PIXELS = 25_000_000  # over all frames, which bounds the time and the memory
# In milliseconds.
_OPENING, _STRIDE, _FINISH, _RESULT = 900, 110, 1500, 5000
_PAUSE, _NEWS, _SHORTEST_PAUSE, _ALL_PAUSES = 600, 1100, 350, 7000
# What is tried until one fits: a share of the frames, and how many times smaller the picture is.
_ECONOMIES = ((1, 1), (0.1, 1), (0.1, 2), (0, 2), (0, 4), (0, 16))

_SPECIAL_POSES: dict[str, Pose] = {"burst": "push", "blink": "stand", "shortcut": "leap"}

_Frame = tuple[Canvas, int]  # with its time on screen
_Captioned = tuple[Scene, str, int]


def draw_replay(
    history: History, limit_bytes: int, faces: Faces | None = None, *, brief: bool = False
) -> bytes:
    """A GIF within the limit. The least that it can shed to is a tiny last frame, of about 2 KB.

    A `brief` one has a frame a round, and takes about half the time.
    """
    final = scene_of(history[-1].state, whole=True)
    layout = layout_of(final)
    most = min(_MOST_FRAMES, _MOST_PIXELS // (WIDTH * layout.height))
    for share, shrink in _ECONOMIES:
        frames = _frames(
            _scenes(history, final, layout, int(most * share), brief), final, layout, faces or {}
        )
        file = _gif((Canvas(c.pixels[::shrink, ::shrink], c.palette), shown) for c, shown in frames)
        if len(file) <= limit_bytes:
            return file
    raise ValueError(f"No replay fits in {limit_bytes:,} bytes.")


def _gif(frames: Iterator[_Frame]) -> bytes:
    def images() -> Iterator[Image.Image]:
        for canvas, milliseconds in frames:
            image = canvas.image()
            image.info["duration"] = milliseconds
            yield image

    file, drawn = io.BytesIO(), images()
    # Optimising makes the file a quarter smaller, and takes five times as long.
    next(drawn).save(file, "GIF", save_all=True, append_images=drawn, loop=0, optimize=False)
    return file.getvalue()


def _frames(scenes: Iterator[_Captioned], final: Scene, layout: Layout, faces: Faces) -> Iterator[_Frame]:
    ending = [] if final.has_podium else [(final, "The end", _RESULT)]
    for scene, note, shown in itertools.chain(scenes, ending):
        yield draw_field(scene, layout, note, faces), shown
    if final.has_podium:
        yield draw_podium(final, faces, layout.height), _RESULT


def _scenes(history: History, final: Scene, layout: Layout, most: int, brief: bool) -> Iterator[_Captioned]:
    """At most about that many. A long race skips rounds."""
    ends = round_ends(history)
    if not most or not ends:
        return
    kept = min(len(ends), max(1, most // _FEWEST_A_ROUND))
    ends = [ends[(n + 1) * len(ends) // kept - 1] for n in range(kept)]
    usual = round(min(most, _USUAL_FRAMES) / kept)
    steps = 1 if brief else max(_FEWEST_A_ROUND, min(_MOST_A_ROUND, usual))
    pause = _ALL_PAUSES // kept
    beats = itertools.count()
    before = _scene_at(history, 0, final)
    yield before, "Ready", _OPENING
    for start, end in itertools.pairwise([0, *ends]):
        after, note = _scene_at(history, end, final), f"Round {round_of(history, end)}"
        # With too many rounds to stop and read each one, everyone runs straight on.
        stops = end == ends[-1] or pause >= _SHORTEST_PAUSE
        told = _with_asides(after, history[start + 1 : end + 1])
        has_news = told != after or any(lane.move and lane.move.sign for lane in after.lanes)
        own_steps = max(steps, min(_FOR_NEWS, most // kept)) if has_news and stops and not brief else steps
        for step in range(1, own_steps if stops else own_steps + 1):
            yield _between(before, after, layout, step / own_steps, next(beats)), note, _STRIDE
        if stops:
            yield told, note, _FINISH if end == ends[-1] else _NEWS if has_news else min(pause, _PAUSE)
        before = after


def _scene_at(history: History, index: int, final: Scene) -> Scene:
    """With the scenery, lanes and figures of the final scene, so that nothing jumps."""
    scene = scene_of(history[index].state, whole=True)
    lanes = {lane.entry.id: lane for lane in scene.lanes}
    filled = tuple(lanes.get(lane.entry.id) or _yet_to_join(lane) for lane in final.lanes)
    dressed = (
        replace(lane, figure=last.figure, mount=last.mount)
        for lane, last in zip(filled, final.lanes, strict=True)
    )
    return replace(scene, scenery=final.scenery, lanes=tuple(dressed))


def _yet_to_join(lane: Lane) -> Lane:
    entry = replace(lane.entry, status="running", rank=None, place=None)
    return replace(lane, entry=entry, at=0, pose="stand", came_from=None, move=None, tags=(), blocked=False)


def _with_asides(scene: Scene, moments: History) -> Scene:
    """Tags whoever tried a stunt or had a ruling, as that may have moved them unlike any turn."""
    asides: dict[str | None, tuple[Tag]] = {}
    for moment in moments:
        for event in moment.events:
            if isinstance(event, Stunted):
                tag = Tag("stunt", "good") if event.check.passed else Tag("failed stunt", "bad")
                runners: tuple[str, ...] = (event.check.runner,)
            elif isinstance(event, Ruled):
                tag, runners = Tag("GM's ruling"), event.runners
            else:
                continue
            members = queries.members(moment.state)
            asides |= {members[each].entrant if each in members else each: (tag,) for each in runners}
    lanes = (replace(lane, tags=(*lane.tags, *asides.get(lane.entry.id, ()))) for lane in scene.lanes)
    return replace(scene, lanes=tuple(lanes))


def _between(old: Scene, new: Scene, layout: Layout, share: float, beat: int) -> Scene:
    pairs = enumerate(zip(old.lanes, new.lanes, strict=True), beat)
    lanes = tuple(_striding(new.course, layout, was, now, share, own_beat) for own_beat, (was, now) in pairs)
    if old.danger is None or new.danger is None:
        return replace(new, lanes=lanes, danger=old.danger)
    return replace(new, lanes=lanes, danger=old.danger + (new.danger - old.danger) * share)


def _striding(course: Course, layout: Layout, old: Lane, new: Lane, share: float, beat: int) -> Lane:
    """A lane part of the way through a round."""
    if old.at == new.at:
        return replace(old, came_from=None, move=None)
    sign = new.move.sign if new.move and new.at > old.at else ""
    at = old.at + (new.at - old.at) * (share >= 0.5 if sign == "blink" else share)
    x = layout.x_of(course, at)
    cleared = (marker.at for marker in course.markers if old.at <= marker.at < new.at)
    leaping = any(0 <= x - layout.x_of(course, hurdle) <= layout.figure * 0.8 for hurdle in cleared)
    pose = "leap" if leaping else STRIDE[beat % len(STRIDE)]
    return replace(
        old,
        at=at,
        came_from=old.at if sign else None,
        pose="fallen" if new.at < old.at else _SPECIAL_POSES.get(sign, pose),
        move=Tag("", sign=sign) if sign else None,  # words could not be read on the move
        tags=(),
        in_hand=new.in_hand,
        blocked=False,
    )
