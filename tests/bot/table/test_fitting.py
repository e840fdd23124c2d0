"""A lobby follows its field, and a race that is settled is played out."""

import pytest

from bot.records.race import Options
from bot.table import playing
from engine import games, queries
from engine.actions import Enter, Start
from engine.characters import Character5e
from engine.odds import chances
from engine.racefile import read_race
from tests.support.table import GM, Bench, actor

SPRINT = b'rules = "footrace"\ngoal = 100\ntailwind = "auto"'


@pytest.fixture
async def bench(settings):
    async with Bench(settings) as bench:
        yield bench


async def joined_while_the_timers_stand_still(bench):
    race = await bench.table.create(actor(GM), 5, read_race(SPRINT), Options())
    await bench.services.timekeeper.stop()
    entry = Enter(Character5e(name="Wren"), npc=False)
    change = await bench.table.change(race.id, actor(2), lambda draft: playing.join(draft, entry))
    assert chances.fit(change.race.game)
    return change.race


async def test_start_waits_for_the_fit(bench):
    lobby = await joined_while_the_timers_stand_still(bench)
    change = await bench.table.change(lobby.id, actor(GM), lambda draft: playing.act(draft, Start()))
    assert change.race.game.phase == "running"
    assert change.race.game.tailwind > lobby.game.tailwind


async def test_a_fit_that_a_restart_cut_off_is_made_afterwards(bench):
    lobby = await joined_while_the_timers_stand_still(bench)
    await bench.restart()
    assert chances.fit((await bench.stored(lobby.id)).game) is None


@pytest.mark.parametrize("command", ["race new", "relay new"])
async def test_a_fit_is_no_step_to_undo_and_follows_an_undo(room, command):
    await room.open(room.wren, command=command, start=False)
    alone = await room.race()
    await room.tap(room.moss, "Join")
    assert chances.fit((await room.race()).game) is None
    assert len(await room.services.store.steps(alone.id)) == 3  # the opening, and two joins
    await room.tap(room.gm, "Undo", (await room.slash(room.gm, "gm undo")).response)
    assert (await room.race()).game == alone.game


async def test_once_no_choice_can_change_a_place_the_rest_is_played_out_at_once(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.gm, "gm adjust", target="Wren", what="distance", value="99")
    await room.tap(room.wren, "Pass")
    race = await room.race()
    assert race.over and not list(games.rules_of(race.game).decisions(race.game))
    assert [entrant.place for entrant in queries.standings(race.game)] == [1, 2]
    assert "Victory for Wren" in room.text()
