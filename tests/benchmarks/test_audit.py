"""The audit finds each kind of fault, when one is put into the database of a race that was really played."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from benchmarks.harness import reading, seeding
from benchmarks.harness.audit import Findings, audit
from benchmarks.harness.channels import Answer, Tap
from benchmarks.harness.host import hosting
from benchmarks.harness.party import Party, people_in
from benchmarks.harness.stored import Stored
from benchmarks.harness.stub import answered
from bot.records.race import Choice
from bot.store.codec import pack
from engine import queries


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The taps of a foot race, with its database before the last choice and after it."""
    folder = tmp_path_factory.mktemp("played")

    def keep(host, name):
        with closing(sqlite3.connect(host.database)) as live, closing(sqlite3.connect(folder / name)) as copy:
            live.backup(copy)
        return folder / name

    async def play():
        async with hosting() as host:
            host.settings = {"ROUND_SECONDS": "0"}
            await host.start()
            party = Party(host.stub, 2, stored=host.stored)
            party.early_share, party.options, chosen = 0, {"goal": 300}, 0
            for _ in range(100):
                before = keep(host, "before")
                tap = await party.tap()
                await host.rest()
                chosen += tap.control.startswith("choose") and reading.acknowledged(tap)
                if chosen == 5:
                    taps = list(host.stub.channels.taps.values())
                    return SimpleNamespace(taps=taps, before=before, after=keep(host, "after"))
        raise AssertionError("five choices were never made")

    return asyncio.run(play())


@pytest.fixture
def database(played, tmp_path):
    return shutil.copy(played.after, tmp_path / "copy")


def change(database, statement, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def first_choice(database):
    """The log entry that used a player's first choice."""
    race = Stored(database).races()[0]
    log = Stored(database).log(race.id)
    return next(entry for entry in log if any(key.split("/")[1] in race.seats for key in entry.choices))


def test_an_untouched_database_passes(played):
    assert audit(Stored(played.after), played.taps, {}) == Findings()


def test_a_commit_that_went_missing_is_a_lost_click(played):
    assert audit(Stored(played.before), played.taps, {}) == Findings(lost={played.taps[-1].id})


def test_a_race_that_went_missing_loses_every_acknowledged_click(played, database):
    change(database, "DELETE FROM races")
    assert audit(Stored(database), played.taps, {}).lost == {
        t.id for t in played.taps if reading.acknowledged(t)
    }


def test_a_turn_taken_with_another_choice_is_a_lost_click(played, database):
    entry = first_choice(database)
    other = {key: Choice({"push": "pass", "pass": "push"}[c.option]) for key, c in entry.choices.items()}
    change(
        database,
        "UPDATE entries SET body = ? WHERE number = ?",
        pack(replace(entry, choices=other)),
        entry.number,
    )
    assert audit(Stored(database), played.taps, {}).lost


def test_a_choice_that_also_took_a_later_turn_was_applied_twice(played, database):
    race = Stored(database).races()[0]
    again = {f"99/{next(iter(race.seats))}": Choice("push")}
    change(database, "UPDATE races SET snapshot = ?", pack(replace(race, choices={**race.choices, **again})))
    assert audit(Stored(database), played.taps, {}) == Findings(twice=1)


def test_a_snapshot_saved_without_its_log_entry_is_half_applied(played, database):
    change(database, "DELETE FROM entries WHERE number = (SELECT max(number) FROM entries)")
    assert audit(Stored(database), played.taps, {}).torn == {Stored(database).races()[0].id}


async def test_an_early_pass_by_a_winded_runner_is_found_in_the_turn_that_followed():
    async with hosting() as host:
        start = seeding.played(seeding.lobby(host.stub.channels.new_id(), 2), turns=0)
        race = start.race
        waiting = next(d for d in queries.decisions(race.game) if d.runner in race.seats and not d.due)
        runners = tuple(replace(each, winded=each.id == waiting.runner) for each in race.game.runners)
        race = replace(race, game=replace(race.game, runners=runners))
        await seeding.install(
            host, [seeding.Played(race, [*start.log[:-1], replace(start.log[-1], game=race.game)])]
        )
        await host.start()
        party = Party(host.stub, 2, stored=host.stored)
        party.early_share = 0
        player = next(each for each in party.players if each.id == race.seats[waiting.runner])
        control = f"choose:{race.id}:{waiting.moment}:pass"
        early = await answered(await host.stub.click(player, host.stub.channels.board(2), control))
        while waiting.id in host.stored.races()[0].choices:
            await party.tap()
            await host.rest()

        assert reading.acknowledged(early)
        assert audit(host.stored, host.stub.channels.taps.values(), {race.id: race.logged}) == Findings()


@pytest.mark.parametrize(("winded", "lost"), [(True, set()), (False, {7})])
async def test_a_saved_push_that_left_no_trace_is_lost_unless_its_runner_could_no_longer_push(winded, lost):
    race, log = seeding.played(seeding.lobby(10**12, 2), to_round=2)
    player = people_in(2)[1]
    runners = tuple(replace(each, winded=winded, tripped=False, last_round=1) for each in race.game.runners)
    race = replace(race, game=replace(race.game, runners=runners), requests=(7,))
    moment = next(d.moment for d in queries.decisions(race.game) if race.seats.get(d.runner) == player.id)
    tap = Tap(7, player, 2, f"choose:{race.id}:{moment}:push", None, answer=Answer(0, b"Push: noted."))
    async with hosting() as host:
        await seeding.install(host, [seeding.Played(race, [*log[:-1], replace(log[-1], game=race.game)])])
        assert audit(host.stored, [tap], {race.id: race.logged}).lost == lost
