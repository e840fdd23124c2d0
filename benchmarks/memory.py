"""The bot process's memory from its 1,000th finished race to its 10,000th (quick: 300th to 900th).

Each is opened, joined, started and run to its end through the gateway, on a short course, 100 at a time.
"""

import asyncio
from time import perf_counter

from benchmarks.harness import seeding
from benchmarks.harness.games import GAMES, every_game
from benchmarks.harness.host import hosting
from benchmarks.harness.party import play_together

AT_ONCE = 100
GAP = 0.75  # slow enough for every result to get its replay


def run(quick: bool) -> dict[str, object]:
    marks = (300, 600, 900) if quick else (1000, 2000, 4000, 6000, 8000, 10_000)
    return asyncio.run(_measure(marks, seconds=42 if quick else 480))


async def _measure(marks: tuple[int, ...], seconds: float) -> dict[str, object]:
    until = perf_counter() + seconds
    resident: dict[int, float] = {}
    async with hosting() as host:
        host.settings = {"ROUND_SECONDS": "0"}
        groups = seeding.groups(AT_ONCE, every_game())
        await seeding.save_characters(host, groups)
        await host.start()
        parties = [group.party(host) for group in groups]
        for party in parties:
            party.options, party.players, party.wants_rival = (
                GAMES[party.game].short,
                party.players[:1],
                False,
            )
        playing = asyncio.create_task(play_together(parties, GAP, until))
        while len(resident) < len(marks) and perf_counter() < until:
            await asyncio.sleep(0.5)
            finished = host.stored.count(live=False)
            if finished >= marks[len(resident)]:
                resident[finished] = round(host.process.memory_info().rss / 2**20, 1)
        playing.cancel()
        sizes = list(resident.values())
        return {
            "mb_by_races_finished": resident,
            "last_to_first": round(sizes[-1] / sizes[0], 3) if len(sizes) == len(marks) else None,
            "clicks": len(host.stub.channels.taps),
            **host.faults(),
        }
