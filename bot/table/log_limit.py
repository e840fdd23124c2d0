"""A limit on a race's log, far above real use, which never keeps a race from being finished."""

from bot.records.log import Entry
from bot.records.notes import Paused, PlayedOut, Prompted, Resumed
from bot.records.race import NOBODY
from bot.table.draft import Draft
from engine.errors import Refusal

MOST_ENTRIES = 10_000


def require_room(draft: Draft) -> None:
    race = draft.race
    if race.logged > MOST_ENTRIES and not race.over and not all(map(_plays_on, draft.entries)):
        raise Refusal(
            f"This race's log has reached {MOST_ENTRIES:,} entries, so it takes no more changes. "
            "Play it out, or end it with /gm end."
        )


def _plays_on(entry: Entry) -> bool:
    """Whether an entry only moves the race on. The rules limit the number of turns, and so of these."""
    match entry.events:
        case [Resumed() | PlayedOut() | Paused(reason="idle") | Prompted(by_autopilot=True)]:
            return True
    return entry.actor == NOBODY
