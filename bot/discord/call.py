"""One use of a command or control: who made it, the race it is about, and how its outcome is announced."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

import discord

from bot.board import layout
from bot.board.layout import Extras
from bot.discord import payloads
from bot.discord.forms import typed_in
from bot.discord.permissions import require_posting
from bot.discord.reply import Reply
from bot.discord.services import Services
from bot.records.race import Actor, Options, Race
from bot.table import access, playing
from bot.table.draft import Draft
from bot.table.prepared import PreparedRaces
from bot.table.service import Change, Table
from engine.actions import Action
from engine.state import RaceState

T = TypeVar("T")


class Person(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def display_name(self) -> str: ...
    @property
    def bot(self) -> bool: ...


class _Picked(NamedTuple):
    id: int
    display_name: str
    bot: bool


def edits_own_words(change: Change[Any]) -> str:
    """What an edit that returns a sentence said it had done."""
    return str(change.result)


class Call:
    def __init__(self, interaction: discord.Interaction[Any], race_id: int | None = None) -> None:
        self.interaction = interaction
        self.services: Services = interaction.client.services
        self.table: Table = self.services.table
        self.reply = Reply(interaction)
        self.race_id = race_id
        self.warning: str | None = None  # told privately once the handler has answered
        self.changed_race = False
        moderator = interaction.permissions.manage_guild
        self.actor = Actor(interaction.user.id, interaction.guild_id or 0, moderator, interaction.id)

    @property
    def saved(self) -> bool:
        """Whether this call has stored anything: a race, a character, a course or a deletion."""
        return self.changed_race or self.services.database.has_committed()

    @property
    def picked(self) -> list[str]:
        """What was picked from a menu."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def typed(self) -> dict[str, Any]:
        """A submitted form's fields by key: text, or a list for a menu."""
        data: Any = self.interaction.data
        return typed_in(data.get("components", ()))

    def people(self, ids: Iterable[str]) -> list[Person]:
        """Those who were picked from a menu of members."""
        data: Any = self.interaction.data
        users, members = (data.get("resolved", {}).get(kind, {}) for kind in ("users", "members"))
        return [
            _Picked(
                int(key),
                members.get(key, {}).get("nick") or users[key].get("global_name") or users[key]["username"],
                users[key].get("bot", False),
            )
            for key in ids
        ]

    async def race(self) -> Race:
        """The race that the control belongs to, or else the channel's latest."""
        if self.race_id is not None:
            race = await self._holder.race(self.race_id, self.actor)
        else:
            race = await self.table.race_in(self.interaction.channel_id or 0, self.actor)
        self.race_id, self.reply.about = race.id, race.game
        return race

    @property
    def _holder(self) -> Table | PreparedRaces:
        return self.services.prepared if (self.race_id or 0) < 0 else self.table

    async def race_as_gm(self) -> Race:
        race = await self.race()
        access.require_gm(race, self.actor)
        return race

    async def act(self, action: Action, done: str) -> None:
        await self.change(lambda draft: playing.act(draft, action), done)

    async def change(
        self,
        edit: Callable[[Draft], Awaitable[T]] | Callable[[Draft], T],
        done: str | Callable[[Change[T]], str] = edits_own_words,
    ) -> None:
        """Saves, then answers: by editing the board that was clicked, or else by saying `done` privately."""
        change = await self.save(edit)
        await self.announce(
            change, lambda: self.reply.confirm(done if isinstance(done, str) else done(change))
        )

    async def save(self, edit: Callable[[Draft], Awaitable[T]] | Callable[[Draft], T]) -> Change[T]:
        """Follow it with `announce`."""
        race = await self.race()
        change = await self._holder.change(race.id, self.actor, edit)
        self.changed_race, self.reply.about = True, change.race.game
        await self.services.cups.follow_character(race, change.race, self.actor.id)
        return change

    async def announce(self, change: Change[Any], privately: Callable[[], Awaitable[None]]) -> None:
        if change.race.prepared:
            await privately()
            return
        race, boards, tapped = change.race, self.services.boards, self.reply.source_id
        try:
            # First, while the race's story is still that of this change.
            extras = await self._extras(race) if change.public and tapped else None
            board = await boards.board(race)
            board.channel.note_permissions(self.interaction)
            boards.avatars.learn(race, self.interaction.user)
            if extras and tapped and tapped == board.message:
                keep_picture = not self.services.workers.busy(race.guild_id)
                await board.answer(race, extras, self.reply.edit, keep_picture=keep_picture)
                board.channel.use_token(self.reply.token, tapped)
            else:
                await privately()
        finally:
            boards.announce(change)
        if trouble := boards.take_trouble(race.id):
            await self.reply.tell(trouble)

    async def open_race(
        self,
        game: RaceState,
        options: Options,
        seats: Mapping[str, int] | None = None,
        prepare: Callable[[Draft], None] | None = None,
    ) -> None:
        await require_posting(self.interaction)
        race = await self.table.create(
            self.actor, self.interaction.channel_id or 0, game, options, seats, prepare
        )
        self.race_id, self.changed_race = race.id, True
        self.services.boards.opened(race)
        await self.post_board(race)

    async def post_board(self, race: Race) -> None:
        """Answers with a new live board, in place of any earlier one."""
        boards = self.services.boards
        try:
            board = await boards.board(race)
            board.channel.note_permissions(self.interaction)
            boards.avatars.learn(race, self.interaction.user)
            extras = await self._extras(race)
            components = layout.board(race, extras._replace(notice=board.channel.notice))
            if message := await self.reply.publish(components):
                board.channel.use_token(self.reply.token, message)
            else:
                await self.reply.tell("Here comes the board.")
                message = int((await board.channel.post(payloads.message(components)))["id"])
            await board.move_to(race, (), message, components)
        finally:
            boards.refresh(race.id)

    async def reset_menu(self) -> None:
        """Draws the menu that was used again, unless the answer has done so."""
        if self.reply.on_private_message:
            await self.reply.reset_private_menu()
        elif self.reply.menu_is_stuck and self.race_id and self.reply.source_id:
            self.services.boards.redraw(self.race_id, self.reply.source_id)

    async def _extras(self, race: Race) -> Extras:
        return Extras(self.services.advisor.known(race), story=await self.table.story(race))
