"""SIGKILL at random moments while 100 races (quick: 40) are tapped up to 150 times a second in all.

After each kill, and before the next start, every acknowledged click is looked for in the database. After the
last, the races are played to their ends. Rounds that ask nobody take 0.2 seconds here instead of 4.
"""

import asyncio
import random
from collections.abc import Collection
from time import perf_counter
from typing import Any

from benchmarks.harness import reading, seeding
from benchmarks.harness.audit import audit, race_of, stale_boards
from benchmarks.harness.channels import FIRST_RESPONSE_SECONDS, Tap
from benchmarks.harness.conditions import USUAL, Conditions
from benchmarks.harness.games import every_game
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.party import play_together

TAPS_A_SECOND = 150
CLOSING_GAP = 0.1
SHORTEST_LIFE, MEAN_LIFE, LONGEST_LIFE = 0.15, 0.7, 4  # seconds after connecting
AT_START_UP = 0.1  # share of starts that are killed as well, within their first second
CLOSING_SECONDS = 200
CATCH_UP_SECONDS, LOOK_SECONDS = 30, 0.2
SEED = 4


def run(quick: bool) -> dict[str, object]:
    return asyncio.run(survive(10, 40, within=46) if quick else survive(200, 100, within=900))


async def survive(kills: int, races: int, within: float, conditions: Conditions = USUAL) -> dict[str, Any]:
    """Races that are still going after `within` seconds in all are reported as unfinished."""
    until = perf_counter() + within
    chance = random.Random(SEED)
    async with hosting(conditions, SEED) as host:
        host.settings = {"ROUND_SECONDS": "0.2"}
        groups = seeding.groups(races, every_game())
        seeded = await seeding.at_every_stage(host, groups, SEED)
        parties = [group.party(host, SEED) for group in groups]
        for party in parties:
            party.patience = FIRST_RESPONSE_SECONDS
        taps = host.stub.channels.taps.values()
        playing = asyncio.create_task(play_together(parties, races / TAPS_A_SECOND, until))
        lost: set[int] = set()
        checked: set[int] = set()
        for _ in range(kills):
            if chance.random() < AT_START_UP:
                host.launch()
                await asyncio.sleep(chance.random())
                host.kill()
            await host.start()
            await asyncio.sleep(min(SHORTEST_LIFE + chance.expovariate(1 / MEAN_LIFE), LONGEST_LIFE))
            host.kill()
            lost |= audit(host.stored, _not_yet(checked, taps), seeded).lost
        playing.cancel()
        for party in parties:
            party.replay = False
        await host.start()
        until = min(until, perf_counter() + CLOSING_SECONDS)
        # A party stops at a result, though a lobby saved just before the kill may be about to appear.
        while host.stored.count(live=True) and perf_counter() < until:
            await play_together(parties, CLOSING_GAP, until)
        stale = await _boards_that_stay_stale(host)
        findings = audit(host.stored, taps, seeded)
        return {
            "kills": kills,
            "clicks": sum(map(reading.acknowledged, taps)),
            "lost": len(lost | findings.lost),
            "applied_twice": findings.twice,
            "half_applied": len(findings.torn),
            "unanswered": sum(tap.answer is None for tap in taps),
            "races_finished": host.stored.count(live=False),
            "races_unfinished": host.stored.count(live=True),
            "stale_boards": len(stale),
            "boards_asked_for": sum(tap.control == "/race board" for tap in taps),
            **host.faults(),
        }


async def _boards_that_stay_stale(host: Host) -> list[int]:
    """A picture on its way can land after a later click's answer, and the bot's next edit puts that right."""
    until = perf_counter() + CATCH_UP_SECONDS
    while (stale := stale_boards(host.stored, host.stub.channels)) and perf_counter() < until:  # noqa: ASYNC110
        await asyncio.sleep(LOOK_SECONDS)
    return stale


def _not_yet(checked: set[int], taps: Collection[Tap]) -> list[Tap]:
    """All the taps on any race that has a newly acknowledged one."""
    fresh = [tap for tap in taps if tap.id not in checked and reading.acknowledged(tap)]
    checked.update(tap.id for tap in fresh)
    touched = set(map(race_of, fresh))
    return [tap for tap in taps if reading.is_change(tap) and race_of(tap) in touched]
