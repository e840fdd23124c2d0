"""What the bot asks of a small machine: its memory together with its workers', and its time to start.

Memory is the proportional set size, which counts a page that processes share once among them. The harness
imposes the cap as the kernel would: whenever their sum is over it, the largest process gets SIGKILL. The
floor for a start is the bare discord.py client of `click`. Both run over TLS.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from statistics import median
from time import perf_counter, time
from typing import Any, NamedTuple

import psutil

from benchmarks.harness import floor, reading, seeding
from benchmarks.harness.audit import audit
from benchmarks.harness.characters import USUAL_KINDS
from benchmarks.harness.conditions import USUAL
from benchmarks.harness.extras import IN_TIME_SECONDS, Extras
from benchmarks.harness.games import every_game
from benchmarks.harness.host import BOT, START_SECONDS, Host, hosting
from benchmarks.harness.party import play_together

RACES = 20
GAP = 2.5  # twice the pace of `load`, so that races end and every kind of worker is needed
LEAST_SHARE = 0.5  # of turns with their picture, and with odds. `load` has the goals for those
CAP_MB = 512
MB = 2**20
READY = "Ready as"
READY_LOOK_SECONDS, MEMORY_LOOK_SECONDS = 0.01, 0.1
LAST_ANSWER_SECONDS, JUDGING_SECONDS = 3, 2
SEED = 5


class Start(NamedTuple):
    connected: float  # seconds from the command
    ready: float  # discord.py calls a client ready once no server has arrived for two seconds
    idle_megabytes: float


def run(quick: bool, games: Sequence[str] = ()) -> dict[str, object]:
    starts, seconds = (1, 18) if quick else (3, 30)
    figures = asyncio.run(play_under_cap(games or every_game(), RACES, seconds))
    return figures | asyncio.run(time_starts(starts))


async def time_starts(starts: int) -> dict[str, Any]:
    """The bot's first start makes its database, and is reported apart from the `starts` after it."""
    async with hosting(tls=True) as bare, hosting(tls=True) as host:
        first = await _start_and_kill(host, BOT)
        pairs = [
            (await _start_and_kill(host, BOT), await _start_and_kill(bare, floor.PROGRAM))
            for _ in range(starts)
        ]
    ours, floors = (Start(*map(median, zip(*each, strict=True))) for each in zip(*pairs, strict=True))
    return {
        "start_ratio_to_floor": round(ours.ready / floors.ready, 2),
        "connect_ratio_to_floor": round(ours.connected / floors.connected, 2),
        "idle_megabytes": round(ours.idle_megabytes),
        "starts": {
            name: {key: round(figure, 2) for key, figure in start._asdict().items()}
            for name, start in (("bot", ours), ("floor", floors), ("bot_without_a_database", first))
        },
    }


async def _start_and_kill(host: Host, program: str) -> Start:
    began = perf_counter()
    await host.start(program)
    connected = perf_counter() - began
    async with asyncio.timeout(START_SECONDS):
        while READY not in host.log:  # noqa: ASYNC110 (another process writes it)
            await asyncio.sleep(READY_LOOK_SECONDS)
    ready = perf_counter() - began
    await host.rest()
    idle = sum(_sizes(host).values())
    host.kill()
    (host.folder / "log").unlink()
    return Start(connected, ready, idle / MB)


async def play_under_cap(
    games: Sequence[str], races: int, seconds: float, cap_mb: int = CAP_MB
) -> dict[str, Any]:
    async with hosting(USUAL, SEED, tls=True) as host:
        groups = seeding.groups(races, games, USUAL_KINDS[:3])
        seeded = await seeding.at_every_stage(host, groups, SEED)
        await host.start()
        extras, ended = Extras(host.stub.channels), time() + seconds
        parties = [group.party(host, SEED) for group in groups]
        playing = asyncio.create_task(
            play_together(parties, GAP, perf_counter() + seconds, LAST_ANSWER_SECONDS)
        )
        peak = await _peak_under_cap(host, seconds + IN_TIME_SECONDS, cap_mb * MB)
        if peak > cap_mb * MB:
            playing.cancel()
            return {"megabytes": None, "plays_on_under_cap": False, "work_not_done": ["killed_at_the_cap"]}
        await playing
        family = host.family()
        memory = {
            "megabytes": round(peak / MB),
            "megabytes_by_process": [round(size / MB) for size in _sizes(host).values()],
            "megabytes_if_alone": round(_if_alone(family) / MB),
        }
        host.kill()

        taps = host.stub.channels.taps.values()
        findings = audit(host.stored, taps, seeded)
        shown = extras.judge(host.stored, host.stored.races(), ended, JUDGING_SECONDS)
        failed = {
            "lost": findings.lost or findings.wrongly_refused or any(tap.answer is None for tap in taps),
            "no_race_finished": not shown["results"],
            "no_replay": shown["results_without_replay"] == shown["results"],
            **{key: (shown[key] or 0) < LEAST_SHARE for key in ("with_picture", "with_odds")},
            **host.faults(),
        }
        undone = [name for name, happened in failed.items() if happened]
        return {
            **({"megabytes": None} if undone else memory),
            "plays_on_under_cap": not undone,
            "work_not_done": undone,
            "cap_megabytes": cap_mb,
            "clicks": sum(map(reading.acknowledged, taps)),
            **shown,
            **host.faults(),
        }


async def _peak_under_cap(host: Host, seconds: float, cap: int) -> int:
    """Returns the largest size seen in `seconds`, or at once if it is over the cap."""
    until, peak = perf_counter() + seconds, 0
    while perf_counter() < until:
        sizes = _sizes(host)
        peak = max(peak, sum(sizes.values()))
        if peak > cap:
            max(sizes, key=sizes.__getitem__).kill()
            break
        await asyncio.sleep(MEMORY_LOOK_SECONDS)
    return peak


def _sizes(host: Host) -> dict[psutil.Process, int]:
    """The proportional set size of the bot, and then of each worker."""
    sizes = {}
    for process in host.family():
        with suppress(psutil.NoSuchProcess):
            sizes[process] = process.memory_full_info().pss
    return sizes


def _if_alone(family: Sequence[psutil.Process]) -> int:
    """Their size now if no other program shared their libraries, as the harness does."""
    own = 0
    of_files: defaultdict[str, int] = defaultdict(int)
    for process in family:
        for mapped in process.memory_maps():
            own += mapped.anonymous
            of_files[mapped.path] = max(of_files[mapped.path], mapped.rss - mapped.anonymous)
    return own + sum(of_files.values())
