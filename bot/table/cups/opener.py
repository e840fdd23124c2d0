"""Opens a cup's heats as ordinary races, each of them once."""

import asyncio
from collections.abc import Collection
from typing import Literal, Protocol

from msgspec.structs import replace

from bot.records.cup import Booking, CupAndRaces, HostedCup
from bot.records.race import Actor
from bot.table import pings
from bot.table.backend import Backend
from bot.table.cups import edits
from bot.table.cups.lobbies import lobby_for
from bot.table.draft import Draft
from bot.table.service import CHANNEL_TAKEN
from engine.cups.naming import race_title
from engine.cups.state import Heat
from engine.errors import Refusal

# How long a lobby stays open, for people to find it and for bets, unless the GM starts it sooner.
LOBBY_SECONDS = {"series": 15 * 60, "knockout": 60}
CHANNEL_BUSY = (
    "The next race opens once the race in this channel is over. "
    "A lobby that does not start within 15 minutes is closed for it."
)
CHANNEL_SHUT = "The next race opens once I can post in this channel again."

Access = Literal["open", "shut", "gone"]


class Channels(Protocol):
    """What a cup has to ask of Discord."""

    async def access(self, channel_id: int) -> Access:
        """Whether a race can be played there. A locked thread is shut."""

    async def threads(self, hosted: HostedCup) -> dict[int, str]:
        """The names of the open threads that the bot has made in the cup's channel."""

    async def open_thread(self, hosted: HostedCup, name: str) -> int:
        """Raises a Refusal that says why, if there can be none."""


class Opener:
    def __init__(self, backend: Backend, channels: Channels) -> None:
        self._cups, self._table, self._races = backend.cups, backend.table, backend.store
        self._clock = backend.clock
        self._channels = channels

    async def open_heats(self, now: CupAndRaces) -> str:
        """Opens all that there is a place for. Returns why any are held back, for the cup's message."""
        hosted = now.hosted
        if (access := await self._channels.access(hosted.channel_id)) != "open":
            if access == "gone":
                await self._cups.change(hosted.id, None, edits.end)
            return CHANNEL_SHUT
        in_use = {race.channel_id for race in await self._races.live_in_guild(hosted.guild_id)}
        try:
            reason = await self._open_in_threads(now, in_use) if now.cup.kind == "knockout" else ""
            now = await self._cups.read(hosted.id)
            if now.unopened and all(race.channel_id != hosted.channel_id for race in now.live.values()):
                await self._open(hosted.id, now.unopened[0], hosted.channel_id)
        except Refusal as refusal:
            return CHANNEL_BUSY if str(refusal) == CHANNEL_TAKEN else f"The next race has to wait. {refusal}"
        return reason

    async def _open_in_threads(self, now: CupAndRaces, in_use: Collection[int]) -> str:
        """Returns why no more threads can be had, if that is so."""
        # A thread that was made just before a crash, or whose heat is run again, is used again.
        idle = {
            name: key for key, name in (await self._channels.threads(now.hosted)).items() if key not in in_use
        }
        for heat in now.unopened:
            name = race_title(now.cup, heat)
            try:
                thread = idle.get(name) or await self._channels.open_thread(now.hosted, name)
            except Refusal as refusal:
                return f"Heats run one after another in this channel, as {refusal}."
            await self._open(now.hosted.id, heat, thread)
        return ""

    async def _open(self, cup_id: int, heat: Heat, channel_id: int) -> None:
        """Books the race, and then opens it. A booking whose race is missing is simply made again."""
        async with self._cups.holding(cup_id) as now:
            if heat not in now.unopened or now.champions is not None:
                return
            hosted, lobby = now.hosted, await asyncio.to_thread(lobby_for, now, heat)
            starts_at = self._clock.now() + LOBBY_SECONDS[now.cup.kind]
            booking = Booking(
                heat, await self._race_id(hosted, channel_id), channel_id, lobby.lanes, starts_at
            )
            others = (
                each for each in hosted.bookings if each.heat != heat and each.race_id != booking.race_id
            )
            await self._cups.save(hosted, replace(hosted, bookings=(*others, booking)))
            seats = {lane: hosted.seats[each] for each, lane in lobby.lanes.items() if each in hosted.seats}

            def call_entrants(draft: Draft) -> None:
                draft.set(cup=cup_id)
                if seats:
                    pings.add(draft, "cup", seats.values(), (str(int(starts_at)),))

            gm = Actor(hosted.gm, hosted.guild_id, request=booking.race_id)
            race = await self._table.create(
                gm, channel_id, lobby.game, hosted.options, seats, prepare=call_entrants
            )
        self._table.rewritten(race)

    async def _race_id(self, hosted: HostedCup, channel_id: int) -> int:
        """Follows on from one of Discord's ids, as a channel's latest race is the one with the highest."""
        latest = await self._races.latest_in_channel(hosted.guild_id, channel_id)
        race_id = max(hosted.id, channel_id, latest or 0) + 1
        while await self._races.load(race_id):
            race_id += 1
        return race_id
