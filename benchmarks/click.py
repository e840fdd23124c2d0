"""A click that takes a turn, beside the floor: a bare discord.py handler with one commit and one edit.

Each is a process of its own on the same stub code, over TLS and with no added delay. They are clicked in
turn, each when the other is at rest. A time runs from the gateway event to the stub's receipt of the edit.
Processor time is all that the bot and its workers use over whole default races, from the command that opens
one to its replay, divided by the choices that were tapped. A bot that skips any of its work gets no score.
"""

import asyncio
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from statistics import median
from time import perf_counter, time
from typing import Any

import msgspec

from benchmarks.harness import durability, floor, profile, reading, seeding
from benchmarks.harness.audit import audit
from benchmarks.harness.channels import Content
from benchmarks.harness.extras import IN_TIME_SECONDS, LEAST_SHARES, Extras
from benchmarks.harness.figures import milliseconds
from benchmarks.harness.games import GAMES, every_game
from benchmarks.harness.host import BOT, Host, hosting
from benchmarks.harness.party import Party, people_in
from benchmarks.harness.seeding import Group
from benchmarks.harness.stub import answered

MOST_TAPS_TO_A_RACE = 500
SMALLEST_PART_MS = 0.05
FIRST_HELD_CHANNEL = 1000
JUDGING_SECONDS = 3


@dataclass
class Cost:
    """Of one game's races."""

    races: int = 0
    clicks: int = 0
    tricks: int = 0
    answers: list[float] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=lambda: {"bot": 0, "workers": 0})
    samples: Counter[str] = field(default_factory=Counter)

    @property
    def milliseconds(self) -> float:
        return 1000 * sum(self.seconds.values()) / self.clicks

    def parts(self) -> dict[str, float]:
        """Milliseconds a click: each process's measured time, shared out as its samples fell."""
        parts = {}
        for where, seconds in self.seconds.items():
            parts[where] = each = 1000 * seconds / self.clicks
            own = {part: n for part, n in self.samples.most_common() if part.startswith(where)}
            parts |= {part: each * n / sum(own.values()) for part, n in own.items()}
        return {part: round(ms, 2) for part, ms in parts.items() if ms >= SMALLEST_PART_MS}


def run(quick: bool, games: Sequence[str] = (), by_part: bool = False) -> dict[str, object]:
    races, seconds = (6, 25) if quick else (12, 90)
    return asyncio.run(measure(games or every_game(), races, seconds, by_part=by_part))


async def measure(
    games: Sequence[str], races: int, seconds: float, *, by_part: bool = False, program: str = BOT
) -> dict[str, Any]:
    """Plays up to `races` of each game within `seconds`. Sampling `by_part` adds to the bot's cost."""
    until = perf_counter() + seconds
    groups = seeding.groups((1 + races) * len(games), games)
    costs = {game: Cost() for game in games}
    floor_answers: list[float] = []
    async with hosting(tls=True) as bare, hosting(tls=True) as host:
        await seeding.save_characters(host, groups)
        held = await _races_to_hold_up(host, games)
        host.settings = {"ROUND_SECONDS": "0"}  # no waiting on rounds without a click
        if by_part:
            profile.turn_on(host.folder)
        await asyncio.gather(bare.start(floor.PROGRAM), host.start(program))
        await host.rest()
        failed = {
            "answers_before_committing": await durability.answers_before_committing(host, held),
            "commits_not_synced": not await durability.syncs_each_commit(host),
        }
        if undone := _named(failed):
            return _no_score(undone)

        # Warming up, side by side so that every worker gets its share of it.
        await asyncio.gather(*(_race(group, host, bare, Cost(), []) for group in groups[: len(games)]))
        extras, floor_began = Extras(host.stub.channels), sum(bare.cpu_seconds())
        for group in groups[len(games) :]:
            if perf_counter() < until or not costs[group.game].races:
                await _race(group, host, bare, costs[group.game], floor_answers)
        floor_ms = 1000 * (sum(bare.cpu_seconds()) - floor_began) / len(floor_answers)

        shown = extras.judge(host.stored, host.stored.races(), time() + IN_TIME_SECONDS, JUDGING_SECONDS)
        failed = _skipped(host, shown) | {"the_floor_skipped_work": not await _floor_did_its_work(bare)}
        failed["no_trick_used"] = any(GAMES[game].has_tricks and not costs[game].tricks for game in games)
        checks = {key: shown[key] for key in LEAST_SHARES} | host.faults()
    if undone := _named(failed):
        return _no_score(undone) | checks
    return _score(costs, floor_answers, floor_ms) | {"work_not_done": []} | checks


def _named(failed: dict[str, bool]) -> list[str]:
    return [name for name, happened in failed.items() if happened]


def _no_score(undone: list[str]) -> dict[str, Any]:
    return {"ratio_to_floor": None, "cpu_ratio_to_floor": None, "work_not_done": undone}


def _score(costs: dict[str, Cost], floor_answers: list[float], floor_ms: float) -> dict[str, Any]:
    games: dict[str, Any] = {
        game: {
            "ratio_to_floor": round(median(cost.answers) / median(floor_answers), 2),
            "cpu_ratio_to_floor": round(cost.milliseconds / floor_ms, 2),
            "races": cost.races,
            "clicks": cost.clicks,
            "tricks": cost.tricks,
            "answer_ms": milliseconds(cost.answers),
            "cpu_ms": round(cost.milliseconds, 2),
            "cpu_ms_by_part": cost.parts(),
        }
        for game, cost in costs.items()
    }
    worst = {
        key: max(each[key] for each in games.values()) for key in ("ratio_to_floor", "cpu_ratio_to_floor")
    }
    floor_figures = {"answer_ms": milliseconds(floor_answers), "cpu_ms": round(floor_ms, 2)}
    return worst | {"floor": floor_figures, "games": games}


async def _races_to_hold_up(host: Host, games: Sequence[str]) -> list[Party]:
    """Installs a race of each game that waits for a choice, and returns its players."""
    parties = [
        Party(host.stub, channel, game=game, stored=host.stored)
        for channel, game in enumerate(games, FIRST_HELD_CHANNEL)
    ]
    lobbies = [seeding.lobby(host.stub.channels.new_id(), each.channel, each.game) for each in parties]
    await seeding.install(host, [seeding.played(lobby, turns=0) for lobby in lobbies])
    return parties


def _skipped(host: Host, shown: dict[str, float | None]) -> dict[str, bool]:
    """For each kind of work that a click owes, whether the bot left any of it undone."""
    taps = [tap for tap in host.stub.channels.taps.values() if tap.channel < FIRST_HELD_CHANNEL]
    findings = audit(host.stored, taps, {})
    return {
        "lost": bool(findings.lost) or any(tap.answer is None for tap in taps),
        "wrongly_refused": bool(findings.wrongly_refused),
        "applied_twice_or_by_half": bool(findings.twice or findings.torn),
        "results_without_replay": bool(shown["results_without_replay"]),
        **{key: (shown[key] or 0) < least for key, least in LEAST_SHARES.items()},
        **{fault: bool(counts) for fault, counts in host.faults().items()},
    }


async def _floor_did_its_work(bare: Host) -> bool:
    with closing(sqlite3.connect(bare.folder / floor.DATABASE)) as database:
        committed = {click for (click,) in database.execute("SELECT id FROM clicks")}
    return committed == bare.stub.channels.taps.keys() and await durability.syncs_each_commit(bare)


async def _race(group: Group, host: Host, bare: Host, cost: Cost, floor_answers: list[float]) -> None:
    party = group.party(host)
    party.early_share, party.replay, party.reads_log = 0, False, False
    profile.take(host.folder)
    before = host.cpu_seconds()
    for _ in range(MOST_TAPS_TO_A_RACE):
        if not (tap := await party.tap()):
            break
        await host.rest()
        cost.clicks += tap.control.startswith("choose")
        cost.tricks += reading.used_a_trick(tap)
        if reading.took_a_turn(tap):
            cost.answers.append(tap.seconds)
            floor_answers.append(await _floor_click(bare))
    else:
        raise RuntimeError(f"The race in channel {group.channel} did not end:\n{host.log}")
    await host.rest()
    for where, first, last in zip(cost.seconds, before, host.cpu_seconds(), strict=True):
        cost.seconds[where] += last - first
    cost.samples += profile.take(host.folder)
    cost.races += 1


async def _floor_click(bare: Host) -> float:
    components = msgspec.Raw(msgspec.json.encode(floor.COMPONENTS))
    message = bare.stub.channels.post(1, Content("Your turn.", components))
    tap = await answered(await bare.stub.click(people_in(1)[1], message, floor.CONTROL))
    await bare.rest()
    return tap.seconds
