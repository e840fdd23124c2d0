"""A race is backed up, played to its end, which shows its seed, and then brought back."""

import asyncio
import shutil

import pytest
from sqlalchemy import make_url

from bot.board import export
from bot.cli.verify import check_export
from bot.records.log import dice_in
from bot.runtime.settings import sqlite_url
from bot.store.operations.backup import back_up, restore
from bot.table import hosting
from bot.table.restoring import reseed, reseed_if_restored
from engine.racefile import read_race
from tests.support.postgres import new_database
from tests.support.room import settings_for
from tests.support.stored import COURSE
from tests.support.table import GM, Bench, actor

RACE = COURSE.replace(b"athletics = 5\nendurance = 5", b"athletics = 9\nendurance = 20")


async def play(bench, race_id, until):
    while not until(race := await bench.stored(race_id)):
        await bench.table.change(race_id, actor(GM), hosting.hurry)
        await bench.settle()
    return race, await bench.services.store.log(race_id)


async def by_command(url, folder):
    back_up(folder / "races.db", folder / "backup")
    await restore(folder / "backup", folder / "restored.db", reseed)
    yield sqlite_url(folder / "restored.db")


async def by_hand(url, folder):
    back_up(folder / "races.db", folder / "backup")
    yield sqlite_url(shutil.copy(folder / "backup", folder / "restored.db"))


async def from_a_dump(url, folder):
    def name(url):
        return make_url(url).render_as_string(hide_password=False)

    made = new_database()
    restored = await asyncio.to_thread(made.__enter__)
    for command in (
        ["pg_dump", "-f", folder / "dump", name(url)],
        ["psql", "-qf", folder / "dump", restored],
    ):
        assert await (await asyncio.create_subprocess_exec(*command)).wait() == 0
    yield restored
    await asyncio.to_thread(made.__exit__, None, None, None)


@pytest.fixture(params=[by_command, by_hand, from_a_dump])
def way(request, tmp_path):
    on_postgres = request.param is from_a_dump
    url = request.getfixturevalue("postgres_url") if on_postgres else sqlite_url(tmp_path / "races.db")
    return request.param, url


async def test_a_restored_race_rolls_on_with_a_fresh_seed_and_verifies(way, tmp_path):
    bring_back, url = way
    async with Bench(settings_for(url)) as bench:
        await reseed_if_restored(bench.database)
        race_id = await bench.start(read_race(RACE), [7], pace="manual")
        before, log = await play(bench, race_id, lambda race: race.game.round == 3)
        rolled = list(dice_in(entry.events for entry in log))
        await reseed_if_restored(bench.database)
        assert await bench.stored(race_id) == before

    async for restored in bring_back(url, tmp_path):
        async with Bench(settings_for(restored)) as bench:
            for _start in range(2):
                await reseed_if_restored(bench.database)
            race, log = await play(bench, race_id, lambda race: race.over)
    old, new = race.seeds
    assert old.secret == before.seeds[0].secret != new.secret
    dice = list(dice_in(entry.events for entry in log))
    assert dice[: len(rolled)] == rolled != []
    assert {die.seed for die in dice[len(rolled) :]} == {1}
    assert check_export(export.as_json(race.game, race.seeds, log), None)
