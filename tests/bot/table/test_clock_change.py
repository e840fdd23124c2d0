import pytest

from bot.records.notes import TimedOut
from engine.racefile import read_race
from tests.support.stored import COURSE
from tests.support.table import Bench

HOUR = 60 * 60
RACE = COURSE.replace(b"goal = 100", b"goal = 500").replace(b"endurance = 5", b"endurance = 30")


@pytest.mark.parametrize("restart", [False, True], ids=["while running", "while stopped"])
async def test_a_clock_set_back_an_hour_holds_up_neither_autopilot_nor_a_deadline(settings, restart):
    async with Bench(settings) as bench:
        by_itself = await bench.start(read_race(RACE), [])
        waiting = await bench.start(read_race(RACE), [7])
        round_then = (await bench.stored(by_itself)).game.round
        bench.now -= HOUR
        if restart:
            await bench.restart()
        else:
            bench.services.timekeeper._timers._fire()  # the event loop's timers take no notice of the clock
        await bench.settle()
        for _ in range(13):
            bench.now += 10
            bench.services.timekeeper._timers._fire()
            await bench.settle()
        assert (await bench.stored(by_itself)).game.round > round_then + 10
        log = await bench.services.store.log(waiting)
        assert any(isinstance(event, TimedOut) for entry in log for event in entry.events)
