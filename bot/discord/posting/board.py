"""One race's live board: which message it is, and what that message shows."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager

import discord

from bot.board import layout
from bot.board.components import Component
from bot.board.finale import Finale
from bot.board.layout import REPLAY_FILE, TRACK_FILE, Extras
from bot.discord.payloads import Files
from bot.discord.posting.channel import (
    ARCHIVED_THREAD,
    INVALID_FORM,
    MISSING_PERMISSIONS,
    UNKNOWN_MESSAGE,
    Channel,
)
from bot.records.race import Race
from bot.store.races import RESULT_PAGE, Posted
from engine import queries
from engine.odds.forecasts import CourseCheck
from engine.state import RaceState

log = logging.getLogger(__name__)

Edit = Callable[[Sequence[Component], Files | None], Awaitable[None]]


class Board:
    def __init__(self, channel: Channel, posted: Posted) -> None:
        self.channel = channel
        self.message, self.page = posted
        self.pictured: RaceState | None = None  # the public state in the message's picture
        self._shown: list[Component] | None = None  # None when that is uncertain
        self._sending = 0
        self._sent = 0

    def doubt(self) -> None:
        """Has the next `show` edit the message even if nothing seems to have changed."""
        self._shown = None

    def is_for(self, race: Race) -> bool:
        return self.page == race.page or (race.over and self.page == RESULT_PAGE)

    def stay_put(self, race: Race) -> None:
        """Has the message carry on as the board, although the race has turned a page."""
        self.page = race.page

    async def answer(
        self, race: Race, outlook: CourseCheck | None, edit: Edit, *, keep_picture: bool
    ) -> None:
        """Edits the message as the answer to a click on it, with only what is already at hand."""
        keep_picture = keep_picture and self.pictured is not None and self.is_for(race) and not race.over
        extras = Extras(outlook, keep_picture, self.channel.notice)
        components = layout.board(race, extras) if self.is_for(race) else layout.record(race)
        if not keep_picture:
            self.pictured = None
        try:
            with self._showing(components):
                await edit(components, None if keep_picture else {})
        except discord.HTTPException as error:
            if not (keep_picture and error.code == INVALID_FORM):
                raise
            await self.answer(race, outlook, edit, keep_picture=False)  # the message has lost its picture

    async def show(self, race: Race, outlook: CourseCheck | None, picture: bytes | None) -> None:
        """Brings the channel up to date. Without a new `picture`, one that is still true stays."""
        try:
            await self._show(race, outlook, picture)
        except discord.Forbidden as error:
            if not picture or error.code != MISSING_PERMISSIONS:
                raise
            self.channel.upload_limit = 0
            await self._show(race, outlook, None)

    async def show_finale(self, race: Race, finale: Finale) -> None:
        """Adds the podium, the recap and the replay to a result that is already showing."""
        assert self.message
        extras = Extras(None, bool(finale.podium), self.channel.notice, finale.recap, bool(finale.replay))
        files = {
            name: data for name, data in ((TRACK_FILE, finale.podium), (REPLAY_FILE, finale.replay)) if data
        }
        with self._showing(components := layout.board(race, extras)):
            await self.channel.edit(self.message, components, files)

    async def replace(
        self, race: Race, message: int, shown: list[Component], pictured: RaceState | None = None
    ) -> None:
        """Makes a message that has just been posted the live board."""
        old = self.message
        stale = layout.moved(race) if self.is_for(race) else layout.record(race)
        closed = self._shown == stale
        self.message, self.page, self.pictured, self._shown = message, race.page, pictured, shown
        if old and not closed:
            try:
                await self.channel.edit(old, stale, {})
            except discord.HTTPException as error:  # its buttons still answer truly, so this can be let go
                log.info("Race %s: could not close its previous board: %s", race.id, error)

    async def _show(self, race: Race, outlook: CourseCheck | None, picture: bytes | None) -> None:
        files = {TRACK_FILE: picture} if picture else {}
        if self.message and self.is_for(race):
            try:
                return await self._edit(self.message, race, outlook, files)
            except discord.HTTPException as error:
                if error.code == INVALID_FORM and self.pictured and not files:
                    self.pictured = None
                    return await self._edit(self.message, race, outlook, files)
                if error.code not in (UNKNOWN_MESSAGE, ARCHIVED_THREAD):  # posting reopens a thread
                    raise
        components = layout.board(race, Extras(outlook, bool(picture), self.channel.notice))
        try:
            message = await self.channel.post(components, files)
        except discord.Forbidden:
            if picture or not self.message:
                raise
            self.stay_put(race)  # editing needs no permission
            return await self._edit(self.message, race, outlook, files)
        return await self.replace(race, message, components, queries.public(race.game) if picture else None)

    async def _edit(self, message: int, race: Race, outlook: CourseCheck | None, files: Files) -> None:
        state = queries.public(race.game)
        keep = not files and self.pictured == state
        components = layout.board(race, Extras(outlook, keep or bool(files), self.channel.notice))
        if files or components != self._shown:
            with self._showing(components):
                self.pictured = self.pictured if keep or files else None
                await self.channel.edit(message, components, None if keep else files)
                if files and self._sending == 1:
                    self.pictured = state

    @contextmanager
    def _showing(self, components: list[Component]) -> Iterator[None]:
        """Edits that overlap can land in either order, so afterwards the message is in doubt."""
        alone = not self._sending
        self._sending += 1
        self._sent = turn = self._sent + 1
        message, self._shown = self.message, None
        try:
            yield
            if alone and turn == self._sent and message == self.message:
                self._shown = components
        finally:
            self._sending -= 1
