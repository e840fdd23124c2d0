"""The recent story of each race: read from its log once, and then kept up as the race is saved."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.records.log import Entry
from bot.records.notes import Undone
from bot.records.race import NOBODY, Race
from bot.records.story import Story, StoryEntry
from bot.runtime.recent import Recent
from bot.store.races import RaceStore
from bot.table.draft import Draft
from engine import queries
from engine.decisions import runner_of
from engine.events import Won
from engine.state import Events, RaceState

ENTRIES_KEPT = 12
# What the race does by itself this soon after a tap, such as an NPC's turn, counts as following from it.
TAP_SECONDS = 10


class _Tap(NamedTuple):
    at: float = 0
    waiting: tuple[str, ...] = ()  # the tapper's runners, while the turn that they chose for is still to come


class _Known(NamedTuple):
    version: int = -1
    tap: _Tap = _Tap()  # the last
    story: Story | None = None  # None until it is read


class Stories:
    def __init__(self, store: RaceStore) -> None:
        self._store = store
        self._known: Recent[_Known] = Recent()

    async def of(self, race: Race) -> Story:
        if race.game.phase == "lobby":
            return ()
        if (story := self._known_of(race).story) is not None:
            return story
        story, latest = await self._read(race), self._known.get(race.id)
        if not latest or latest.version <= race.version:
            self._known.put(race.id, _Known(race.version, self._known_of(race).tap, story))
        return story

    def _known_of(self, race: Race) -> _Known:
        known = self._known.get(race.id)
        if known and known.version == race.version:
            return known
        return _Known(story=() if race.game.phase == "lobby" else None)

    def extend(self, draft: Draft) -> None:
        """Follows a draft that has been saved. A turn is story enough, so that no click reads the log."""
        race, (_, tap, known) = draft.race, self._known_of(draft.before)
        if race.game.phase == "lobby" or (draft.undo_from and draft.public):
            self.forget(race.id)
            return
        earlier = known or ()
        steps = [entry for entry in draft.entries if _told(entry)]
        new = _story(steps, draft.before.game)
        by_person, recent = draft.actor.id != NOBODY, draft.now - tap.at <= TAP_SECONDS
        runners = tuple(race.runners_of(draft.actor.id)) if by_person else tap.waiting * recent
        # A tap's turn may come behind an NPC's, and in a later change if that one waited for its odds.
        own = next((n for n, entry in enumerate(steps, 1) if _is_turn_of(entry, runners)), 0)
        if own or (by_person and new):
            own = own or next((n for n, entry in enumerate(steps, 1) if entry.kind == "turn"), len(steps))
            tap = _Tap(draft.now)
        elif by_person and race.choices != draft.before.choices:
            tap = _Tap(draft.now, runners)
        if own or (new and not recent):
            earlier = tuple(replace(each, own=False) if each.own else each for each in earlier)
        new = tuple(
            replace(each, own=True, tapped_by=runners) if n < own or _is_win(each) else each
            for n, each in enumerate(new)
        )
        whole = (*earlier, *new)
        story = (*(each for each in whole[:-ENTRIES_KEPT] if each.own), *whole[-ENTRIES_KEPT:])
        enough = known is not None or any(entry.kind == "turn" for entry in steps)
        self._known.put(race.id, _Known(race.version, tap, story if enough else None))

    def forget(self, race_id: int) -> None:
        self._known.drop(race_id)

    async def _read(self, race: Race) -> Story:
        """Hidden steps take no place in it, however many there are."""
        most = ENTRIES_KEPT + 1
        while True:
            tail = await self._store.tail(race.id, most)
            entries = [entry for entry in tail if entry.number <= race.logged]
            steps = _standing(entries)
            if len(steps) > ENTRIES_KEPT or len(tail) < most or (entries and not entries[0].game.round):
                break
            most *= 2
        if len(steps) > ENTRIES_KEPT:
            return _story(steps[-ENTRIES_KEPT:], steps[-ENTRIES_KEPT - 1].game)
        lobbies = [entry.game for entry in entries if steps and entry.number < steps[0].number]
        return _story(steps, lobbies[-1]) if lobbies else ()


def _is_turn_of(entry: Entry, runners: Sequence[str]) -> bool:
    return any(runner_of(decision) in runners for decision in entry.choices)


def _is_win(entry: StoryEntry) -> bool:
    """The turns that are played out after it must not crowd it off the board."""
    return any(isinstance(event, Won) for event in entry.events)


def _standing(entries: Sequence[Entry]) -> list[Entry]:
    """Those that players are told of, less the notes on steps that have been undone."""
    kept: list[Entry] = []
    undone = False
    for entry in reversed(entries):
        if _told(entry) and not (undone and entry.kind == "note"):
            kept.append(entry)
            undone = any(isinstance(event, Undone) for event in entry.events)
    return kept[::-1]


def _told(entry: Entry) -> bool:
    return entry.game.phase != "lobby" and bool(_veiled(entry))


def _veiled(entry: Entry) -> Events:
    return tuple(filter(None, (event.veiled() for event in entry.events)))


def _story(steps: Iterable[Entry], before: RaceState) -> Story:
    story: list[StoryEntry] = []
    for entry in steps:
        start = story[-1].after if story else queries.public(before)
        story.append(StoryEntry(_veiled(entry), start, queries.public(entry.game)))
    return tuple(story)
