import asyncio

import pytest
from msgspec.structs import replace

from bot.games.footrace.commands import new
from bot.records.race import Race
from bot.runtime.workers import Workers
from bot.table import service
from bot.table.advisor import Advisor
from engine import queries
from engine.actions import Start
from engine.dice import Seed
from engine.footrace.events import Ran
from engine.odds import chances
from tests.support.odds_races import after, footrace

GAME = after(footrace(100, (12, 30, 0), (8, 30, 0)), Start(), 1)
RACE = Race(id=1, guild_id=1, channel_id=1, game=GAME, seeds=(Seed("0"),), gm=1)


@pytest.mark.parametrize("ask", [Advisor.outlook, Advisor.prepare])
async def test_autopilots_choice_is_known_only_for_the_very_state_that_it_was_worked_out_for(ask):
    advisor, (decision,) = Advisor(Workers(0)), queries.due(GAME)
    assert advisor.best(RACE, decision) is None
    await ask(advisor, RACE)
    assert advisor.best(RACE, decision) == chances.choices(GAME)[decision.id]
    later = replace(RACE, game=after(GAME, 1))
    assert advisor.best(later, *queries.due(later.game)) is None


async def test_a_choice_that_keeps_failing_is_left_to_the_rule_of_thumb(monkeypatch, caplog):
    advisor, (decision,) = Advisor(Workers(0)), queries.due(GAME)
    monkeypatch.setattr(chances, "choices", lambda state: 1 / 0)
    await advisor.prepare(RACE)
    assert advisor.best(RACE, decision) == decision.default
    assert "could not be worked out" in caplog.text
    caplog.clear()


async def test_a_race_goes_the_same_way_with_the_workers_idle_and_saturated(room, monkeypatch):
    monkeypatch.setattr(service, "new_seed", lambda: Seed("the same"))
    monkeypatch.setattr(new, "deal_for", lambda call: 7)

    async def turns():
        await room.open(room.wren, start=False, preset=None, goal=90)
        for _ in range(2):
            await room.tap(room.gm, "Add rival")
        await room.tap(room.gm, "Start")
        steps = await room.services.store.steps((await room.finish()).id)
        return [event for step in steps for event in step.events if isinstance(event, Ran)]

    idle = await turns()
    assert {"push", "pass"} < {ran.choice for ran in idle}

    for_board = room.services.workers.for_board

    async def after_a_queue(*job, **keys):
        await room.env.external_wait(asyncio.sleep(12), reason="a queue for the workers")
        return await for_board(*job, **keys)

    monkeypatch.setattr(room.services.workers, "for_board", after_a_queue)
    room.load = 100
    assert await turns() == idle
