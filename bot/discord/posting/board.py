"""One race's live board: which message it is, and what that message shows."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import discord

from bot.board import layout
from bot.board.components import Component
from bot.board.finale import Finale
from bot.board.layout import REPLAY_FILE, TRACK_FILE, Extras
from bot.board.pictures import Picture
from bot.discord import payloads
from bot.discord.payloads import Body, Json
from bot.discord.posting.channel import ARCHIVED_THREAD, UNKNOWN_MESSAGE, Channel
from bot.records.race import Race
from bot.records.story import Story
from bot.store.races import RESULT_PAGE, Posted
from engine import queries
from engine.state import RaceState

log = logging.getLogger(__name__)


class Board:
    """The lobby has a message, and from the start the race has another, which is edited in place."""

    def __init__(self, channel: Channel, posted: Posted) -> None:
        self.channel = channel
        self.message, self._page = posted
        self.pictured: RaceState | None = None  # the public state in the message's picture
        self.finale_of: int | None = None  # the last entry of the race whose finale is showing
        self._picture: list[Json] = []  # as an edit must list it
        self._description = ""  # of that picture
        self._shown: list[Component] | None = None  # None when that is uncertain
        self._left_behind: int | None = None  # the board before this one, without its buttons
        self._sending = 0
        self._sent = 0

    def force_edit(self) -> None:
        """Has the next `show` edit the message even if nothing seems to have changed."""
        self._shown = None

    def is_for(self, race: Race) -> bool:
        return self.message is not None and self._page in (race.page, RESULT_PAGE)

    async def answer(
        self, race: Race, extras: Extras, edit: Callable[[Body], Awaitable[bool]], *, keep_picture: bool
    ) -> None:
        """Edits the message as the answer to a click on it, with only what is already at hand."""
        keep = keep_picture and self.pictured is not None and self.is_for(race) and not race.over
        components = self._draw(race, extras, None, keep=keep) if self.is_for(race) else layout.record(race)
        if not keep:
            self.pictured = None
        with self._showing(components):
            if not await edit(payloads.message(components, kept=self._picture if keep else ())):
                self.pictured = None

    async def show(self, race: Race, extras: Extras, picture: Picture | None, *, anew: bool) -> None:
        """Brings the channel up to date, `anew` at its foot. Without a `picture`, one that is true stays."""
        if self.message and not anew:
            try:
                return await self._edit(self.message, race, extras, picture)
            except discord.HTTPException as error:
                if error.code not in (UNKNOWN_MESSAGE, ARCHIVED_THREAD):  # posting reopens a thread
                    raise
        components = self._draw(race, extras, picture)
        try:
            posted = await self.channel.post(payloads.message(components, _track(picture)))
        except discord.Forbidden:
            if not self.message:
                raise
            return await self._edit(self.message, race, extras, picture)  # editing needs no permission
        await self.move_to(race, tuple(extras.story), int(posted["id"]), components)
        return self._note_picture(race, picture, posted)

    async def show_finale(self, race: Race, story: Story, finale: Finale) -> None:
        """Adds the podium, the recap and the replay to a result that is already showing."""
        assert self.message
        extras = Extras(recap=finale.recap, replay=bool(finale.replay), story=story)
        with self._showing(components := self._draw(race, extras, finale.podium)):
            files = _track(finale.podium) | ({REPLAY_FILE: finale.replay} if finale.replay else {})
            await self.channel.edit(self.message, payloads.message(components, files))
        self.finale_of = race.logged

    async def move_to(self, race: Race, story: Story, message: int, shown: list[Component]) -> None:
        """Makes a message that has just been posted the live board."""
        old, was_board = self.message, self.is_for(race)
        closed = layout.moved(race, story) if was_board else layout.record(race)
        already_closed = self._shown == closed
        self.message, self._page, self._shown = message, race.page, shown
        self.pictured = self.finale_of = None
        self.channel.note_new_board()
        try:
            if old and not already_closed:
                await self.channel.edit(old, payloads.message(closed))
            # The last one stays, as whoever tapped it is looking there for their result.
            if was_board:
                older, self._left_behind = self._left_behind, old
                if older:
                    await self.channel.delete(older)
        except discord.HTTPException as error:  # its buttons still answer truly, so this can be let go
            log.info("Race %s: could not close its previous board: %s", race.id, error)

    async def _edit(self, message: int, race: Race, extras: Extras, picture: Picture | None) -> None:
        keep = not picture and self.pictured == queries.public(race.game)
        components = self._draw(race, extras, picture, keep=keep)
        if picture or components != self._shown:
            self.pictured = self.pictured if keep or picture else None
            body = payloads.message(components, _track(picture), self._picture if keep else ())
            with self._showing(components):
                edited = await self.channel.edit(message, body)
            if not payloads.files_of(edited):
                self.pictured = None
            if picture and message == self.message:
                self._note_picture(race, picture, edited)
                self.pictured = None if self._sending else self.pictured
        self._page = race.page

    def _draw(
        self, race: Race, extras: Extras, picture: Picture | None, *, keep: bool = False
    ) -> list[Component]:
        """With `keep`, it shows the picture that the message has."""
        description = picture.description if picture else self._description * keep
        return layout.board(race, extras._replace(picture=description, notice=self.channel.notice))

    def _note_picture(self, race: Race, picture: Picture | None, posted: Json) -> None:
        self._picture, self._description = payloads.files_of(posted), picture.description if picture else ""
        self.pictured = queries.public(race.game) if self._picture else None

    @contextmanager
    def _showing(self, components: list[Component]) -> Iterator[None]:
        """Edits that overlap can land in either order, so afterwards what the message shows is uncertain."""
        alone = not self._sending
        self._sending += 1
        self._sent = turn = self._sent + 1
        message, self._shown, self.finale_of = self.message, None, None
        try:
            yield
            if alone and turn == self._sent and message == self.message:
                self._shown = components
        finally:
            self._sending -= 1


def _track(picture: Picture | None) -> dict[str, bytes]:
    return {TRACK_FILE: picture.png} if picture else {}
