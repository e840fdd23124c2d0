"""The English for the keys of obstacles and tracks. It is never stored, so it can be reworded."""

from collections.abc import Mapping

from engine.input.words import fold

OPEN_TRACK, RIBBON_SEARCH = "open-track", "ribbon-search"
OBSTACLE_LABELS = {
    "broken-ground": "Broken ground",
    "passing-opponents": "Passing opponents",
    "slippery": "Slippery",
    "archery-practice": "Archery practice",
    "intense-heat": "Intense heat",
    "high-altitude": "High altitude",
    OPEN_TRACK: "Open track",
    RIBBON_SEARCH: "Ribbon search",
}
TRACK_LABELS = {
    "tilting-yard": "Tilting-yard ring",
    "woodland": "Woodland paths",
    "swim": "Quipper swim",
    "vines": "Jungle vines",
    "discs": "Floating discs by broom",
    "ley-lines": "Ley lines",
    "stone-wheel": "Stone wheel and zipline",
    "lava": "Lava leaps",
}


def key_of(typed: str, labels: Mapping[str, str]) -> str:
    """The key of the label that someone typed, or "" for words of their own."""
    return next((key for key, label in labels.items() if fold(label) == fold(typed)), "")
