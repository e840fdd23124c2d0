"""What a board gets after its answer: odds and a picture. One trip to a worker makes both."""

from collections.abc import Callable
from traceback import format_exc
from typing import NamedTuple, TypeVar

from bot.board.pictures import Picture, draw_track
from bot.board.pictures.scene import Faces
from engine.odds import lobby
from engine.odds.forecasts import CourseCheck
from engine.state import RaceState

T = TypeVar("T")


class Made(NamedTuple):
    outlook: CourseCheck | None = None
    picture: Picture | None = None
    faults: tuple[str, ...] = ()  # the tracebacks of whichever could not be made


def odds_and_picture(state: RaceState, faces: Faces, *, odds: bool, picture: bool) -> Made:
    faults: list[str] = []

    def unless_faulty(make: Callable[[], T]) -> T | None:
        try:
            return make()
        except Exception:
            faults.append(format_exc())
            return None

    outlook = unless_faulty(lambda: lobby.outlook(state)) if odds else None
    drawn = unless_faulty(lambda: draw_track(state, faces)) if picture else None
    return Made(outlook, drawn, tuple(faults))
