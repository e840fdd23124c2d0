"""Every command, suggestion and control, on a small and a large race of each game, one at a time.

Commands come from the definitions that the bot registers. Controls are found by tapping whatever boards
and answers offer. A stall is the longest that a ping on the gateway waited, until the bot was at rest again.
"""

import asyncio
from collections import defaultdict
from itertools import product
from statistics import median
from typing import Any, NamedTuple

from msgspec.structs import replace

from benchmarks.harness import seeding
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.party import NAMES, OPENERS, people_in
from benchmarks.harness.payloads import CHANNELS_PER_SERVER
from benchmarks.harness.tour import Tour, Use
from bot.discord import routing
from bot.records.race import Options
from engine import games
from engine.state import RaceState

DEEP_ROUND = 60
WORST = 8


class Scene(NamedTuple):
    size: str
    game: str
    started: bool


def run(quick: bool) -> dict[str, object]:
    """The quick run has only small races that are under way."""
    sizes, stages = (("small",), (True,)) if quick else (("small", "small", "small", "large"), (False, True))
    uses, errors = asyncio.run(tours([Scene(*each) for each in product(sizes, OPENERS, stages)]))
    figures: dict[str, object] = {size: _summary(each) for size, each in uses.items()}
    reached = {use.name for each in uses.values() for use in each}
    return figures | {
        "controls_not_reached": sorted(routing.CONTROLS.keys() - reached),
        "errors_logged": errors,
    }


async def tours(scenes: list[Scene]) -> tuple[dict[str, list[Use]], dict[str, int]]:
    async with hosting() as host:
        # A server each, as a tour ends by deleting its server's data.
        channels = {n * CHANNELS_PER_SERVER + (s.game == "relay"): s for n, s in enumerate(scenes, 1)}
        await seeding.install(host, [_race(host, channel, scene) for channel, scene in channels.items()])
        await host.start()
        uses: defaultdict[str, list[Use]] = defaultdict(list)
        for channel, scene in channels.items():
            uses[scene.size] += await Tour(host, channel).take()
        return uses, host.errors()


def _race(host: Host, channel: int, scene: Scene) -> seeding.Played:
    course = _largest(scene.game, spare=int(not scene.started)) if scene.size == "large" else None
    race, log = seeding.lobby(host.stub.channels.new_id(), channel, course, Options("manual", bets=True))
    start = seeding.Played(replace(race, cohosts=(people_in(channel)[1].id,)), log)
    return seeding.played(start, to_round=DEEP_ROUND if course else 2) if scene.started else start


def _largest(game: str, spare: int) -> RaceState:
    """With `spare` places left, so that a lobby can still add a rival."""
    names = [*NAMES, *(f"Runner {n}" for n in range(80))]
    keys: dict[str, Any]
    if game == "footrace":
        numbers = {"level": 1, "athletics": 12, "endurance": 12, "acrobatics": 10}
        runners = [numbers | {"name": name} for name in names[: 24 - spare]]
        keys = {"goal": 2000, "hurdles": list(range(19, 1901, 19)), "runners": runners}
    else:
        teams = [
            {"name": f"Team {n}", "runners": [{"name": x} for x in names[n:80:8]]} for n in range(8 - spare)
        ]
        keys = {"legs": [{"progress": 8, "obstacles": ["broken-ground", "slippery"]}] * 20, "teams": teams}
    course: RaceState = games.rules_for(game).read(keys)
    return course


def _summary(uses: list[Use]) -> dict[str, object]:
    alike: defaultdict[str, list[Use]] = defaultdict(list)
    for use in uses:
        alike[f"{use.name} ({use.scene})"].append(use)
    answers = {name: round(1000 * median(use.seconds for use in same), 1) for name, same in alike.items()}
    stalls = {name: round(1000 * median(use.stall for use in same), 1) for name, same in alike.items()}

    def worst(times: dict[str, float]) -> dict[str, float]:
        return dict(sorted(times.items(), key=lambda each: -each[1])[:WORST])

    return {
        "timed": len(alike),
        "median_answer_ms": median(answers.values()),
        "slowest_answers_ms": worst(answers),
        "longest_stalls_ms": worst(stalls),
    }
