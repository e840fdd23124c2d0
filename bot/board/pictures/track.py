"""The picture on the board."""

from bot.board.pictures.art.colours import NIGHT, WHITE
from bot.board.pictures.canvas import Canvas
from bot.board.pictures.course import draw_course, write_note
from bot.board.pictures.lanes import draw_danger, draw_names, draw_runners
from bot.board.pictures.layout import Layout, layout_of
from bot.board.pictures.podium import draw_podium
from bot.board.pictures.scene import Faces, Scene, scene_of
from bot.board.pictures.sprites import tag
from engine.state import RaceState


def draw_track(state: RaceState, faces: Faces | None = None) -> bytes:
    """A PNG of a race in any phase: the course, or the podium once it is over."""
    scene = scene_of(state)
    if state.phase == "over" and scene.has_podium:
        return draw_podium(scene, faces or {}).png()
    layout = layout_of(scene)
    canvas = draw_setting(scene, layout, scene.course.note)
    draw_runners(canvas, scene, layout, faces or {})
    if not scene.lanes:
        invitation = tag("Tap Join to enter", 28, NIGHT, WHITE)
        canvas.stamp(invitation, (layout.start + layout.end - invitation.width) // 2, layout.horizon + 24)
    return canvas.png()


def draw_setting(scene: Scene, layout: Layout, note: str) -> Canvas:
    """Everything but the runners."""
    canvas = draw_course(scene.scenery, scene.course, layout)
    draw_danger(canvas, scene, layout)
    draw_names(canvas, scene, layout)
    if note:
        write_note(canvas, layout, note)
    return canvas
