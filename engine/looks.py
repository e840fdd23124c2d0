"""How a race looks in its picture. None of this affects a roll."""

from msgspec.structs import replace

from engine.actions import COURSE, Action
from engine.events import Adjusted
from engine.input.words import known_word
from engine.state import Events, S

SCENERIES = ("track", "green", "forest", "rooftops", "cavern")
FIGURES = ("runner", "rider", "beast", "boulder")


class SetLook(Action, frozen=True):
    target: str  # COURSE for the scenery, or the id of whoever gets a figure
    look: str


def set_look(state: S, action: SetLook) -> tuple[S, Events]:
    if action.target == COURSE:
        scenery = known_word("scenery", action.look, SCENERIES)
        return replace(state, scenery=scenery), (Adjusted(COURSE, "scenery", state.scenery, scenery),)
    old, figure = state.figures.get(action.target, FIGURES[0]), known_word("figure", action.look, FIGURES)
    after = replace(state, figures={**state.figures, action.target: figure})
    return after, (Adjusted(action.target, "figure", old, figure),)
