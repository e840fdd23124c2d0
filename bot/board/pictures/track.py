"""The picture on the board."""

from typing import NamedTuple

from bot.board.pictures.art.colours import NIGHT, WHITE
from bot.board.pictures.canvas import Canvas
from bot.board.pictures.course import draw_course, write_note
from bot.board.pictures.description import describe
from bot.board.pictures.lanes import draw_names, draw_runners
from bot.board.pictures.layout import Layout, layout_of
from bot.board.pictures.podium import draw_podium
from bot.board.pictures.scene import Faces, Scene, scene_of
from bot.board.pictures.sprites import tag
from engine.state import RaceState


class Picture(NamedTuple):
    png: bytes
    description: str  # its alt text


def draw_track(state: RaceState, faces: Faces | None = None) -> Picture:
    """A race in any phase: the course, or the podium once it is over."""
    scene = scene_of(state)
    podium = state.phase == "over" and scene.has_podium
    canvas = (draw_podium if podium else _draw_field)(scene, faces or {})
    return Picture(canvas.png(), describe(scene, podium=podium))


def _draw_field(scene: Scene, faces: Faces) -> Canvas:
    layout = layout_of(scene)
    canvas = draw_setting(scene, layout)
    if scene.course.note:
        write_note(canvas, layout, scene.course.note)
    draw_runners(canvas, scene, layout, faces)
    if not scene.lanes:
        invitation = tag("Tap Join to enter", 28, NIGHT, WHITE)
        canvas.stamp(invitation, (layout.start + layout.end - invitation.width) // 2, layout.horizon + 24)
    return canvas


def draw_setting(scene: Scene, layout: Layout) -> Canvas:
    """The course and the names."""
    canvas = draw_course(scene.scenery, scene.course, layout)
    draw_names(canvas, scene, layout)
    return canvas
