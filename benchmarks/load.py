"""1,000 races at once, of every game and with varied parties, each tapped every 5 seconds on average.

The bot starts cold, over TLS, on default races that are already under way. A finished race is replaced, so
commands, lobbies and replays are part of the load. Times run from the tap to Discord's receipt, and so
include the stub's delay in each direction.
"""

import asyncio
import contextlib
import gc
from collections import Counter
from collections.abc import Mapping, Sequence
from time import perf_counter, process_time, time
from typing import Any

from benchmarks.harness import durability, reading, seeding
from benchmarks.harness.audit import audit
from benchmarks.harness.conditions import USUAL, Conditions
from benchmarks.harness.extras import LEAST_SHARES, Extras
from benchmarks.harness.figures import milliseconds
from benchmarks.harness.games import GAMES, every_game
from benchmarks.harness.host import BOT, Host, hosting
from benchmarks.harness.party import Party, play_together
from benchmarks.harness.stored import StoredInPostgres
from bot.runtime.event_loop import run_quickly

RACES = 1000
GAP = 5
# It holds if it has none of these, and at least these shares.
FAULTS = (
    *("late", "lost", "wrongly_refused", "applied_twice", "half_applied"),
    *("commits_not_synced", "no_trick_used", "results_without_replay", "errors_logged", "discord_violations"),
)
SHARES = {"pace_kept": 0.9, **LEAST_SHARES}
SHARES_ON_POSTGRES = SHARES | {"with_odds": 0.8}
REPEAT_EVERY = 100
LAST_ANSWER_SECONDS = 6  # a click with no answer this long after the end is lost
LAST_REPLAY_SECONDS = 3
SEED = 7


def run(quick: bool, games: Sequence[str] = (), postgres: str = "", races: int = RACES) -> dict[str, object]:
    seconds, judging = (20, 3) if quick else (60, 10)
    return run_quickly(hold(races, seconds, games=games, judging=judging, postgres=postgres))


def verdict(figures: dict[str, Any], shares: Mapping[str, float] = SHARES) -> dict[str, object]:
    short = [key for key in FAULTS if figures[key]]
    short += [key for key, least in shares.items() if (figures[key] or 0) < least]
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
    async with hosting(conditions, SEED, postgres, tls=True) as host:
        groups = seeding.groups(races, games or every_game())
        gc.disable()  # a collection in the harness would be counted against the bot
        try:
            seeded = await seeding.at_every_stage(host, groups, SEED)
            await host.start(program)
            host.stub.repeat_every = REPEAT_EVERY
            extras, ended = Extras(host.stub.channels), time() + seconds
            cores = await _play(host, [group.party(host, SEED) for group in groups], gap, seconds)
            memory = round(sum(each.memory_info().rss for each in host.family()) / 2**20)
            synced = await durability.syncs_each_commit(host)
            host.kill()
            figures = {"races": races, "seconds": seconds} | _clicks(host, seeded, seconds, races / gap)
            with_tricks = any(GAMES[group.game].has_tricks for group in groups)
            figures |= {
                "commits_not_synced": not synced,
                "no_trick_used": with_tricks and not figures["tricks"],
            }
            figures |= extras.judge(host.stored, host.stored.races(), ended, judging) | host.faults()
        finally:
            gc.enable()
        return (
            verdict(figures, SHARES_ON_POSTGRES if postgres else SHARES)
            | figures
            | {
                "cores_used": cores,
                "resident_mb": memory,
                "requests": dict(host.stub.api.requests),
                "replies": dict(host.stub.api.replies),
            }
        )


async def _play(host: Host, parties: list[Party], gap: float, seconds: float) -> dict[str, float]:
    """Returns the share of a core that each program used."""

    def used() -> dict[str, float]:
        bot, workers = host.cpu_seconds()
        server = {"postgres": host.stored.cpu_seconds()} if isinstance(host.stored, StoredInPostgres) else {}
        return {"bot": bot, "workers": workers, "harness": process_time(), **server}

    before, until = used(), perf_counter() + seconds
    playing = asyncio.create_task(play_together(parties, gap, until, grace=LAST_ANSWER_SECONDS))
    await asyncio.sleep(seconds)
    after = used()
    with contextlib.suppress(TimeoutError):  # parties who only wait for a board need not hold up the end
        await asyncio.sleep(LAST_REPLAY_SECONDS)
        async with asyncio.timeout(LAST_ANSWER_SECONDS - LAST_REPLAY_SECONDS):
            for tap in list(host.stub.channels.taps.values()):
                await tap.done.wait()
    playing.cancel()
    return {name: round((after[name] - first) / seconds, 2) for name, first in before.items()}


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
        "tricks": sum(map(reading.used_a_trick, taps)),
        "deferred": sum(tap.deferred for tap in taps),
        "refused": sum(map(reading.refused, taps)),
        "p50_ms": milliseconds(responses),
        "p99_ms": milliseconds(responses, 99),
        "slowest_answer_ms": milliseconds((tap.seconds for tap in taps if tap.answer), 100),
        "by_control": dict(Counter(tap.control.partition(":")[0] for tap in taps).most_common()),
    }
