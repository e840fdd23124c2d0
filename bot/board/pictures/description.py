"""The picture in words, for its alt text."""

from bot.board.pictures.art import sceneries
from bot.board.pictures.scene import Lane, Scene
from bot.board.text import clip, distinct_names, length, ordinal

MOST_CHARACTERS = 1024


def describe(scene: Scene, *, podium: bool) -> str:
    """The standings, best first, and the obstacles. A large field sheds detail, then the ends of names."""
    setting = "A podium at" if podium else "The course:"
    opening = f"{setting} {sceneries.BY_KEY[scene.scenery].NAME}."
    lanes = sorted(scene.lanes, key=lambda lane: ((scene.ranked and lane.entry.rank) or 99, -lane.at))
    for most, full in ((40, True), (24, False), (12, False)):
        names = distinct_names({lane.entry.id: lane.entry.name for lane in lanes}, most)
        lines = [opening, *(_line(scene, lane, names[lane.entry.id], full) for lane in lanes)]
        text = " ".join([*lines, *(_obstacles(scene) if full and not podium else ())])
        if length(text) <= MOST_CHARACTERS:
            break
    return clip(text, MOST_CHARACTERS)


def _line(scene: Scene, lane: Lane, name: str, full: bool) -> str:
    place = f"{ordinal(lane.entry.rank)} " if scene.ranked and lane.entry.rank else ""
    details = [lane.score, *(tag.text for tag in lane.tags if full or not scene.ranked)]
    if full:
        details.insert(0, lane.mount_name and f"riding {lane.mount_name}")
        details.append(lane.move.text if lane.move and lane.move.sign else "")
        details.append(f"{lane.in_hand.text} in hand" if lane.in_hand else "")
    return f"{place}{', '.join([name, *filter(None, details)])}."


def _obstacles(scene: Scene) -> list[str]:
    return [f"{marker.name or 'Hurdle'} at {marker.where}." for marker in scene.course.markers]
