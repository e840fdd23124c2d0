"""The one way to change a race: under its lock, checked, carried as far as it will go, and saved."""

import inspect
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, cast

from bot.records.notes import Opened
from bot.records.race import Actor, Options, Race
from bot.records.story import Story
from bot.runtime.recent import Recent
from bot.runtime.settings import Settings
from bot.store.races import Conflict, RaceStore
from bot.table import bets, coaching, fitting, hosting, log_limit, pace, pings, removals
from bot.table.advisor import Advisor
from bot.table.draft import Draft
from bot.table.locks import Locks
from bot.table.stories import Stories
from bot.table.timers import Clock
from bot.table.undo import new_seed
from engine import queries
from engine.errors import Refusal
from engine.state import RaceState

T = TypeVar("T")
log = logging.getLogger(__name__)

REQUESTS_REMEMBERED = 16
ABANDONED_AFTER_DAYS = 14
NO_SUCH_RACE = "That race is no longer here. /race help shows how to start one."
CHANNEL_TAKEN = (
    "This channel already has a race. /race board shows it, and its GM or a moderator can /gm end it. "
    "Or start yours in a thread."
)


class Repeated(Refusal):
    """A request that was delivered twice, and has counted once."""


class Overtaken(Refusal):
    """Another process kept saving the race first."""


class Change(NamedTuple, Generic[T]):
    """A saved change, and what the function that made it returned."""

    race: Race
    public: bool  # players can tell that something happened
    visible: bool  # the board or the pings differ, if only in who is awaited
    result: T


class Table:
    def __init__(
        self, store: RaceStore, advisor: Advisor, locks: Locks, clock: Clock, settings: Settings
    ) -> None:
        # Hears of the changes that nobody asked for. Whoever asks for one announces it.
        self.on_change: Callable[[Change[Any]], None] = lambda change: None
        self.on_wake_time: Callable[[int, float], None] = lambda race_id, wake_at: None
        self.on_over: Callable[[Race], None] = lambda race: None  # a race has ended, or is reopened
        # Raises a Refusal if a race's cup forbids a change.
        self.check_with_cup: Callable[[Draft], Awaitable[None]] | None = None
        self._store = store
        self._advisor = advisor
        self._locks = locks
        self._clock = clock
        self._settings = settings
        self._stories = Stories(store)
        self._races: Recent[Race] = Recent()
        self._present: Recent[set[int]] = Recent()

    async def race(self, race_id: int, actor: Actor | None = None) -> Race:
        """The race as last saved. Looking counts as being at the table."""
        race = self._races.get(race_id)
        if race is None:
            async with self._locks.race(race_id):
                race = await self._load(race_id)
        if actor:
            self._note_present(race, actor)
        return race

    async def story(self, race: Race) -> Story:
        return await self._stories.of(race)

    async def fitted(self, race: Race, *, urgent: bool = True) -> Race:
        """The race once its lobby fits its field. That is `urgent` if the answer to a tap waits for it."""
        while race.unfitted:
            found = await self._advisor.fit(race, urgent=urgent)
            fit = partial(fitting.apply, lobby=queries.public(race.game), fit=found)
            change = await self.change(race.id, None, fit)
            self.on_change(change)
            race = change.race
        return race

    async def race_in(self, channel_id: int, actor: Actor) -> Race:
        race_id = await self._store.latest_in_channel(actor.guild_id, channel_id)
        if race_id is None:
            raise Refusal("There is no race in this channel. /race help shows how to start one.")
        return await self.race(race_id, actor)

    async def create(
        self,
        actor: Actor,
        channel_id: int,
        game: RaceState,
        options: Options,
        seats: Mapping[str, int] | None = None,
        prepare: Callable[[Draft], None] | None = None,
    ) -> Race:
        """Opens a lobby, with the actor as its GM and the request's id. `prepare` changes it first."""
        bets.require_possible(game, options)
        seats = seats or {}
        unclaimed = (key for key, each in queries.members(game).items() if not (each.npc or key in seats))
        now = self._clock.now()
        race = Race(
            id=actor.request,
            guild_id=actor.guild_id,
            channel_id=channel_id,
            game=game,
            seeds=(new_seed(),),
            options=options,
            gm=actor.id,
            seats=seats,
            from_file=tuple(unclaimed),
            active_at=now,
            unfitted=bool(queries.standings(game)),
        )
        draft = Draft(race, actor, now)
        if prepare:
            prepare(draft)
        for user in (actor.id, draft.race.gm, *draft.race.cohosts, *seats.values()):
            draft.admit(user, insider=True)
        draft.note(Opened(), undoable=True)
        fitting.note_change(draft)
        async with self._locks.server(actor.guild_id):
            await self._make_room(race)
            try:
                await self._store.create(draft.race, draft.entries)
            except Conflict:
                raise Refusal(CHANNEL_TAKEN) from None
        log.info("Race %s opened in server %s", race.id, race.guild_id)
        self._expect(draft.race)
        return self._races.put(race.id, draft.race)

    async def change(
        self,
        race_id: int,
        actor: Actor | None,
        edit: Callable[[Draft], Awaitable[T]] | Callable[[Draft], T],
    ) -> Change[T]:
        """Runs `edit` on a draft and saves the outcome. If it raises, nothing has changed."""
        conflicts = 0
        while True:
            try:
                async with self._locks.race(race_id):
                    return await self._change(race_id, actor, edit)
            except fitting.FitNeeded:
                await self.fitted(await self.race(race_id))
            except Conflict:  # another process has had the race, so ours was out of date
                if conflicts:
                    raise Overtaken(
                        "Something else changed this race or channel just then. Try again."
                    ) from None
                conflicts += 1

    def rewritten(self, race: Race) -> None:
        """Takes up a live race that has been saved by other means than `change`."""
        self._expect(race)
        self.on_change(Change(race, True, True, None))

    def evict(self, race_id: int) -> None:
        """Drops all that is held of a race in memory."""
        self._races.drop(race_id)
        self._present.drop(race_id)
        self._stories.forget(race_id)
        self._advisor.forget(race_id)

    async def _change(
        self,
        race_id: int,
        actor: Actor | None,
        edit: Callable[[Draft], Awaitable[T]] | Callable[[Draft], T],
    ) -> Change[T]:
        race = await self._load(race_id)
        draft = Draft(race, actor, self._clock.now(), self._chances(race))
        if actor:
            self._note_present(race, actor)
            if actor.request in race.requests:
                raise Repeated("That has already been counted.")
            draft.set(requests=(*race.requests[1 - REQUESTS_REMEMBERED :], actor.request))
            draft.admit(actor.id)
        present = set(self._present.get(race_id) or ())
        pace.note_presence(draft, present)
        result = edit(draft)
        if inspect.isawaitable(result):
            result = await result
        removals.update(draft)
        if actor and self.check_with_cup:
            await self.check_with_cup(draft)
        pace.advance(draft, self._advisor.best, self._settings.round_seconds)
        log_limit.require_room(draft)
        fitting.note_change(draft, busy=self._advisor.busy(race))
        coaching.drop_stale_requests(draft)
        pings.update(draft)
        bets.settle(draft)
        if draft.race != race:
            await self._save(draft)
            self._stories.extend(draft)
        (self._present.get(race_id) or set()).difference_update(present)
        self._expect(draft.race)
        return Change(draft.race, draft.public, draft.visible, cast(T, result))

    def _expect(self, race: Race) -> None:
        if race.wake_at is not None:
            self.on_wake_time(race.id, race.wake_at)

    async def _save(self, draft: Draft) -> None:
        draft.set(version=draft.before.version + 1)
        race = draft.race
        try:
            await self._store.save(draft.before, race, draft.entries, draft.undo_from)
        except BaseException:
            self._races.drop(race.id)  # only the store knows whether that was saved
            raise
        if race.over and not draft.before.over:
            log.info("Race %s ended in round %s", race.id, race.game.round)
            self._present.drop(race.id)
            self._advisor.forget(race.id)
        self._races.put(race.id, race)  # one that is over is evicted once its result has been posted
        if race.over != draft.before.over:
            self.on_over(race)

    async def _load(self, race_id: int) -> Race:
        race = self._races.get(race_id) or await self._store.load(race_id)
        if race is None:
            raise Refusal(NO_SUCH_RACE)
        return race if race.over else self._races.put(race_id, race)

    def _note_present(self, race: Race, actor: Actor) -> None:
        if actor.guild_id != race.guild_id:
            raise Refusal(NO_SUCH_RACE)
        if not race.over:
            (self._present.get(race.id) or self._present.put(race.id, set())).add(actor.id)

    def _chances(self, race: Race) -> dict[str, float] | None:
        known = self._advisor.known(race) if race.options.odds else None
        return (
            {entrant: round(c.first, 4) for entrant, c in known.forecast.chances.items()} if known else None
        )

    async def _make_room(self, race: Race) -> None:
        """Ends any abandoned race that is in the way of a new one."""
        live = await self._store.live_in_guild(race.guild_id)
        if any(other.id == race.id for other in live):
            raise Repeated("That race has already been opened.")
        limit = self._settings.races_per_server
        rivals = [other for other in live if other.channel_id == race.channel_id]
        if not rivals and len(live) < limit:
            return
        oldest = min(rivals or live, key=lambda other: other.active_at)
        if race.active_at - oldest.active_at < ABANDONED_AFTER_DAYS * 24 * 60 * 60:
            crowded = (
                f"This server already has {limit} races going, which is the limit. End one with /gm end."
            )
            raise Refusal(CHANNEL_TAKEN if rivals else crowded)
        self.on_change(await self.change(oldest.id, None, hosting.abandon))
