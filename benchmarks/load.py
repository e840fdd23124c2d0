"""1,000 races at once, of every game and with varied parties, each tapped every 5 seconds on average.

The bot starts cold on races that are already under way. A finished race is replaced, so commands, lobbies
and replays are part of the load. Times run from the tap to Discord's receipt, and so include the stub's
delay in each direction. The full run also tries fewer races, and more until the bot stops holding them.
"""

import asyncio
import contextlib
import gc
from collections import Counter
from collections.abc import Sequence
from time import perf_counter, process_time, time
from typing import Any

from benchmarks.harness import reading, seeding
from benchmarks.harness.audit import audit
from benchmarks.harness.conditions import USUAL, Conditions
from benchmarks.harness.extras import Extras
from benchmarks.harness.figures import milliseconds
from benchmarks.harness.games import every_game
from benchmarks.harness.host import BOT, Host, hosting
from benchmarks.harness.party import Party, play_together
from bot.runtime.event_loop import run_quickly

RACES = 1000
GAP = 5
HEAVIER = (1200, 1500, 2000, 2500, 3000, 4000)
LIGHTER = (500,)
IN_BRIEF = (
    *("holds", "falls_short_on", "clicks_per_second", "late", "lost", "p50_ms", "p99_ms"),
    *("with_picture", "with_odds", "results_without_replay", "cores_used"),
)
# It holds if it has none of these, and at least these shares.
FAULTS = (
    *("late", "lost", "wrongly_refused", "applied_twice", "half_applied"),
    *("results_without_replay", "errors_logged", "discord_violations"),
)
SHARES = {"pace_kept": 0.9, "with_picture": 0.95, "with_odds": 0.9}
REPEAT_EVERY = 100
LAST_ANSWER_SECONDS = 6  # a click with no answer this long after the end is lost
LAST_REPLAY_SECONDS = 3
SEED = 7


def run(quick: bool, games: Sequence[str] = (), postgres: str = "") -> dict[str, object]:
    def held(races: int, seconds: float, judging: float) -> dict[str, Any]:
        return run_quickly(hold(races, seconds, games=games, judging=judging, postgres=postgres))

    if quick:
        return held(RACES, 20, 4)
    last = figures = held(RACES, 120, 60)
    if postgres:  # which is no longer empty
        return figures
    steps = {races: held(races, 30, 15) for races in LIGHTER}
    for races in HEAVIER:
        if last["late"] or last["lost"]:
            break
        last = steps[races] = held(races, 30, 15)
    steps[RACES] = figures
    return figures | {
        "loads": {races: {key: steps[races][key] for key in IN_BRIEF} for races in sorted(steps)},
        "stops_holding_at": min((races for races, step in steps.items() if not step["holds"]), default=None),
    }


def verdict(figures: dict[str, Any]) -> dict[str, object]:
    short = [key for key in FAULTS if figures[key]]
    short += [key for key, least in SHARES.items() if (figures[key] or 0) < least]
    return {"holds": not short, "falls_short_on": short}


async def hold(
    races: int,
    seconds: float,
    conditions: Conditions = USUAL,
    *,
    games: Sequence[str] = (),
    gap: float = GAP,
    judging: float = 5,
    program: str = BOT,
    postgres: str = "",
) -> dict[str, Any]:
    """`judging` is the time in seconds for checking pictures and odds afterwards."""
    async with hosting(conditions, SEED, postgres) as host:
        groups = seeding.groups(races, games or every_game())
        gc.disable()  # a collection in the harness would be counted against the bot
        try:
            seeded = await seeding.at_every_stage(host, groups, SEED)
            await host.start(program)
            host.stub.repeat_every = REPEAT_EVERY
            extras, ended = Extras(host.stub.channels), time() + seconds
            cores = await _play(host, [group.party(host, SEED) for group in groups], gap, seconds)
            memory = round(host.process.memory_info().rss / 2**20)
            host.kill()
            figures = {"races": races, "seconds": seconds} | _clicks(host, seeded, seconds, races / gap)
            figures |= extras.judge(host.stored, host.stored.races(), ended, judging) | host.faults()
        finally:
            gc.enable()
        return (
            verdict(figures)
            | figures
            | {
                "cores_used": cores,
                "memory_mb": memory,
                "requests": dict(host.stub.api.requests),
                "replies": dict(host.stub.api.replies),
            }
        )


async def _play(host: Host, parties: list[Party], gap: float, seconds: float) -> dict[str, float]:
    def used() -> tuple[float, ...]:
        return (*host.cpu_seconds(), process_time())

    before, until = used(), perf_counter() + seconds
    playing = asyncio.create_task(play_together(parties, gap, until, grace=LAST_ANSWER_SECONDS))
    await asyncio.sleep(seconds)
    spent = zip(("bot", "workers", "harness"), before, used(), strict=True)
    with contextlib.suppress(TimeoutError):  # parties who only wait for a board need not hold up the end
        await asyncio.sleep(LAST_REPLAY_SECONDS)
        async with asyncio.timeout(LAST_ANSWER_SECONDS - LAST_REPLAY_SECONDS):
            for tap in list(host.stub.channels.taps.values()):
                await tap.done.wait()
    playing.cancel()
    return {name: round((after - first) / seconds, 2) for name, first, after in spent}


def _clicks(host: Host, seeded: dict[int, int], seconds: float, offered: float) -> dict[str, Any]:
    taps = list(host.stub.channels.taps.values())
    findings = audit(host.stored, taps, seeded)
    responses = [tap.responded_at - tap.sent_at for tap in taps if tap.responded_at]
    unanswered = {tap.id for tap in taps if tap.answer is None}
    return {
        "clicks": len(taps),
        "clicks_per_second": round(len(taps) / seconds),
        # Players wait for an answer before they tap again, so a bot that slows them down has failed too.
        "pace_kept": round(len(taps) / seconds / offered, 2),
        "late": len(taps) - len(responses),  # the stub takes no first response after 3 seconds
        "lost": len(findings.lost | unanswered),
        "acknowledged_but_missing": len(findings.lost),
        "wrongly_refused": len(findings.wrongly_refused),
        "applied_twice": findings.twice,
        "half_applied": len(findings.torn),
        "deferred": sum(tap.deferred for tap in taps),
        "refused": sum(map(reading.refused, taps)),
        "p50_ms": milliseconds(responses),
        "p99_ms": milliseconds(responses, 99),
        "slowest_answer_ms": milliseconds((tap.seconds for tap in taps if tap.answer), 100),
        "by_control": dict(Counter(tap.control.partition(":")[0] for tap in taps).most_common()),
    }
