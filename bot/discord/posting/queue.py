"""One queue per race for everything that is not the answer to a click.

It always shows the latest version, so a burst of changes costs one edit.
"""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass
from typing import Any

import discord

from bot.board import notices
from bot.board.finale import Finale
from bot.board.layout import Extras
from bot.discord.avatars import Avatars
from bot.discord.chat import Chat
from bot.discord.posting.allowance import Allowance
from bot.discord.posting.board import Board
from bot.discord.posting.channel import Channel, is_refusal
from bot.discord.posting.extras import ExtrasMaker
from bot.discord.posting.late_extras import LateExtras
from bot.discord.posting.pings import PingPoster
from bot.records.race import Race
from bot.runtime.recent import Recent
from bot.store.races import RESULT_PAGE, Posted
from bot.table.backend import Backend
from bot.table.service import Change
from bot.table.timers import Timer
from engine import queries
from engine.errors import Refusal

log = logging.getLogger(__name__)

BUSY_PAUSE_SECONDS = 0.25
MOST_FINALES = 200  # in memory and waiting for a worker. Of the rest, only the id waits
RETRY_SECONDS = (1, 10, 30, 60, 300, 900)
UNREAD_RETRY_SECONDS = 10  # for a race that could not even be read, whose failures go uncounted


@dataclass
class _Posting:
    """What is known of one race's channel."""

    board: Board
    pings: PingPoster
    saved: Posted
    finale: tuple[int, Finale | None] | None = None  # made and yet to be shown, with the log's last entry
    failures: int = 0  # passes in a row
    retry: Timer | None = None
    trouble: str = ""
    timed: bool = False  # a deadline was running at the latest pass


class Boards:
    def __init__(self, client: discord.Client, backend: Backend, allowance: Allowance, chat: Chat) -> None:
        self._client = client
        self._table, self._store = backend.table, backend.store
        self._timekeeper, self._clock = backend.timekeeper, backend.clock
        self._workers, self._allowance = backend.workers, allowance
        self._chat = chat
        self.avatars = Avatars(backend.workers)
        self._late_extras = LateExtras(backend.workers, backend.clock, self.refresh)
        self._extras = ExtrasMaker(backend.advisor, backend.workers, self.avatars, self._late_extras)
        self._postings: Recent[_Posting] = Recent()
        self._working: dict[int, asyncio.Task[None]] = {}
        self._finales: dict[int, asyncio.Task[None]] = {}
        self._next_finales: deque[int] = deque()
        self._wanted: set[int] = set()
        self._news: set[int] = set()  # only public news moves a board, or the move would give a secret away
        self._behind: set[int] = set()  # those that `catch_up` has yet to refresh
        self._catching_up: asyncio.Task[None] | None = None
        self._stopped = False

    async def board(self, race: Race) -> Board:
        return (await self._posting(race)).board

    def channel(self, channel_id: int) -> Channel:
        """A way to post and edit in a channel, within the bot's allowance of requests."""
        return Channel(self._client, channel_id, self._clock.now, self._allowance, self._chat)

    async def is_behind(self, race: Race) -> bool:
        """Whether the race's channel lacks its latest board or one of its pings."""
        posting = await self._posting(race)
        return bool(posting.failures or posting.pings.owed(race))

    async def restart_clock(self, race_id: int) -> None:
        """Gives whoever is awaited their whole time again."""
        await self._table.change(race_id, None, lambda draft: draft.set(wait=None))
        self.refresh(race_id)

    def opened(self, race: Race) -> None:
        """Takes note of a race that has just been opened, and so has no board to look up."""
        self._begin_posting(race, Posted())

    def take_trouble(self, race_id: int) -> str:
        """Why the channel could not be reached lately, to tell the next person who turns up."""
        posting = self._postings.get(race_id)
        if posting is None:
            return ""
        trouble, posting.trouble = posting.trouble, ""
        return trouble

    def announce(self, change: Change[Any]) -> None:
        if change.public:
            self._news.add(change.race.id)
        if change.visible:
            self.refresh(change.race.id)

    def redraw(self, race_id: int, message: int) -> None:
        """If this message is the race's board, has it edited even though nothing has changed."""
        posting = self._postings.get(race_id)
        if posting and posting.board.message == message:
            posting.board.force_edit()
        self.refresh(race_id)

    def refresh(self, race_id: int) -> None:
        self._behind.discard(race_id)
        self._wanted.add(race_id)
        if race_id not in self._working and not self._stopped:
            self._working[race_id] = asyncio.create_task(self._work(race_id))

    async def catch_up(self) -> None:
        """Posts what was saved but never announced, as after a crash."""
        behind = await self._store.unannounced()
        if self._catching_up:
            self._catching_up.cancel()
        self._behind = set(behind)
        self._catching_up = asyncio.create_task(self._refresh_in_turn(behind))

    async def _refresh_in_turn(self, race_ids: list[int]) -> None:
        """More slowly while the bot is busy, when clicks are bringing most boards up to date anyway."""
        for race_id in race_ids:
            if race_id in self._behind:
                self.refresh(race_id)
                await self._allowance.leave_room()
                await asyncio.sleep(BUSY_PAUSE_SECONDS * min(self._workers.load(), 1))

    async def stop(self) -> None:
        """A replay that is still to come is made after the next start."""
        self._stopped = True
        self.avatars.stop()
        self._late_extras.stop()
        for task in filter(None, (self._catching_up, *self._finales.values())):
            task.cancel()
        await asyncio.gather(*self._working.values(), return_exceptions=True)

    async def _posting(self, race: Race) -> _Posting:
        if posting := self._postings.get(race.id):
            return posting
        return self._begin_posting(race, await self._store.posted(race.id))

    def _begin_posting(self, race: Race, posted: Posted) -> _Posting:
        board = Board(self.channel(race.channel_id), posted)
        made = _Posting(board, PingPoster(self._table, board), posted)
        return self._postings.get(race.id) or self._postings.put(race.id, made)

    async def _work(self, race_id: int) -> None:
        """A pass that fails takes with it none of the changes that came meanwhile."""
        try:
            while race_id in self._wanted:
                # A race's first board waits for nothing, as nobody can see the race without it.
                if (posting := self._postings.get(race_id)) and posting.board.message:
                    await self._timekeeper.caught_up(race_id)
                self._wanted.discard(race_id)
                try:
                    await self._bring_up_to_date(race_id)
                except Refusal:  # the race has been deleted
                    self._news.discard(race_id)
                except Exception as error:
                    self._failed(race_id, error)
        finally:
            self._wanted.discard(race_id)
            del self._working[race_id]

    async def _bring_up_to_date(self, race_id: int) -> None:
        race = await self._table.race(race_id)
        posting = await self._posting(race)
        board, posting.timed = posting.board, bool(race.wait)
        anew = not board.is_for(race)
        if not anew and board.message and race_id in self._news:
            anew = await board.channel.buries(board.message)
        if anew and race.over and board.message and await self._store.superseded(race):
            anew = False  # a new message would bury the next race's board
        outlook, picture = await self._extras.odds_and_picture(race, board, anew=anew)
        if (latest := await self._table.race(race_id) if race_id in self._wanted else race) != race:
            if queries.public(latest.game) != queries.public(race.game):
                if not anew:
                    return  # these are for an older version, and the next pass has the newer one
                outlook = picture = None
            race = latest
        self._news.discard(race_id)
        if posting.pings.owed(race):
            board.force_edit()  # finds out whether the board has been deleted
        if anew or board.finale_of != race.logged:
            await board.show(race, Extras(outlook, story=await self._table.story(race)), picture, anew=anew)
        # A result counts as posted only once it has its replay, so that a restart does not lose that.
        await self._remember(race, posting, race.page)
        await posting.pings.update(race)
        cut_off, posting.failures = posting.failures > 1, 0  # one failure is mended within a second
        if cut_off and race.wait:
            await self.restart_clock(race_id)
        if race.over and race_id not in self._wanted:
            await self._finish(race, posting)

    async def _finish(self, race: Race, posting: _Posting) -> None:
        worth_replay = queries.winners(race.game) or not race.game.ended_early
        if worth_replay and posting.board.finale_of != race.logged:
            if not (posting.finale and posting.finale[0] == race.logged):
                self._begin_finale(race, posting)
                return
            if made := posting.finale[1]:
                await posting.board.show_finale(race, await self._table.story(race), made)
        await self._remember(race, posting, RESULT_PAGE)
        if race.id not in self._wanted:
            self._postings.drop(race.id)
            self._table.evict(race.id)

    def _begin_finale(self, race: Race, posting: _Posting) -> None:
        if race.id in self._finales:
            return
        if len(self._finales) < MOST_FINALES:
            self._finales[race.id] = asyncio.create_task(self._make_finale(race, posting))
        else:
            self._next_finales.append(race.id)
            self._table.evict(race.id)

    async def _make_finale(self, race: Race, posting: _Posting) -> None:
        """Apart from the race's queue, as it may wait long for a worker."""
        made = None
        try:
            steps = await self._store.steps(race.id)
            made = await self._extras.finale(race, steps, posting.board.channel.upload_limit)
        except Exception:
            log.exception("Race %s: its result goes without a replay", race.id)
        finally:
            del self._finales[race.id]
        posting.finale = race.logged, made
        self.refresh(race.id)
        for _ in range(min(len(self._next_finales), MOST_FINALES - len(self._finales))):
            self.refresh(self._next_finales.popleft())

    async def _remember(self, race: Race, posting: _Posting, page: int) -> None:
        posted = Posted(posting.board.message, page)
        if posted != posting.saved:
            await self._store.mark_posted(race.id, posted)
            posting.saved = posted

    def _failed(self, race_id: int, error: Exception) -> None:
        """Logs why a pass failed, and sets when to try again."""
        posting = self._postings.get(race_id)
        failures = posting.failures if posting else 0
        if isinstance(error, discord.HTTPException) and is_refusal(error):
            if not failures:
                log.warning("Race %s: Discord refused its board: %s", race_id, error)
            if posting:
                posting.trouble = notices.trouble(error.code)
                if not posting.timed:
                    return  # nothing happens until someone's next tap, which brings another pass
        # discord.py retries the other server errors by itself, but not a 503.
        elif isinstance(error, discord.HTTPException) and error.status >= 500 and not failures:
            log.warning("Race %s: Discord failed to take its board, so it is sent again: %s", race_id, error)
        else:
            log.error("Race %s: its board could not be posted", race_id, exc_info=error)
        delay = RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)] if posting else UNREAD_RETRY_SECONDS
        retry = self._clock.call_later(delay, lambda: self.refresh(race_id))
        if posting:
            if posting.retry:  # or each change meanwhile would start its own series of tries
                posting.retry.cancel()
            posting.failures, posting.retry = failures + 1, retry
