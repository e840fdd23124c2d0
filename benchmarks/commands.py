"""Every command, suggestion and control, one at a time, on a small race and on the largest of each game.

The largest is the largest that the rules allow, in its lobby and in round 300. The quick run has only small
races and the options that a command requires, and stops where its time runs out.
"""

import asyncio
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace as with_fields
from statistics import median
from time import perf_counter
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.harness import seeding
from benchmarks.harness.channels import Tap
from benchmarks.harness.characters import USUAL_KINDS
from benchmarks.harness.games import every_game, largest_lobby
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.party import people_in
from benchmarks.harness.payloads import CHANNELS_PER_SERVER, NEWCOMER, Person, server_of
from benchmarks.harness.seeding import Group, Played
from benchmarks.harness.tour import Tour, Use, Way
from bot.commands.tree import all_commands
from bot.discord import routing
from bot.records.race import Options, Race
from engine.characters import Character5e
from engine.state import LAST_ROUND, RaceState

SPECTATOR = Person(98, "Onlooker")
BARD = Character5e(name="Bard", abilities={"cha": 3}, bard_level=1)
WORST = 6
MOST_TAPS_TO_THE_END = 200


class Scene(NamedTuple):
    size: str
    game: str
    stage: str


def run(quick: bool, games: Sequence[str] = ()) -> dict[str, object]:
    stages = {"small": ("lobby", "running", "over")} | ({} if quick else {"largest": ("lobby", "running")})
    scenes = [
        Scene(size, g, stage) for size in stages for g in games or every_game() for stage in stages[size]
    ]
    return asyncio.run(tours(scenes, every_option=not quick, seconds=32 if quick else 3600))


async def tours(scenes: Sequence[Scene], *, every_option: bool, seconds: float) -> dict[str, object]:
    # A server for each copy of a race, as a tour deletes its server's data.
    channels = itertools.count(CHANNELS_PER_SERVER, CHANNELS_PER_SERVER)
    groups = [Group(next(channels), scene.game, USUAL_KINDS[0]) for scene in scenes]
    usual = await seeding.default_lobbies(groups)
    uses: dict[Scene, list[Use]] = {}
    async with hosting() as host:
        host.settings = {"ROUND_SECONDS": "0"}
        await seeding.save_characters(host, groups, {SPECTATOR.id: BARD})
        await host.start()
        for scene, group in zip(scenes, groups, strict=True):
            original = _race(scene, group, usual[group.game, group.kind])
            options, until = every_option and scene.size == "small", perf_counter() + seconds / len(scenes)
            uses[scene] = await _tour(host, group, original, channels, options, until)
        faults = host.faults()
    all_commands()  # loads every game's controls
    reached = {use.name for each in uses.values() for use in each}
    return {
        **{size: _summary(uses, size) for size in dict.fromkeys(scene.size for scene in scenes)},
        "controls_not_reached": sorted(routing.CONTROLS.keys() - reached),
        **faults,
    }


def _race(scene: Scene, group: Group, usual: RaceState) -> Played:
    """Real dice are on in a small one, so that their form is reached."""
    small = scene.size == "small"
    state = usual if small else largest_lobby(scene.game, spare=int(scene.stage == "lobby"))
    race, log = seeding.lobby(1, group.channel, state, Options("manual", bets=True, real_dice=small))
    start = Played(replace(race, cohosts=(people_in(group.channel)[1].id,)), log)
    if scene.stage != "running":
        return start if scene.stage == "lobby" else seeding.played(start)
    under_way = seeding.played(start, to_round=2 if small else LAST_ROUND)
    assert not under_way.race.over, f"{scene} ended in round {under_way.race.game.round}"
    return under_way


async def _tour(
    host: Host, group: Group, original: Played, channels: Iterator[int], every_option: bool, until: float
) -> list[Use]:
    async def fresh_copy() -> Race:
        channel = next(channels)
        where = {"id": host.stub.channels.new_id(), "channel_id": channel, "guild_id": server_of(channel)}
        race = replace(original.race, **where)
        await seeding.install(host, [Played(race, original.log)])
        return race

    async def last_taps() -> Tap:
        return await party.tap() or await party.command("race log")

    tour = Tour(host, fresh_copy)
    player = with_fields(people_in(group.channel)[1], moderator=True)
    await tour.take(player, SPECTATOR, every_option=every_option, until=until)
    await tour.follow(_set_ups(player).get((group.game, original.race.game.phase), ()))
    if original.race.game.phase == "running" and perf_counter() < until:
        race, party = await fresh_copy(), group.party(host)
        party.channel, party.replay = race.channel_id, False
        for _ in range(MOST_TAPS_TO_THE_END):
            await tour.time("playing to the end, and the replay", last_taps())
            if (now := host.stored.race(race.id)) and now.over:
                break
    return tour.uses


def _set_ups(player: Person) -> dict[tuple[str, str], list[Way]]:
    """By game and phase, the ways to the controls that a race offers only after several steps."""
    return {
        ("footrace", "lobby"): [Way(NEWCOMER, controls=("join", "run-as"))],
        ("footrace", "running"): [
            Way(player, "course save"),
            Way(player, "course save", controls=("course-replace",)),
        ],
        ("relay", "running"): [
            Way(SPECTATOR, controls=("relay-support", "relay-cheer")),
            Way(player, "gm pit"),
            Way(SPECTATOR, controls=("relay-pit", "relay-back")),
            Way(player, controls=("relay-pit", "relay-send")),
            Way(player, controls=("relay-fight",)),
            Way(NEWCOMER, "relay coach"),
            Way(player, controls=("coaching",)),
        ],
        ("chase", "running"): [
            Way(player, "gm npc", "team"),
            Way(player, controls=("panel", "panel-runners", "panel-runner", "panel-numbers")),
        ],
    }


def _summary(uses: dict[Scene, list[Use]], size: str) -> dict[str, object]:
    named = [
        (f"{u.name} ({s.game}, {s.stage})", u) for s, each in uses.items() if s.size == size for u in each
    ]

    def worst(figure: Callable[[Use], float]) -> dict[str, float]:
        highest = {name: round(figure(use), 1) for name, use in sorted(named, key=lambda n: figure(n[1]))}
        return dict(sorted(highest.items(), key=lambda each: -each[1])[:WORST])

    return {
        "uses": len(named),
        "median_answer_ms": round(1000 * median(use.seconds for _, use in named), 1),
        "slowest_answers_ms": worst(lambda use: 1000 * use.seconds),
        "longest_stalls_ms": worst(lambda use: 1000 * use.stall),
        "most_memory_added_mb": worst(lambda use: use.growth / 2**20),
        "peak_memory_mb": round(max(use.memory for _, use in named) / 2**20),
    }
