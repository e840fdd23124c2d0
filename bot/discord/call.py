"""One use of a command or control: who made it, the race it is about, and how its outcome is announced."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

import discord

from bot.board import layout
from bot.board.layout import Extras
from bot.board.text import listed
from bot.discord.payloads import missing_permissions
from bot.discord.reply import Reply
from bot.discord.services import Services
from bot.records.race import Actor, Options, Race
from bot.table import access, playing
from bot.table.draft import Draft
from bot.table.prepared import PreparedRaces
from bot.table.service import Change, Table
from engine.actions import Action
from engine.errors import Refusal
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


class Call:
    def __init__(self, interaction: discord.Interaction[Any], race_id: int | None = None) -> None:
        self.interaction = interaction
        self.services: Services = interaction.client.services
        self.table: Table = self.services.table
        self.reply = Reply(interaction)
        self.race_id = race_id
        self.warning: str | None = None  # told privately once the handler has answered
        self.saved = False
        moderator = interaction.permissions.manage_guild
        self.actor = Actor(interaction.user.id, interaction.guild_id or 0, moderator, interaction.id)

    @property
    def picked(self) -> list[str]:
        """What was picked from a menu."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def typed(self) -> dict[str, Any]:
        """A submitted form's fields by key: text, or a list for a menu."""
        data: Any = self.interaction.data
        return dict(_fields(data.get("components", ())))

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
            return await self._holder.race(self.race_id, self.actor)
        race = await self.table.race_in(self.interaction.channel_id or 0, self.actor)
        self.race_id = race.id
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
        done: str | Callable[[Change[T]], str],
    ) -> None:
        """Saves, then answers: by editing the board that was clicked, or else by saying `done` privately."""
        change = await self.save(edit)
        await self.announce(
            change, lambda: self.reply.confirm(done if isinstance(done, str) else done(change))
        )

    async def save(self, edit: Callable[[Draft], Awaitable[T]] | Callable[[Draft], T]) -> Change[T]:
        """Follow it with `announce`."""
        race_id = self.race_id or (await self.race()).id
        change = await self._holder.change(race_id, self.actor, edit)
        self.saved = True
        return change

    async def announce(self, change: Change[Any], privately: Callable[[], Awaitable[None]]) -> None:
        if change.race.prepared:
            await privately()
            return
        race, boards, message = change.race, self.services.boards, self.interaction.message
        try:
            board = await boards.board(race)
            board.channel.learn(self.interaction)
            if change.public and message and message.id == board.message:
                outlook = self.table.advisor.known(race)
                await board.answer(
                    race, outlook, self.reply.edit, keep_picture=not self.services.workers.busy(race.guild_id)
                )
                board.channel.borrow(self.interaction, message.id)
            else:
                await privately()
                board.channel.borrow(self.interaction)
        finally:
            boards.announce(change)
        if trouble := boards.take_trouble(race.id):
            await self.reply.tell(trouble)

    async def open_race(
        self, game: RaceState, options: Options, seats: Mapping[str, int] | None = None
    ) -> None:
        if missing := missing_permissions(self.interaction):
            raise Refusal(
                f"I lack the {listed(missing)} permission here, so I could not keep a race moving. "
                "Ask a server manager to grant it, or use another channel."
            )
        race = await self.table.create(self.actor, self.interaction.channel_id or 0, game, options, seats)
        self.race_id, self.saved = race.id, True
        await self.post_board(race)

    async def post_board(self, race: Race) -> None:
        """Answers with a new live board, in place of any earlier one."""
        boards = self.services.boards
        try:
            board = await boards.board(race)
            board.channel.learn(self.interaction)
            components = layout.board(
                race, Extras(self.table.advisor.known(race), notice=board.channel.notice)
            )
            message = original = await self.reply.publish(components)
            if message is None:
                await self.reply.tell("Here comes the board.")
            board.channel.borrow(self.interaction)
            await board.replace(race, message or await board.channel.post(components), components)
            board.channel.borrow(self.interaction, original)
        finally:
            boards.refresh(race.id)


def _fields(components: Any) -> Iterator[tuple[str, Any]]:
    for component in components:
        if "custom_id" in component:
            yield component["custom_id"], component.get("values", component.get("value") or "")
        else:
            yield from _fields(
                [component["component"]] if "component" in component else component.get("components", ())
            )
