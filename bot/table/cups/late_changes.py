"""Carries entries and withdrawals into a race that has already been opened.

The race is saved before its booking is. Doing it again after a crash between the two gives the same lanes.
"""

from collections import Counter
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.records.cup import Booking, CupAndRaces, HostedCup
from bot.records.race import Race
from bot.table import playing
from bot.table.backend import Backend
from bot.table.cups.lobbies import entered_by, entry
from bot.table.draft import Draft
from engine import queries
from engine.actions import Withdraw
from engine.cups import progress
from engine.cups.naming import has_teams
from engine.errors import Refusal


async def follow_entries(backend: Backend, cup_id: int) -> None:
    async with backend.cups.holding(cup_id) as now:
        bookings = [await _follow(backend, now, booking) for booking in now.hosted.bookings]
        await backend.cups.save(now.hosted, replace(now.hosted, bookings=tuple(bookings)))


async def _follow(backend: Backend, now: CupAndRaces, booking: Booking) -> Booking:
    race = now.live.get(booking.heat)
    if race and _is_behind(now.hosted, booking, race):
        with suppress(Refusal):  # it has just ended, or the GM has filled it
            change = await backend.table.change(race.id, None, partial(_catch_up, now.hosted, booking))
            backend.table.on_change(change)
            return change.result
    return booking


def _is_behind(hosted: HostedCup, booking: Booking, race: Race) -> bool:
    if race.game.phase == "lobby":
        return set(_field(hosted, booking, race)) != set(booking.lanes)
    return bool(_withdrawn_but_awaited(hosted, race))


def _field(hosted: HostedCup, booking: Booking, race: Race) -> list[str]:
    """Who should be booked. Whoever the GM took out of the race stays as they are, so out of it."""
    removed = {entrant for entrant, user in hosted.seats.items() if user in race.removed}
    entered = (each for each in progress.field(hosted.cup, booking.heat) if each not in removed)
    return [*entered, *(each for each in booking.lanes if each in removed)]


def _withdrawn_but_awaited(hosted: HostedCup, race: Race) -> list[int]:
    users = (hosted.seats.get(each.id, 0) for each in hosted.cup.contenders if each.withdrawn)
    return [user for user in users if race.runners_of(user) and not race.attendance_of(user).autopilot]


def _catch_up(hosted: HostedCup, booking: Booking, draft: Draft) -> Booking:
    """A lobby loses and gains runners. Once it has started, autopilot runs for whoever withdraws."""
    if draft.race.game.phase != "lobby":
        for user in _withdrawn_but_awaited(hosted, draft.race):
            draft.set_attendance(user, autopilot=True)
        return booking
    field, lanes = _field(hosted, booking, draft.race), dict(booking.lanes)
    for entrant in booking.lanes.keys() - field:
        if (lane := lanes.pop(entrant)) in queries.members(draft.race.game):
            playing.carry_out(draft, Withdraw(lane))
    for entrant in (each for each in field if each not in booking.lanes):
        lanes[entrant] = _bring_in(draft, hosted, entrant)
    draft.set(unfitted=True)
    return replace(booking, lanes=lanes)


def _bring_in(draft: Draft, hosted: HostedCup, entrant: str) -> str:
    """Returns their lane. In a race with teams they join the smallest."""
    game, contender, user = draft.race.game, hosted.cup.contender(entrant), hosted.seats.get(entrant)
    members = queries.members(game).values()
    for member in members:
        if draft.race.seats.get(member.id) == user if user else member.name == contender.name:
            return member.id
    sizes = Counter(each.entrant for each in members if each.entrant)
    team = min(sizes, key=sizes.__getitem__, default=None) if has_teams(game) else None
    lane = entered_by(playing.carry_out(draft, entry(game, contender, team)))
    draft.seat(lane, user)
    return lane
