"""Single timed clicks, on the bot and on the floor."""

import msgspec

from benchmarks.harness import floor
from benchmarks.harness.channels import Content, Tap
from benchmarks.harness.host import Host
from benchmarks.harness.party import Party, people_in
from benchmarks.harness.stub import answered

MOST_TAPS_TO_A_TURN = 30
_BUTTON = {"type": 2, "style": 2, "label": "Push", "custom_id": floor.CONTROL}
_ROW = msgspec.Raw(msgspec.json.encode([{"type": 1, "components": [_BUTTON]}]))


def took_a_turn(tap: Tap) -> bool:
    """A choice that takes a turn is answered with the board."""
    return bool(tap.answer and tap.answer.public and tap.control.startswith("choose"))


async def floor_click(host: Host) -> float:
    message = host.stub.channels.post(1, Content("Your turn.", _ROW))
    tap = await answered(await host.stub.click(people_in(1)[1], message, floor.CONTROL))
    await host.rest()
    return tap.seconds


async def next_turn(host: Host, party: Party) -> float:
    party.early_share = 0
    for _ in range(MOST_TAPS_TO_A_TURN):
        tap = await party.tap()
        await host.rest()
        if tap and took_a_turn(tap):
            return tap.seconds
    raise RuntimeError(f"No turn was taken in channel {party.channel}:\n{host.log}")
