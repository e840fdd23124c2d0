"""Using the bot that runs in a process of its own."""

import asyncio
import inspect

from benchmarks.harness import reading
from benchmarks.harness.payloads import Person
from benchmarks.harness.stub import answered
from bot.store.races import RaceStore
from engine import queries
from tests.support.stored import opened

CHANNEL = 10
GM = Person(1_000_001, "Gamemaster")


async def until(condition):
    async with asyncio.timeout(60):
        while not (await met if inspect.isawaitable(met := condition()) else met):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def open_lobby(stub):
    """Returns the race's id."""
    tap = await answered(await stub.slash(GM, CHANNEL, "race new"))
    await until(lambda: stub.channels.board(CHANNEL))
    return tap.id


async def add_rival(stub):
    """A click that adds a runner each time that it is applied. It does not wait for the answer."""
    board = stub.channels.board(CHANNEL)
    return await stub.click(GM, board, reading.read(board.components).named("rival")[0].id)


async def answer_to(tap):
    """What the person was told, or "counted" if they saw their change."""
    assert (await answered(tap)).answer
    return "counted" if reading.acknowledged(tap) else reading.read(tap.answer.components).text


async def runners_in(url, race_id):
    async with opened(url) as database:
        return len(queries.members((await RaceStore(database).load(race_id)).game))


async def exit_status(host):
    await until(lambda: host._child.poll() is not None)
    return host._child.returncode
