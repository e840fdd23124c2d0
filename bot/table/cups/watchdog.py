"""Sees that a cup's race starts and ends, whoever stays away."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from bot.records.cup import Booking, HostedCup
from bot.records.notes import Configured, Resumed
from bot.records.race import MISSES_TO_AUTOPILOT, Race
from bot.table import access, hosting, playing
from bot.table.backend import Backend
from bot.table.cups.opener import Channels
from bot.table.draft import Draft
from engine.actions import Start
from engine.errors import Refusal

LEAST_PATIENCE_SECONDS = 10 * 60
DEADLINES_OF_PATIENCE = 3
OTHER_LOBBY_SECONDS = 15 * 60


def patience(hosted: HostedCup, race: Race) -> float:
    """How long a race may stand still before autopilot runs the rest of it."""
    return max(
        hosted.break_seconds, LEAST_PATIENCE_SECONDS, DEADLINES_OF_PATIENCE * (race.options.seconds or 0)
    )


class Watchdog:
    def __init__(self, backend: Backend, channels: Channels) -> None:
        self.up_since = backend.clock.now()  # nobody's absence counts from before this
        self._table, self._races, self._clock = backend.table, backend.store, backend.clock
        self._channels = channels

    async def watch(self, hosted: HostedCup, booking: Booking, race: Race) -> float:
        """Does what is due in a live race, and returns when to look at it again."""
        now, due = self._clock.now(), await self._due(hosted, booking, race)
        if now < due:
            return due
        if await self._channels.access(race.channel_id) == "open":
            await self._change(race.id, _keep_moving)
        elif race.channel_id != hosted.channel_id:
            await self.abandon(race.id)  # nobody can play in its thread, so it is run again in another
        return now + patience(hosted, race)

    async def clear_channel(self, hosted: HostedCup) -> None:
        """Ends any other race that has kept a cup's next one waiting for too long."""
        latest = await self._races.latest_in_channel(hosted.guild_id, hosted.channel_id)
        race = await self._races.load(latest) if latest else None
        if race is None or race.over or race.cup:
            return
        if race.game.phase == "lobby":  # tapping its buttons buys it no time
            due = min(race.active_at, hosted.next_at or race.active_at) + OTHER_LOBBY_SECONDS
        else:
            due = max(race.active_at, self.up_since) + patience(hosted, race)
        if due <= self._clock.now():
            await self.abandon(race.id)

    async def abandon(self, race_id: int) -> None:
        await self._change(race_id, hosting.abandon)

    async def _due(self, hosted: HostedCup, booking: Booking, race: Race) -> float:
        if not race.page:  # it has never been started
            return booking.starts_at
        since = race.active_at
        if race.wake_at is None:  # no clock is running, so those who look in cannot move it either
            since = min(since, *(entry.at for entry in await self._races.tail(race.id, 1)))
        return max(since, self.up_since) + patience(hosted, race)

    async def _change(self, race_id: int, edit: Callable[[Draft], None]) -> None:
        with suppress(Refusal):  # it has just ended
            self._table.on_change(await self._table.change(race_id, None, edit))


def _keep_moving(draft: Draft) -> None:
    access.require_live(draft.race)
    if draft.race.game.phase == "running":
        _hand_to_autopilot(draft)
        return
    try:
        playing.carry_out(draft, Start())
    except Refusal:  # the GM has taken its runners out
        hosting.abandon(draft)


def _hand_to_autopilot(draft: Draft) -> None:
    """As after missed deadlines, so anyone who comes back has their runner again."""
    race = draft.race
    for user in set(race.seats.values()):
        draft.set_attendance(user, missed=MISSES_TO_AUTOPILOT)
    draft.set(paused=None, silent_rounds=0, missed_this_round=False)
    if race.paused:
        draft.note(Resumed())
    if not race.options.seconds:
        draft.set(options=replace(race.options, pace="live"))
        draft.note(Configured("pace", "live"))
