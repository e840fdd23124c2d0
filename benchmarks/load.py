"""1,000 races at once, half of each game, each tapped every 5 seconds on average.

The bot starts cold on races that are already under way. A finished race is replaced, so commands, lobbies
and replays are part of the load. Times run from the tap to Discord's receipt, and so include the stub's
delay in each direction. The full run also tries fewer races, and more until the bot stops holding them.
"""

import asyncio
import gc
from collections import Counter
from time import perf_counter, process_time
from typing import Any

from benchmarks.harness import reading, seeding
from benchmarks.harness.audit import audit, count_races
from benchmarks.harness.conditions import USUAL, Conditions
from benchmarks.harness.figures import milliseconds
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.party import Party, play_together
from benchmarks.harness.payloads import EPHEMERAL, Message

RACES = 1000
GAP = 5
HEAVIER = (1500, 2000, 2500, 3000, 4000)
LIGHTER = (100, 300)
IN_BRIEF = (
    *("clicks_per_second", "late", "lost", "acknowledged_but_missing", "applied_twice", "p50_ms", "p99_ms"),
    *("boards_with_picture", "boards_with_odds", "cores_used"),
)
REPEAT_EVERY = 100
LAST_ANSWER_SECONDS = 12  # a click with no answer this long after the end is lost
SEED = 7


def run(quick: bool) -> dict[str, object]:
    figures = asyncio.run(hold(RACES, 20 if quick else 120))
    if quick:
        return figures
    steps = {races: asyncio.run(hold(races, 30)) for races in LIGHTER}
    last = figures
    for races in HEAVIER:
        if not _holds(last):
            break
        last = steps[races] = asyncio.run(hold(races, 30))
    return figures | {
        "other_loads": {races: {key: step[key] for key in IN_BRIEF} for races, step in steps.items()},
        "stops_holding_at": None if _holds(last) else last["races"],
    }


def _holds(figures: dict[str, Any]) -> bool:
    """Players wait for an answer before they tap again, so a bot that slows them down has failed too."""
    kept_up = figures["clicks_per_second"] >= 0.9 * figures["races"] / GAP
    return kept_up and not (figures["late"] or figures["lost"] or figures["applied_twice"])


async def hold(races: int, seconds: float, conditions: Conditions = USUAL) -> dict[str, Any]:
    async with hosting(conditions, SEED) as host:
        under_way = seeding.at_every_stage(host, range(1, races + 1), SEED)
        seeded = {race.id: race.logged for race, _ in under_way}
        await seeding.install(host, under_way)
        await host.start()
        host.stub.repeat_every = REPEAT_EVERY
        extras = _Extras()
        host.stub.channels.on_write = extras.see
        parties = [Party(host.stub, channel, SEED) for channel in range(1, races + 1)]
        gc.disable()  # a collection in the harness would be counted against the bot
        try:
            cores = await _play(host, parties, seconds)
        finally:
            gc.enable()
        memory = round(host.process.memory_info().rss / 2**20)
        host.kill()
        figures = {"races": races, "seconds": seconds} | _clicks(host, seeded, seconds) | extras.shares()
        return figures | {
            "races_finished": count_races(host.database, live=False),
            "cores_used": cores,
            "memory_mb": memory,
            "requests": dict(host.stub.api.requests),
            "replies": dict(host.stub.api.replies),
            "errors_logged": host.errors(),
        }


async def _play(host: Host, parties: list[Party], seconds: float) -> dict[str, float]:
    def used() -> tuple[float, ...]:
        return (*host.cpu_seconds(), process_time())

    before, until = used(), perf_counter() + seconds
    playing = asyncio.create_task(play_together(parties, GAP, until, grace=LAST_ANSWER_SECONDS))
    await asyncio.sleep(seconds)
    spent = zip(("bot", "workers", "harness"), before, used(), strict=True)
    await playing
    return {name: round((after - first) / seconds, 2) for name, first, after in spent}


def _clicks(host: Host, seeded: dict[int, int], seconds: float) -> dict[str, object]:
    taps = list(host.stub.channels.taps.values())
    findings = audit(host.database, taps, seeded)
    responses = [tap.responded_at - tap.sent_at for tap in taps if tap.responded_at]
    unanswered = {tap.id for tap in taps if tap.answer is None}
    return {
        "clicks": len(taps),
        "clicks_per_second": round(len(taps) / seconds),
        "late": len(taps) - len(responses),  # the stub takes no first response after 3 seconds
        "lost": len(findings.lost | unanswered),
        "acknowledged_but_missing": len(findings.lost),
        "applied_twice": findings.twice,
        "half_applied": len(findings.torn),
        "deferred": sum(tap.deferred for tap in taps),
        "refused": sum(map(reading.refused, taps)),
        "p50_ms": milliseconds(responses),
        "p99_ms": milliseconds(responses, 99),
        "slowest_answer_ms": milliseconds((tap.seconds for tap in taps if tap.answer), 100),
        "by_control": dict(Counter(tap.control.partition(":")[0] for tap in taps).most_common()),
    }


class _Extras:
    """Counts the live boards that were shown, and those that had a picture or odds at some point."""

    def __init__(self) -> None:
        self._boards: set[int] = set()
        self._pictured: set[int] = set()
        self._with_odds: set[int] = set()

    def see(self, message: Message) -> None:
        if b'"autopilot:' in message.components and not message.flags & EPHEMERAL:
            self._boards.add(message.id)
            if message.files:
                self._pictured.add(message.id)
            if b" win " in message.components:
                self._with_odds.add(message.id)

    def shares(self) -> dict[str, object]:
        boards = max(len(self._boards), 1)
        return {
            "boards_with_picture": round(len(self._pictured) / boards, 3),
            "boards_with_odds": round(len(self._with_odds) / boards, 3),
        }
