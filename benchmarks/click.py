"""A click that takes a turn, beside the floor: a bare discord.py handler with one commit and one edit.

Each is a process of its own on the same stub code, with no added delay. They are clicked in turn, each when
the other is at rest. A time runs from the gateway event to the stub's receipt of the edit. Processor time is
all that the bot and its workers use over whole default races, from the command that opens one to its
replay, divided by the choices that were tapped.
"""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from time import perf_counter, time
from typing import Any

from benchmarks import _click_growth
from benchmarks.harness import floor, profile, seeding
from benchmarks.harness.extras import IN_TIME_SECONDS, Extras
from benchmarks.harness.figures import milliseconds
from benchmarks.harness.games import every_game
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.seeding import Group
from benchmarks.harness.turns import floor_click, took_a_turn

MOST_TAPS_TO_A_RACE = 500
SMALLEST_PART_MS = 0.05


@dataclass
class Cost:
    """Of one game's races."""

    race_ids: list[int] = field(default_factory=list)
    clicks: int = 0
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


def run(quick: bool, games: Sequence[str] = ()) -> dict[str, object]:
    played = games or every_game()
    if quick:
        return asyncio.run(measure(played, races=6, seconds=30))
    figures = asyncio.run(measure(played, races=24, seconds=300))
    # Apart, because sampling has a cost of its own, which the floor does not bear.
    sampled = asyncio.run(measure(played, races=24, seconds=300, by_part=True))
    for game, own in figures["games"].items():
        own["cpu_ms_by_part"] = sampled["games"][game]["cpu_ms_by_part"]
    return figures | asyncio.run(_click_growth.measure(played))


async def measure(games: Sequence[str], races: int, seconds: float, by_part: bool = False) -> dict[str, Any]:
    until = perf_counter() + seconds
    groups = seeding.groups((1 + races) * len(games), games)
    costs = {game: Cost() for game in games}
    floor_answers: list[float] = []
    async with hosting() as bare, hosting() as host:
        await seeding.save_characters(host, groups)
        host.settings = {"ROUND_SECONDS": "0"}  # no waiting on rounds without a click
        if by_part:
            profile.turn_on(host.folder)
        await asyncio.gather(bare.start(floor.PROGRAM), host.start())
        # Warming up, side by side so that every worker gets its share of it.
        await asyncio.gather(*(_race(group, host, bare, Cost(), []) for group in groups[: len(games)]))
        extras, floor_began = Extras(host.stub.channels), sum(bare.cpu_seconds())
        for group in groups[len(games) :]:
            if perf_counter() < until or not costs[group.game].clicks:
                await _race(group, host, bare, costs[group.game], floor_answers)
        floor_ms = 1000 * (sum(bare.cpu_seconds()) - floor_began) / len(floor_answers)
        measured = (
            race for race in host.stored.races() if any(race.id in c.race_ids for c in costs.values())
        )
        shown = extras.judge(host.stored, measured, time() + IN_TIME_SECONDS, seconds / 10)
        faults = host.faults()
    ratios = {game: round(median(cost.answers) / median(floor_answers), 2) for game, cost in costs.items()}
    cpu_ratios = {game: round(cost.milliseconds / floor_ms, 2) for game, cost in costs.items()}
    return {
        "ratio_to_floor": max(ratios.values()),
        "cpu_ratio_to_floor": max(cpu_ratios.values()),
        "floor": {"answer_ms": milliseconds(floor_answers), "cpu_ms": round(floor_ms, 2)},
        "games": {
            game: {
                "ratio_to_floor": ratios[game],
                "cpu_ratio_to_floor": cpu_ratios[game],
                "races": len(cost.race_ids),
                "clicks": cost.clicks,
                "answer_ms": milliseconds(cost.answers),
                "cpu_ms": round(cost.milliseconds, 2),
                "cpu_ms_by_part": cost.parts(),
            }
            for game, cost in costs.items()
        },
        # A click is cheap only if it still got all that it should.
        **{key: shown[key] for key in ("with_picture", "with_odds", "results_without_replay")},
        **faults,
    }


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
        if took_a_turn(tap):
            cost.answers.append(tap.seconds)
            floor_answers.append(await floor_click(bare))
    else:
        raise RuntimeError(f"The race in channel {group.channel} did not end:\n{host.log}")
    await host.rest()
    for where, first, last in zip(cost.seconds, before, host.cpu_seconds(), strict=True):
        cost.seconds[where] += last - first
    cost.samples += profile.take(host.folder)
    cost.race_ids.append(party.race_id)
