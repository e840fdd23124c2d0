"""What a release stored must open, whole, in every later one.

released/format-1.db holds a finished foot race (with a bet, a hidden hurdle and an undone finish), a
play-by-post one and a relay that are under way, two characters and a course. format-2.db holds a
foot race and a chase with a boulder, each both finished and under way, a relay, a chase's lobby, two
characters and a course. Never regenerate the files in released/: if a test here fails, the change needs a
migration.
"""

import json
import sqlite3
import zlib
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, select

from bot.board import export, layout
from bot.cli.verify import check_export
from bot.records.log import Entry
from bot.records.per_game import logged_events
from bot.records.race import Actor, Race
from bot.store.characters import CharacterStore
from bot.store.codec import FORMAT
from bot.store.courses import saved_courses
from bot.store.points import net_of
from bot.store.schema import metadata
from bot.table import hosting, playing
from engine import games
from engine.actions import Start
from engine.footrace.events import Ran
from migrations import format2, format3
from tests.support.room import settings_for
from tests.support.table import Bench, actor

RELEASED = Path(__file__).with_name("released")
GUILD, GM, SPECTATOR, WREN = (1456074443980800000 + n for n in (8, 12, 13, 14))


def defaults():
    """Stored values leave these out, so changing one would change what old rows mean."""
    per_game = [(rules.state, logged_events(rules)) for rules in games.all_rules()]
    _, kinds = msgspec.json.schema_components(
        [kind for state, events in per_game for kind in (Race[state], Entry[state, events])]
    )
    return {
        f"{schema['title'].partition('[')[0]}.{field}": described["default"]
        for schema in kinds.values()
        for field, described in schema.get("properties", {}).items()
        if "default" in described
    }


def renamed(key):
    key = key.replace("Habit.", "Attendance.").replace("Race.habits", "Race.attendance")
    return key.replace("Adventurer.", "Character5e.").replace("Athlete.", "Character4e.")


def holds(now, then):
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list) and all(isinstance(each, str) for each in then):
        return sorted(now) == sorted(then)  # some are sets
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


@pytest.fixture
def released_format():
    return 1


in_each_format = pytest.mark.parametrize("released_format", [1, 2])


@pytest.fixture
async def bench(database_url, monkeypatch, released_format):
    """On whichever database the tests use, upgraded from the released rows in several batches."""
    monkeypatch.setattr(format2, "ROWS_IN_A_BATCH", 2)
    monkeypatch.setattr("bot.store.races.RACES_IN_A_BATCH", 2)
    bench = Bench(settings_for(database_url))
    async with bench.database.transaction() as connection:
        await connection.run_sync(fill_as_released, released_format)
    bench.now = {1: 1767312020, 2: 1800000200}[released_format]  # just after the last click
    async with bench:
        yield bench


def fill_as_released(connection, released_format=1):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    command.upgrade(config, f"000{released_format}")
    tables = MetaData()
    tables.reflect(connection)
    with closing(original(released_format)) as source:
        source.row_factory = sqlite3.Row
        for name, table in tables.tables.items():
            rows = list(map(dict, source.execute(f"SELECT * FROM {name}")))
            if rows and name != "alembic_version":
                connection.execute(table.insert(), rows)


def original(released_format=1):
    return sqlite3.connect(f"{(RELEASED / f'format-{released_format}.db').as_uri()}?immutable=1", uri=True)


def stored(query, *args, released_format=1):
    with closing(original(released_format)) as source:
        return [(key, json.loads(zlib.decompress(body))) for key, body in source.execute(query, args)]


def test_no_default_has_changed():
    released = json.loads((RELEASED / "format-1-defaults.json").read_text())
    # Standing orders are a plain mapping now, in which a missing one is still not given.
    released = {renamed(key): value for key, value in released.items() if not key.startswith("Orders.")}
    for gone in ("Race.story", "Race.last_story", "Race.page_asked", "Wait.expired"):  # see format2/table.py
        del released[gone]
    del released["Character4e.speed"]  # it was always written out
    released["Hurdle.name"] = ""  # a hurdle stored without a name is still a plain one
    released |= json.loads((RELEASED / "format-2-defaults.json").read_text())
    for gone in ("Ran.pushed", "Runner.pushed", "Chase.paces", "Race.last_act"):  # see format3
        del released[gone]
    for gone in ("Fitted.first", "Fitted.finish_unaided"):  # a lobby's by-products, which nothing shows
        del released[gone]
    now = json.loads(json.dumps(defaults()))
    assert {key: now.get(key, "gone") for key in released} == released


async def test_every_race_and_log_entry_opens_with_nothing_missing(bench):
    races = stored("SELECT id, snapshot FROM races")
    assert len(races) == 3
    for race_id, snapshot in races:
        entries = stored("SELECT number, body FROM entries WHERE race_id = ? ORDER BY number", race_id)
        now = [await bench.stored(race_id), *await bench.services.store.log(race_id)]
        assert holds(
            json.loads(msgspec.json.encode(now)),
            [format3.race(format2.race(snapshot)), *format3.log(format2.entry(body) for _, body in entries)],
        )


@pytest.mark.parametrize("released_format", [2])
async def test_a_log_of_patches_ends_on_its_races_game_with_every_push(bench):
    for race_id, _ in stored("SELECT id, snapshot FROM races", released_format=2):
        entries = stored("SELECT number, body FROM entries WHERE race_id = ?", race_id, released_format=2)
        race, log = await bench.stored(race_id), await bench.services.store.log(race_id)
        assert (len(log), log[-1].game) == (len(entries), race.game)
        then = [
            event.get("pushed", False)
            for _, body in entries
            for event in body["events"]
            if event["event"] == "Ran"
        ]
        assert [event.pushed for entry in log for event in entry.events if isinstance(event, Ran)] == then


@pytest.mark.parametrize("released_format", [2])
async def test_a_chase_keeps_its_fates_and_its_boulder_is_a_hazard(bench):
    chase = (await bench.stored(1024)).game
    fates = {runner.name: runner.status for runner in chase.runners}
    assert fates == {"Wren": "escaped", "Moss": "caught", "Tarn": "running", "Guard": "running"}
    assert [(each.id, each.name, each.pace, each.distance) for each in chase.hazards] == [
        ("r3", "Boulder", 20, 39)
    ]
    (course,) = await saved_courses(bench.database, actor(1, 10))
    assert ([each.name for each in course.lobby.hazards], course.lobby.runners) == (["Boulder"], ())
    assert not (course.lobby.tricks or course.lobby.stunts)


@in_each_format
async def test_every_race_shows_plays_on_to_its_end_and_verifies(bench, released_format):
    for race_id, _ in stored("SELECT id, snapshot FROM races", released_format=released_format):
        while not (race := await bench.stored(race_id)).over:
            assert layout.board(race, layout.Extras())
            move_on = partial(playing.act, action=Start()) if race.game.phase == "lobby" else hosting.hurry
            await bench.table.change(race_id, Actor(race.gm, race.guild_id, request=race.version), move_on)
            await bench.settle()
        assert check_export(
            export.as_json(race.game, race.seeds, await bench.services.store.log(race_id)), None
        )


async def test_characters_courses_and_points_are_there(bench):
    saved = await CharacterStore(bench.database, WREN).saved()
    assert [each.character.name for each in saved] == ["Wren Lark", "Wren Swift"]
    (course,) = await saved_courses(bench.database, actor(GM, GUILD))
    assert [hurdle.yard for hurdle in course.lobby.hurdles] == [25, 50, 75, 90]
    assert await net_of(bench.database, GUILD, SPECTATOR) == -100


async def test_every_row_is_rewritten_and_a_record_stays_with_its_course(bench):
    for table in (table for table in metadata.sorted_tables if "format" in table.c):
        assert await bench.database.rows(select(table.c.format).distinct()) in ([(FORMAT,)], [])
    results = metadata.tables["results"].c
    [(race_id, key)] = await bench.database.rows(select(results.race_id, results.course).distinct())
    game = (await bench.stored(race_id)).game
    assert key == games.rules_of(game).course_key(game)
