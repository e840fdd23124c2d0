"""The picture in words, for its alt text."""

from bot.board.pictures.art import sceneries
from bot.board.pictures.scene import Lane, Scene
from bot.board.text import clip, distinct_names, length, ordinal

MOST_CHARACTERS = 1024


def describe(scene: Scene, *, podium: bool) -> str:
    """The standings, best first. A large field sheds detail, and then the ends of its names."""
    setting = "A podium at" if podium else "The course:"
    opening = f"{setting} {sceneries.BY_KEY[scene.scenery].NAME}."
    lanes = sorted(scene.lanes, key=lambda lane: ((scene.ranked and lane.entry.rank) or 99, -lane.at))
    for most, full in ((40, True), (24, False), (12, False)):
        names = distinct_names({lane.entry.id: lane.entry.name for lane in lanes}, most)
        text = " ".join([opening, *(_line(scene, lane, names[lane.entry.id], full) for lane in lanes)])
        if length(text) <= MOST_CHARACTERS:
            break
    return clip(text, MOST_CHARACTERS)


def _line(scene: Scene, lane: Lane, name: str, full: bool) -> str:
    place = f"{ordinal(lane.entry.rank)} " if scene.ranked and lane.entry.rank else ""
    details = [tag.text for tag in lane.tags] if full or not scene.ranked else []
    return f"{place}{', '.join([name, lane.score, *details])}."
