"""The recent part of a race's log, as players may know it."""

from msgspec import Struct

from engine.state import Events, RaceState


class StoryEntry(Struct, frozen=True):
    events: Events  # veiled
    before: RaceState  # public, like `after`
    after: RaceState
    own: bool = False  # it is the result of the latest tap, or the winning turn that has come since
    tapped_by: tuple[str, ...] = ()  # the runners of whoever made that tap
    latest: RaceState | None = None  # the race as it stands beside the entry's lines, on a board


Story = tuple[StoryEntry, ...]  # oldest first
