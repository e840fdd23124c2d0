"""Reading and changing the cup that a control belongs to."""

from collections.abc import Callable

from bot.discord.call import Call
from bot.records.cup import CupAndRaces, HostedCup
from bot.table.cups import edits

Edit = Callable[[CupAndRaces], HostedCup]


async def read(call: Call, cup_id: str) -> CupAndRaces:
    return await call.services.cups.read(int(cup_id), call.actor)


async def read_as_gm(call: Call, cup_id: str) -> CupAndRaces:
    now = await read(call, cup_id)
    edits.require_gm(now.hosted, call.actor)
    return now


async def change(call: Call, cup_id: str, edit: Edit) -> HostedCup:
    """Changes a cup that is still going."""

    def checked(now: CupAndRaces) -> HostedCup:
        edits.require_live(now)
        return edit(now)

    return await call.services.cups.change(int(cup_id), call.actor, checked)


async def change_as_gm(call: Call, cup_id: str, edit: Edit) -> CupAndRaces:
    await read_as_gm(call, cup_id)
    return await call.services.cups.with_races(await change(call, cup_id, edit))
