"""What is made from a race's whole history. These run in a worker."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.board.faults import unless_faulty
from bot.board.history import Moment, with_chances, with_outcome
from bot.board.pictures import Picture, draw_chart, draw_replay, draw_track
from bot.board.pictures.scene import Faces
from bot.board.recap import recap
from bot.records.log import Entry
from engine import games, queries
from engine.events import Started


class Finale(NamedTuple):
    recap: list[str]
    podium: Picture | None
    replay: bytes | None


def history_of(steps: Sequence[Entry], *, odds: bool) -> list[Moment]:
    """The race from its start, given the steps that stand, latest first. Its chances are those logged."""
    history = []
    chances = None
    for entry in steps:
        if entry.events and not any(event.veiled() for event in entry.events):
            continue  # a point or a frame for a hidden step would give it away
        history.append(Moment(entry.game, entry.events, chances if odds else None))
        chances = entry.chances_before
        if Started() in entry.events:
            history.reverse()
            return with_outcome(history) if odds else history
    return []


def chart(steps: Sequence[Entry]) -> bytes:
    return draw_chart(with_chances(history_of(steps, odds=True)))


def finale(
    steps: Sequence[Entry], *, odds: bool, upload_limit: int, faces: Faces | None = None, brief: bool = False
) -> Finale:
    """With an `upload_limit` of 0, it has no pictures. A race for places that nobody won has no recap."""
    history = history_of(steps, odds=odds)
    final = history[-1].state
    has_story = queries.winners(final) or not games.rules_of(final).has_places
    told = list(unless_faulty(lambda: recap(history), ())) if has_story else []
    if not upload_limit:
        return Finale(told, None, None)
    podium = unless_faulty(lambda: draw_track(final, faces), None)
    room = upload_limit - len(podium.png) if podium else upload_limit
    return Finale(told, podium, unless_faulty(lambda: draw_replay(history, room, faces, brief=brief), None))
