"""A click that takes a turn, beside the floor: a bare discord.py handler with one commit and one edit.

Each is a process of its own on the same stub code, with no added delay. They are clicked in turn, each when
all the others are at rest. A time runs from the gateway event to the stub's receipt of the edit.
"""

import asyncio
import sqlite3
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from statistics import median
from time import perf_counter

import msgspec

from benchmarks.harness import floor, seeding
from benchmarks.harness.channels import Content
from benchmarks.harness.figures import milliseconds
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.party import NAMES, OPENERS, Party, people_in
from benchmarks.harness.stub import answered
from bot.board import components as ui
from bot.records.race import Options
from bot.store import schema
from engine import games
from engine.state import RaceState

FOOTRACE, RELAY = 2, 3  # channels: an even one plays foot races
FIRST_LONG_CHANNEL, FIRST_STORED_CHANNEL = 100, 10_000
EARLY_ROUND, LATE_ROUND = 2, 200
LONG_RACES = 4  # of each game at each of those rounds
WARM_UP = 3
MOST_TAPS_TO_A_TURN = 30


def run(quick: bool) -> dict[str, object]:
    return asyncio.run(_measure(100, 10_000, seconds=40) if quick else _measure(400, 100_000, seconds=420))


async def _measure(clicks: int, stored: int, seconds: float) -> dict[str, object]:
    until = perf_counter() + seconds
    async with AsyncExitStack() as stack:
        bare, fresh, full = [await stack.enter_async_context(hosting()) for _ in range(3)]
        await _store_finished(full, stored)
        stored_bytes = full.database.stat().st_size
        parties = {
            f"{party.game}{suffix}": [(host, party)]
            for host, suffix in ((fresh, ""), (full, " stored"))
            for party in (Party(host.stub, FOOTRACE), Party(host.stub, RELAY))
        } | await _long_races(fresh)
        fresh.settings = full.settings = {"ROUND_SECONDS": "0"}  # no waiting on rounds without a click
        await asyncio.gather(bare.start("floor"), fresh.start(), full.start())
        times: defaultdict[str, list[float]] = defaultdict(list)
        for count in range(WARM_UP + clicks):
            for name, playing in parties.items():
                times["floor"].append(await _floor_click(bare))
                times[name].append(await _turn(*playing[count % len(playing)]))
            if count < WARM_UP:
                times.clear()
            elif perf_counter() > until:
                break

    def ratio(name: str, baseline: str) -> float:
        return round(median(times[name]) / median(times[baseline]), 2)

    return {
        "ratio_to_floor": max(ratio(game, "floor") for game in OPENERS),
        "ratios": {game: ratio(game, "floor") for game in OPENERS},
        "round_200_to_round_2": {game: ratio(f"{game} late", f"{game} early") for game in OPENERS},
        "stored_to_empty": {game: ratio(f"{game} stored", game) for game in OPENERS},
        "stored_races": stored,
        "kb_per_stored_race": round(stored_bytes / stored / 1000),
        "clicks_of_each": len(times["relay"]),
        "median_ms": {name: milliseconds(each) for name, each in times.items()},
    }


async def _floor_click(host: Host) -> float:
    button = msgspec.Raw(msgspec.json.encode(ui.rows(ui.button("Push", floor.CONTROL))))
    message = host.stub.channels.post(FOOTRACE, Content("Your turn.", button))
    tap = await answered(await host.stub.click(people_in(FOOTRACE)[1], message, floor.CONTROL))
    await host.rest()
    return tap.seconds


async def _turn(host: Host, party: Party) -> float:
    """Plays on until a choice is answered with the board, which shows that it took a turn."""
    party.early_share = 0
    for _ in range(MOST_TAPS_TO_A_TURN):
        tap = await party.tap()
        await host.rest()
        if tap and tap.answer and tap.answer.public and tap.control.startswith("choose"):
            return tap.seconds
    raise RuntimeError(f"No turn was taken in channel {party.channel}:\n{host.log}")


async def _long_races(host: Host) -> dict[str, list[tuple[Host, Party]]]:
    """One slow course a game, near its start and 200 rounds in. Odds are off, as they come after a click."""
    channels = iter(range(FIRST_LONG_CHANNEL, FIRST_STORED_CHANNEL))
    parties, races = defaultdict(list), []
    for stage, to_round in (("early", EARLY_ROUND), ("late", LATE_ROUND)):
        for _ in range(LONG_RACES * len(OPENERS)):
            party = Party(host.stub, next(channels))
            start = seeding.lobby(
                host.stub.channels.new_id(), party.channel, _slow_course(party.game), Options(odds=False)
            )
            races.append(seeding.played(start, to_round=to_round))
            assert to_round <= races[-1].race.game.round < to_round + 10 and not races[-1].race.over
            parties[f"{party.game} {stage}"].append((host, party))
    await seeding.install(host, races)
    return parties


def _slow_course(game: str) -> RaceState:
    if game == "footrace":
        plodder = {"level": 1, "athletics": -12, "endurance": 100, "acrobatics": 0}
        keys = {"goal": 2000, "jog": 3, "runners": [plodder | {"name": name} for name in NAMES]}
    else:
        teams = [{"name": f"Team {n}", "runners": [{"name": name}]} for n, name in enumerate(NAMES)]
        keys = {"legs": [{"progress": 100}] * 4, "teams": teams}
    course: RaceState = games.rules_for(game).read(keys)
    return course


async def _store_finished(host: Host, count: int) -> None:
    """Copies of one finished race of each game, logs included, spread over 500 servers."""
    channels = (FIRST_STORED_CHANNEL, FIRST_STORED_CHANNEL + 1)
    await seeding.install(host, [seeding.played(seeding.lobby(n, each)) for n, each in enumerate(channels)])
    copies = (
        f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT {count // 2 - 1})"
    )
    moved = {"id": "id + 2 * n", "race_id": "race_id + 2 * n", "guild_id": "(1 + n % 500) << 22"}
    with closing(sqlite3.connect(host.database)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")  # the bot turns its log back on
        for table, key in ((schema.races, "id"), (schema.entries, "race_id"), (schema.people, "race_id")):
            columns = [column.name for column in table.columns]
            values = ", ".join(moved.get(name, name) for name in columns)
            originals = f"(SELECT * FROM {table.name} WHERE {key} < 2)"
            connection.execute(
                f"{copies} INSERT INTO {table.name} ({', '.join(columns)}) "
                f"SELECT {values} FROM copies CROSS JOIN {originals}"
            )
        connection.commit()
