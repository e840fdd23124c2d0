"""The picture on the board."""

from typing import NamedTuple

from bot.board.pictures.art.colours import NIGHT, WHITE
from bot.board.pictures.canvas import Canvas
from bot.board.pictures.course import draw_course, write_note
from bot.board.pictures.description import describe
from bot.board.pictures.lanes import draw_names, draw_runners
from bot.board.pictures.layout import Layout, layout_of
from bot.board.pictures.podium import draw_podium
from bot.board.pictures.scene import WIDTH, Faces, Scene, scene_of
from bot.board.pictures.sprites import tag
from engine.state import RaceState


class Picture(NamedTuple):
    png: bytes
    description: str  # its alt text


def draw_track(state: RaceState, faces: Faces | None = None) -> Picture:
    """A race in any phase: the course, or the podium once it is over."""
    scene = scene_of(state)
    podium = state.phase == "over" and scene.has_podium
    if podium:
        canvas = draw_podium(scene, faces or {})
    else:
        canvas = draw_field(scene, layout_of(scene), scene.course.note, faces or {})
    if state.phase == "lobby" and not scene.lanes:
        invitation = tag("Tap Join to enter", 28, NIGHT, WHITE)
        canvas.stamp(invitation, (WIDTH - invitation.width) // 2, layout_of(scene).horizon + 24)
    return Picture(canvas.png(), describe(scene, podium=podium))


def draw_field(scene: Scene, layout: Layout, note: str, faces: Faces) -> Canvas:
    canvas = draw_course(scene.scenery, scene.course, layout)
    if note:
        write_note(canvas, layout, note)
    draw_names(canvas, scene, layout)
    draw_runners(canvas, scene, layout, faces)
    return canvas
