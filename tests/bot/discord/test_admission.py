import asyncio
from types import SimpleNamespace

from bot.discord.admission import Admission


async def test_a_second_delivery_is_dropped_while_the_first_may_still_be_answering():
    admission, answered = Admission(), asyncio.Event()

    async def handle(number):
        if admitted := await admission.admit(SimpleNamespace(id=number)):
            await answered.wait()
        return admitted

    first, again, other = (asyncio.create_task(handle(number)) for number in (1, 1, 2))
    assert not await asyncio.wait_for(again, 5)
    answered.set()
    assert [await first, await other] == [True, True]
    await asyncio.sleep(0)
    assert await asyncio.create_task(handle(1))  # which the table recognises by its id
